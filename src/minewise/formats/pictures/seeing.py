"""Reads the board in a picture, and says what it doubts."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from threadpoolctl import threadpool_limits

from minewise.core.grid import Square
from minewise.formats.errors import UnreadableFileError
from minewise.formats.pictures.counter import read_counter
from minewise.formats.pictures.finding import Board, generate_boards
from minewise.formats.pictures.groups import group_squares
from minewise.formats.pictures.lattice import Floats
from minewise.formats.pictures.naming import SYMBOLS, count_around, weigh_symbols
from minewise.formats.pictures.networks import FINE, OBSCURED
from minewise.formats.pictures.settling import Alternative, confirm, settle
from minewise.formats.pictures.walls import SURE_WALL, score_walls, trim
from minewise.formats.sighting import Sighting

_SURE = 0.95
"""The chance below which a square is doubted."""
_LEAST_CHANCE = 0.002
"""The chance below which another reading is not tried."""
_MOST_TRIES = 4
_LEAST_UNTOUCHED_SIDE = 6
"""The shortest side of a board with nothing open. Many a texture passes for a few covered squares."""


def see(image: Image.Image) -> Sighting:
    """Raises `UnreadableFileError` if the picture has no board."""
    untouched = None
    # The products are small, so more threads would only spin, on cores that a server needs for moves.
    with threadpool_limits(1):
        for rank, board in enumerate(islice(generate_boards(image), _MOST_TRIES)):
            sighting = _read_board(image, board)
            if sighting and sighting.showing("12345678"):
                return sighting
            # A grid with no number may be only the wallpaper behind the game, or a game at the wrong pitch.
            if rank == 0:
                untouched = sighting
    if untouched:
        return untouched
    raise UnreadableFileError(
        "No Minesweeper board was found in it. Use a screenshot, not a photo, with 4 by 4 squares or more."
    )


def _read_board(image: Image.Image, board: Board) -> Sighting | None:
    squares = board.lattice.squares(image, FINE).reshape(-1, FINE, FINE, 3)
    groups = group_squares(squares).reshape(board.scores.shape[:2])
    chances = weigh_symbols(squares, board.scores, groups)
    symbols = np.array(list(SYMBOLS))[chances.argmax(2)]
    is_obscured = board.scores[..., OBSCURED] > 0
    is_lost = is_obscured & (chances.max(2) < 0.6)
    # An empty square would have opened its neighbours.
    is_odd = (symbols == "0") & (count_around(np.isin(symbols, list("HF*")).astype(np.float32)) > 0)
    is_unsure = (chances.max(2) < _SURE) | is_obscured | is_odd
    # A skin that is mostly unread must not be trimmed down to some corner that seems to make sense.
    if is_unsure.mean() > 0.5:
        return None
    if not board.trimmed and (smaller := trim(board, is_unsure, ~is_unsure & (symbols != "0"))).trimmed:
        return _read_board(image, smaller)
    walls = score_walls(board, image.size)
    left, top, right, bottom = board.lattice.box
    sighting = Sighting(
        rows=tuple(map("".join, np.where(is_lost, "_", symbols).tolist())),
        unsure=frozenset(_list_squares(is_unsure & ~is_lost)),
        cut=frozenset(side for side, score in walls.items() if score < SURE_WALL),
        unsure_sides=frozenset(side for side, score in walls.items() if 0 <= score < SURE_WALL),
        counter=read_counter(image, board.lattice),
        box=(left / image.width, top / image.height, right / image.width, bottom / image.height),
    )
    settled = settle(sighting, _generate_alternatives(chances, groups))
    if settled == sighting:
        doubted = _list_squares(is_unsure & ~is_obscured & ~is_odd & (chances.max(2) > 0.5))
        settled = confirm(sighting, {(x, y): _list_rivals(chances[y, x]) for x, y in doubted})
    elif settled:
        settled = _doubt_look_alikes(settled, settled.unsure - sighting.unsure, groups)
    return settled if settled and _is_believable(settled) else None


def _list_rivals(chances: Floats) -> str:
    return "".join(SYMBOLS[index] for index in np.argsort(-chances)[1:] if chances[index] > _LEAST_CHANCE)


def _doubt_look_alikes(sighting: Sighting, blamed: frozenset[Square], groups: NDArray[np.intp]) -> Sighting:
    """A misread number need not break a rule everywhere that it stands, so a group shares much blame."""
    counts = np.bincount([groups[y, x] for x, y in blamed], minlength=groups.size)
    is_suspect = 4 * counts >= np.bincount(groups.ravel(), minlength=groups.size)
    return replace(sighting, unsure=sighting.unsure.union(_list_squares(is_suspect[groups])))


def _list_squares(marks: NDArray[np.bool_]) -> list[Square]:
    return [(x, y) for y, x in np.argwhere(marks).tolist()]


def _generate_alternatives(chances: Floats, groups: NDArray[np.intp]) -> Iterator[Alternative]:
    """Each group's other possible symbols, the likeliest first."""
    found = []
    for group in np.unique(groups):
        shared = chances[groups == group].mean(0)
        found += [(shared[index], group, SYMBOLS[index]) for index in np.argsort(-shared)[1:3]]
    for chance, group, symbol in sorted(found, reverse=True):
        if chance > _LEAST_CHANCE:
            yield dict.fromkeys(_list_squares(groups == group), symbol)


def _is_believable(sighting: Sighting) -> bool:
    """Whether enough was read to call it a board. A calendar and a chessboard are grids too."""
    numbers = sighting.showing("12345678")
    width, height = len(sighting.rows[0]), len(sighting.rows)
    if not numbers:
        return min(width, height) >= _LEAST_UNTOUCHED_SIDE and not (sighting.showing("0*") or sighting.hidden)
    is_mostly_read = 2 * len(sighting.hidden) < width * height
    return is_mostly_read and 2 * len(numbers - sighting.unsure) >= max(len(numbers), len(sighting.hidden))
