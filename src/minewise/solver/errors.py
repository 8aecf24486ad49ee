"""The two ways in which the solver refuses a position."""

from minewise.core.errors import MinewiseError
from minewise.core.grid import Square, describe

NOT_WITH_OTHERS = "cannot be met together with the numbers near it"


class ImpossiblePositionError(MinewiseError):
    """No layout fits the position."""

    def __init__(self, message: str, square: Square | None = None, reason: str = "") -> None:
        super().__init__(message)
        self.square = square
        """A number that cannot be met, or None when the mine total is at fault."""
        self._reason = reason


class WorkLimitError(MinewiseError):
    """An exact answer would take more steps than were allowed."""


def past_limit(steps: int) -> WorkLimitError:
    return WorkLimitError(
        f"This position is too tangled to solve exactly within the limit of {steps:,} steps."
    )


def impossible_number(square: Square, reason: str) -> ImpossiblePositionError:
    message = f"No layout fits: the number at {describe(square)} {reason}."
    return ImpossiblePositionError(message, square, reason)


def reason_of(error: ImpossiblePositionError) -> str:
    """What `impossible_number` was told of the number, for the coach."""
    return error._reason
