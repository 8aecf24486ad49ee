"""Errors that the caller can put right. Each message names the cause and can be shown as it is."""


class MinewiseError(ValueError):
    """Base of every error that bad input causes."""


class InvalidBoardError(MinewiseError):
    """A size, layout, position or square that is malformed or out of range."""


class IllegalMoveError(MinewiseError):
    """A move that the game cannot take in its present state."""


def check_type(value: object, kind: type, advice: str = "") -> None:
    """Raise `TypeError` for a wrong argument, which would otherwise cause an `AttributeError` deep inside."""
    if not isinstance(value, kind):
        raise TypeError(f"Expected a {kind.__name__}, not {type(value).__name__}. {advice}".rstrip())
