"""Judges a found board's sides: where they lie, and whether they are the board's own."""

import numpy as np
from numpy.typing import NDArray

from minewise.core.sides import Side
from minewise.formats.pictures.finding import Board
from minewise.formats.pictures.lattice import Lattice
from minewise.formats.pictures.networks import WALLS

SURE_WALL = 2.5
"""The score below which a wall is doubted. Below 0 it is taken for a cut."""
_LEAST_MARGIN = 0.15
"""How much of a square's width must be in view beyond a wall."""
_LEAST_MISFITS = 3


def score_walls(board: Board, size: tuple[int, int]) -> dict[Side, float]:
    """The score for the board's own edge being in view, on each side, in a picture of that size."""
    scores, (columns, rows) = board.scores[..., WALLS], board.lattice
    sides = {
        Side.TOP: (scores[0, :, 0], rows.start / rows.pitch),
        Side.RIGHT: (scores[:, -1, 1], (size[0] - columns.end) / columns.pitch),
        Side.BOTTOM: (scores[-1, :, 2], (size[1] - rows.end) / rows.pitch),
        Side.LEFT: (scores[:, 0, 3], columns.start / columns.pitch),
    }
    return {
        side: _discount(float(line.mean()), 0 if side in board.trimmed else margin)
        for side, (line, margin) in sides.items()
    }


def _discount(score: float, margin: float) -> float:
    """A wall's score, given how many squares' width is in view beyond it."""
    if margin < _LEAST_MARGIN:
        # The picture may have been cropped along a line of the grid.
        return min(score, 0)
    # Less than a square may be only the bare side of an open one.
    return score - 1 if margin < 1 and score > 1 else score


def trim(board: Board, misfits: NDArray[np.bool_], is_telling: NDArray[np.bool_]) -> Board:
    """The board without the page about it, where that was taken for squares.

    It shows as a line of `misfits`, beyond which no square is surely anything but empty.
    """
    # Each turn brings the next side to the top.
    depths = [_measure_page(np.rot90(misfits, turns), np.rot90(is_telling, turns)) for turns in range(4)]
    (top, right, bottom, left), (columns, rows) = depths, board.lattice
    return Board(
        Lattice(columns.part(left, columns.length - right), rows.part(top, rows.length - bottom)),
        board.scores[top : rows.length - bottom, left : columns.length - right],
        frozenset(side for side, depth in zip(Side, depths, strict=True) if depth),
    )


def _measure_page(misfits: NDArray[np.bool_], is_telling: NDArray[np.bool_]) -> int:
    """How many lines from the top are page."""
    counts = misfits.sum(1)
    is_page = counts[: is_telling.any(1).argmax()] >= _LEAST_MISFITS
    if is_page.any():
        return int(np.flatnonzero(is_page)[-1]) + 1
    # A bar of counters and buttons may be as tall as a row.
    return int(counts[0] > max(_LEAST_MISFITS, misfits.shape[1] / 2, 2 * counts[1]))
