"""Click puzzles: clear a small board in the fewest clicks."""
