"""The review of a game: its moves, its hesitations and its clicks.

A package called `review` would replace the library's function of that name when it was imported.
"""
