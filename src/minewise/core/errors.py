"""Errors that the caller can put right. Each message names the cause and can be shown as it is."""


class MinewiseError(ValueError):
    """Base of every error that bad input causes."""


class InvalidBoardError(MinewiseError):
    """A size, layout, position or square that is malformed or out of range."""


class IllegalMoveError(MinewiseError):
    """A move that the game cannot take in its present state."""
