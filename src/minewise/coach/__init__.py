"""Hints that explain themselves, and the review of a game."""
