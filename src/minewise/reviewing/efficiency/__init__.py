"""A game's clicks beside the efficient way, and the places where most of them were lost."""
