"""A game from its deal to its result, on the standard library alone. It knows of no database or server."""
