"""Why a request about a game is refused for good."""

from minewise.core.errors import MinewiseError


class UnknownGameError(MinewiseError):
    def __init__(self) -> None:
        super().__init__("There is no such game.")


class TakenOverError(MinewiseError):
    def __init__(self) -> None:
        super().__init__("The game was taken over in another tab.")


class ConflictError(MinewiseError):
    """The request does not fit what is already saved."""
