"""Boards, positions and replays in the files that Minesweeper programs share."""

from minewise.formats.contents import Contents
from minewise.formats.errors import UnreadableFileError, UnwritableFileError
from minewise.formats.limits import MAX_BYTES, MAX_PICTURE_BYTES
from minewise.formats.reading import choose_game, read_contents, read_position, read_replay
from minewise.formats.replay import Clicks, Replay
from minewise.formats.replay_mode import ReplayMode
from minewise.formats.replays.from_game import replay_game
from minewise.formats.writing import write_contents

__all__ = [
    "MAX_BYTES",
    "MAX_PICTURE_BYTES",
    "Clicks",
    "Contents",
    "Replay",
    "ReplayMode",
    "UnreadableFileError",
    "UnwritableFileError",
    "choose_game",
    "read_contents",
    "read_position",
    "read_replay",
    "replay_game",
    "write_contents",
]
