"""Where the squares of a board lie in a picture, and their pixels at a set size."""

from math import ceil, floor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Pixels = NDArray[np.uint8]
Floats = NDArray[np.float32]


class Axis(NamedTuple):
    """A run of columns, or of rows, in pixels."""

    start: float
    pitch: float
    length: int
    """How many squares it has."""

    @property
    def end(self) -> float:
        return self.start + self.pitch * self.length

    def part(self, first: int, stop: int) -> "Axis":
        """The squares from `first` to before `stop`. Either may lie outside this run."""
        return Axis(self.start + first * self.pitch, self.pitch, stop - first)

    def with_pitch(self, pitch: float) -> "Axis":
        """The run stretched about its middle."""
        return Axis(self.start + (self.pitch - pitch) * self.length / 2, pitch, self.length)

    def within(self, low: float, high: float) -> "Axis":
        """Every square of the endless run that overlaps that span."""
        return self.part(floor((low - self.start) / self.pitch), ceil((high - self.start) / self.pitch))


class Lattice(NamedTuple):
    columns: Axis
    rows: Axis

    @property
    def box(self) -> tuple[float, float, float, float]:
        return (self.columns.start, self.rows.start, self.columns.end, self.rows.end)

    def sample(self, image: Image.Image, size: int) -> Pixels:
        """The picture at `size` pixels a square. A fourth channel is 0 where it is off the picture."""
        left, top, right, bottom = self.box
        x, y = floor(left), floor(top)
        piece = image.crop((x, y, ceil(right) + 1, ceil(bottom) + 1))
        shape = (self.columns.length * size, self.rows.length * size)
        box = (left - x, top - y, right - x, bottom - y)
        pixels = np.array(piece.resize(shape, Image.Resampling.HAMMING, box).convert("RGBA"))
        across, down = (_in_view(axis, size, limit) for axis, limit in zip(self, image.size, strict=True))
        pixels[..., 3] = np.minimum(down[:, None], across)
        return pixels

    def squares(self, image: Image.Image, size: int) -> Pixels:
        """Each square's colours, as `[row, column, y, x, channel]`."""
        pixels = self.sample(image, size).reshape(self.rows.length, size, self.columns.length, size, 4)
        return pixels.swapaxes(1, 2)[..., :3]


def _in_view(axis: Axis, size: int, limit: int) -> Pixels:
    """How much of each sampled pixel is on the picture."""
    step = axis.pitch / size
    edges = np.clip(axis.start + step * np.arange(axis.length * size + 1), 0, limit)
    return np.asarray(np.rint(np.diff(edges) * 255 / step), np.uint8)
