"""The files that other Minesweeper programs write."""
