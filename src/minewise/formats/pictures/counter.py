"""Reads the classic counter of mines left: red digits of seven segments, on black, above the board's left."""

from math import ceil

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from minewise.formats.pictures.lattice import Floats, Lattice

_SIZE = 24
"""Pixels a square, at which the counter is looked at."""
_ROWS_ABOVE = 6
# The middles of the top, upper right, lower right, bottom, lower left, upper left and middle segments, then
# of the two holes, as shares of a digit's width and height.
_XS = np.array([0.5, 0.88, 0.88, 0.5, 0.12, 0.12, 0.5, 0.5, 0.5])
_YS = np.array([0.06, 0.27, 0.73, 0.94, 0.73, 0.27, 0.5, 0.28, 0.72])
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
    """The number that ends at the right edge. Every spacing of digits that reads cleanly must agree."""
    height, end = redness.shape
    texts = set()
    for pitch in height * np.arange(0.5, 0.8, 0.015):
        starts = end - 0.84 * pitch - pitch * np.arange(ceil(width / pitch))[::-1]
        if not 2 <= len(starts) <= 5 or starts[0] < 0:
            continue
        points = ((_YS * height).astype(int), (starts[:, None] + _XS * 0.84 * pitch).astype(int))
        levels = redness[points] / redness.max()
        is_clean = not ((levels > 0.48) & (levels < 0.62)).any() and pixels[points][:, -2:, :3].max() < 110
        signs = [_SIGNS.get("".join(map(str, np.flatnonzero(digit > 0.55))), "?") for digit in levels]
        if is_clean and (text := "".join(signs)).removeprefix("-").isdecimal():
            texts.add(text)
    return int(texts.pop()) if len(texts) == 1 else None
