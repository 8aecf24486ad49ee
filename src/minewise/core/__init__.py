"""The rules of the game. No clock, no I/O and no random source."""
