"""Hints that explain themselves, and the proofs behind them."""
