"""Minesweeper: the rules, a dealer and an exact solver."""
