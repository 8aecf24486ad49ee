"""How every command refuses bad input."""

import sys

BAD_INPUT = 2
"""The exit status."""


def print_error(message: str) -> None:
    print(f"minewise: {' '.join(message.splitlines())}", file=sys.stderr)
