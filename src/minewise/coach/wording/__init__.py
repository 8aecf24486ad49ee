"""Turns proofs into messages."""
