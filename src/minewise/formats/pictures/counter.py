"""Reads the classic counter of mines left: red digits of seven segments, on black, above the board's left."""

from math import ceil

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from minewise.formats.pictures.lattice import Floats, Lattice

_SIZE = 24
"""Pixels a square, at which the counter is looked at."""
_ROWS_ABOVE = 6
_INKED = 0.84
"""A digit's share of the distance from one to the next."""
_LIT = 0.66
# Where the top, upper right, lower right, bottom, lower left, upper left and middle segments lie, on a digit
# of 20 rows and 10 columns.
_PLACES = (
    (0, 3, 3, 7),
    (3, 7, 7, 10),
    (13, 17, 7, 10),
    (17, 20, 3, 7),
    (13, 17, 0, 3),
    (3, 7, 0, 3),
    (8, 12, 3, 7),
)
_SEGMENTS = "012345 12 01346 01236 1256 02356 023456 012 0123456 012356 6 23456 0125 01256"
_SIGNS = dict(zip(_SEGMENTS.split(), "0123456789-679", strict=True))


def read_counter(image: Image.Image, board: Lattice) -> int | None:
    """What the counter shows, or None if there is none or it is not plain. The clock is on the right."""
    above = Lattice(board.columns.part(-2, ceil(board.columns.length / 2)), board.rows.part(-_ROWS_ABOVE, 0))
    pixels = above.sample(image, _SIZE).astype(np.float32)
    redness = pixels[..., 0] - pixels[..., 1:3].max(2)
    lit = redness > 130
    for top, bottom in reversed(_find_runs(lit.any(1), _SIZE // 4)):
        left, right = _find_runs(lit[top:bottom].any(0), bottom - top)[0]
        is_inside = top > 1 and left > _SIZE // 2 and right < lit.shape[1] - 2
        # A counter that the picture's edge cuts may have lost a digit.
        if is_inside and bottom - top > _SIZE / 2 and pixels[top - 2, left - _SIZE // 2, 3]:
            return _read_digits(pixels[top:bottom, :right], redness[top:bottom, :right], right - left)
    return None


def _find_runs(marks: NDArray[np.bool_] | np.bool_, gap: int) -> list[tuple[int, int]]:
    """The spans of the marks, joined across gaps up to that long."""
    places = np.flatnonzero(marks)
    runs = np.split(places, np.flatnonzero(np.diff(places) > gap) + 1)
    return [(int(run[0]), int(run[-1]) + 1) for run in runs if len(run)]


def _read_digits(pixels: Floats, redness: Floats, width: int) -> int | None:
    """The number that ends at the right edge, if one reading is clearly the best of every spacing's."""
    height, end = redness.shape
    ys = ((np.arange(20) + 0.5) * height / 20).astype(int)[:, None]
    clarity: dict[str, float] = {}
    for pitch in height * np.arange(0.5, 0.8, 0.01):
        starts = end - _INKED * pitch - pitch * np.arange(ceil(width / pitch))[::-1]
        if not 2 <= len(starts) <= 5 or starts[0] < 0:
            continue
        xs = (starts[:, None, None] + (np.arange(10) + 0.5) * _INKED * pitch / 10).astype(int)
        digits = redness[ys, xs] / redness.max()
        levels = np.stack([_measure(digits[:, y0:y1, x0:x1]) for y0, y1, x0, x1 in _PLACES], 1)
        text = "".join(_SIGNS.get("".join(map(str, np.flatnonzero(each > _LIT))), "?") for each in levels)
        has_dark_holes = pixels[ys[[5, 14]], xs[..., 4:6], :3].max() < 130
        if has_dark_holes and text.removeprefix("-").isdecimal():
            clarity[text] = max(clarity.get(text, 0), float(abs(levels - _LIT).min()))
    plain = [text for text, margin in clarity.items() if margin > max(0.08, max(clarity.values()) / 2)]
    return int(plain[0]) if len(plain) == 1 else None


def _measure(segments: Floats) -> Floats:
    """How bright each segment is along its brightest line. An unlit one may be dotted."""
    is_upright = segments.shape[1] > segments.shape[2]
    return np.asarray(segments.mean(1 if is_upright else 2).max(1))
