"""Why a game refuses moves that the rules would allow."""

from minewise.core.errors import MinewiseError


class TakenOverError(MinewiseError):
    def __init__(self) -> None:
        super().__init__("The game was taken over in another tab.")


class GameWaitingError(MinewiseError):
    def __init__(self) -> None:
        super().__init__("Another game of this kind is under way.")


class ConflictError(MinewiseError):
    """A request that does not fit what is already saved."""


class LimitError(MinewiseError):
    """A request that is past a limit, so that waiting will not help."""
