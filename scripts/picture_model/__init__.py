"""Draws made-up Minesweeper screenshots, and trains the picture reader's networks on them."""
