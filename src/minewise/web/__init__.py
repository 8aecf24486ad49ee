"""Turns requests into calls, and errors into messages."""
