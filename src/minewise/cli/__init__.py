"""Turns commands into calls, and errors into messages."""

from minewise.cli.app import main

__all__ = ["main"]
