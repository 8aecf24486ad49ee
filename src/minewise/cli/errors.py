"""How every command refuses bad input, and says how it read doubtful input."""

import sys

BAD_INPUT = 2
"""The exit status."""


def print_error(message: str) -> None:
    """Print an error as one line, and below it any example that the message has after a blank line."""
    cause, _, example = message.partition("\n\n")
    print(f"minewise: {' '.join(cause.splitlines())}", *example.splitlines(), sep="\n", file=sys.stderr)


def print_warning(warning: str) -> None:
    if warning:
        print_error(warning)
