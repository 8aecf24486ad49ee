"""Random layouts: ordinary ones, those that need no guess, and those with a chosen 3BV."""
