"""Reads any file that the command line does, as the library's own types."""

import os
import warnings
from pathlib import Path

from minewise.core.errors import MinewiseError
from minewise.core.layout import Layout
from minewise.core.position import Position
from minewise.library.playing import Board, Game, replay


def read(
    path: str | os.PathLike[str], *, mines: int | None = None, game: int | None = None
) -> Layout | Board | Position | Game:
    """What a file holds. A replay is a `Game`, played to where it ends. A layout with a start is a `Board`.

    `mines` is the count for a position that states none, and `game` chooses one of a set, from 1. Raises
    `OSError` as `open` does, and `MinewiseError` for what is in the file. A doubtful reading gives a warning.
    A picture, or a text with neither size nor count, may give a position with cuts and no count.
    """
    # Loading every format would slow `import minewise`.
    from minewise.formats import MAX_PICTURE_BYTES, choose_game, read_contents

    with Path(path).open("rb") as file:
        data = file.read(MAX_PICTURE_BYTES + 1)
    contents = read_contents(data, os.fspath(path), mines=mines)
    if game is None and len(contents.games) > 1:
        raise MinewiseError(f"This is a set of {len(contents.games)} games: choose one with game=N.")
    contents = choose_game(contents, game).told(mines)
    if warning := contents.caution or (contents.replay and contents.replay.warning):
        warnings.warn(warning, stacklevel=2)
    if contents.replay:
        return replay(contents.replay.layout, contents.replay.moves, contents.replay.mode.guessing)
    # A board saved as .mine text is a position with nothing open and every mine shown.
    if contents.position and (contents.position.numbers or not contents.layout):
        return contents.position
    assert contents.layout is not None
    return Board(contents.layout, contents.start) if contents.start else contents.layout
