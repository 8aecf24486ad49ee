"""`minewise play`."""


def play() -> None:
    """Start the game and open it in the browser."""
