"""Finds the tiles of a covered board whose size is known, and tells which tiles look the same."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL.Image import Image

from benchmarks.screenshots.shot import Box, Edges
from minewise.core.grid import Grid, Square

Pixels = NDArray[np.int16]

SMALLEST_SHARE = 0.45
"""The least of its window's side that a board takes."""
OTHER_COLOUR = 32
"""A difference in level that no shading of one tile makes."""
FACE, WHOLE = 0.3, 0.44
"""How far from its middle, in squares, a tile is compared: for its number, and to see if it is open."""


def to_pixels(image: Image) -> Pixels:
    return np.asarray(image, dtype=np.int16)


@dataclass(frozen=True)
class Tiles:
    xs: Edges
    ys: Edges

    @classmethod
    def find(cls, covered: Image, window: Box, grid: Grid) -> "Tiles":
        pixels = to_pixels(covered.crop(window))
        largest = len(pixels) // grid.height
        ys = _find_edges(pixels, grid.height, range(int(SMALLEST_SHARE * largest), largest + 1))
        turned = pixels[int(ys[0]) : int(ys[-1])].swapaxes(0, 1)
        xs = _find_edges(turned, grid.width, [round(ys[1] - ys[0])])
        return cls(tuple(window[0] + x for x in xs), tuple(window[1] + y for y in ys))

    @cached_property
    def grid(self) -> Grid:
        return Grid(len(self.xs) - 1, len(self.ys) - 1)

    @property
    def box(self) -> Box:
        return self.xs[0], self.ys[0], self.xs[-1], self.ys[-1]

    def middle(self, square: Square) -> tuple[float, float]:
        x, y = square
        return (self.xs[x] + self.xs[x + 1]) / 2, (self.ys[y] + self.ys[y + 1]) / 2

    def face(self, pixels: Pixels, square: Square, share: float = WHOLE) -> Pixels:
        x, y = map(int, self.middle(square))
        reach = int(share * (self.ys[-1] - self.ys[-2]))
        return pixels[y - reach : y + reach + 1, x - reach : x + reach + 1]

    def cover_all(self, pixels: Pixels) -> None:
        """Paint the commonest tile, which is the covered one, over every square."""
        faces = [self.face(pixels, square) for square in self.grid.squares(self.grid.everything)]
        counts = Counter(face.tobytes() for face in faces)
        covered = max(faces, key=lambda face: counts[face.tobytes()]).copy()
        for face in faces:
            face[:] = covered

    def list_changed(self, before: Pixels, after: Pixels) -> set[Square]:
        squares = self.grid.squares(self.grid.everything)
        return {at for at in squares if not np.array_equal(self.face(before, at), self.face(after, at))}


class Looks:
    """The different open tiles seen so far, numbered as they were met."""

    def __init__(self, tiles: Tiles) -> None:
        self._tiles = tiles
        self._faces: list[Pixels] = []

    def identify(self, pixels: Pixels, square: Square) -> int:
        face = self._tiles.face(pixels, square, FACE)
        # Some themes let a shaded backdrop show through.
        background = np.median(face[[0, -1]], axis=(0, 1)).astype(np.int16)
        for look, known in enumerate(self._faces):
            if np.abs(face - background - known).max() < OTHER_COLOUR:
                return look
        self._faces.append(face - background)
        return len(self._faces) - 1


def _find_edges(pixels: Pixels, count: int, pitches: Iterable[int]) -> Edges:
    """The edges of the `count` rows that have the most in common."""
    steps = np.diff(pixels, axis=0)
    # Kept apart, the two edges of a gap cannot stand in for each other.
    edges = np.stack([np.maximum(sign * steps, 0).mean(axis=(1, 2)) for sign in (1, -1)])
    wide = np.maximum(edges[:, :-1], edges[:, 1:])
    best, found = 0.0, list[float]()
    for pitch in (pitch for pitch in pitches if pitch * count < wide.shape[1]):
        offsets = np.arange(count + 1) * pitch
        common = sliding_window_view(wide, offsets[-2] + 1, axis=1)[..., ::pitch].min(axis=2).sum(axis=0)
        scores = np.convolve(common, np.ones(pitch), "valid")
        if scores.max() > best:
            # Between two tiles any start is as good as another, so the middle one is taken.
            starts = np.flatnonzero(scores >= 0.97 * scores.max())
            start = float(starts[0] + starts[-1]) / 2 + 1
            best, found = scores.max(), (start + offsets).tolist()
    return tuple(found)
