"""The three small networks that read a picture.

They are written once, for NumPy here and for PyTorch in `scripts/picture_model`, which trains them. Arrays
are `[example, y, x, channel]`.
"""

from enum import IntEnum
from types import ModuleType
from typing import Any, Protocol

Array = Any
"""A NumPy array or a PyTorch tensor."""

COARSE = 12
"""Pixels a square, for finding the lattice and surveying the board."""
FINE = 32
"""Pixels a square, for naming what is drawn on it."""
PATCH = 3
"""The side, in squares, of the patches that `judge_patches` takes."""


class Kind(IntEnum):
    """What a square of the lattice is. `survey` gives a score for each, then `OBSCURED`, then `WALLS`."""

    OUTSIDE = 0
    COVERED = 1
    EMPTY = 2
    NUMBER = 3
    MARKED = 4


OBSCURED = len(Kind)
"""The score for something lying over the square."""
WALLS = slice(OBSCURED + 1, OBSCURED + 5)
"""The scores for the board's own edge being seen at the square's top, right, bottom and left."""
GLYPHS = " 123456780F*?"
"""What `name_glyphs` scores. The last stands for anything else."""


class Layers(Protocol):
    """The weights of one network, and the array library that they are in."""

    arrays: ModuleType

    def convolve(self, name: str, x: Array, width: int, size: int = 1, step: int = 1) -> Array:
        """A convolution to `width` channels, padded so that each side is divided by `step`."""

    def score(self, name: str, x: Array, width: int) -> Array:
        """A last layer, which maps each place's channels to `width` scores."""


def judge_patches(layers: Layers, patches: Array) -> Array:
    """For each patch: the score for being a board at the right pitch, and where its squares begin.

    That is the cosine and sine of the offset across, then of the offset down, with a square as a full turn.
    """
    x = _see_edges(layers, patches)
    for name, width, size, step in (("a", 24, 3, 3), ("b", 32, 4, 2), ("c", 48, 4, 2), ("d", 96, 3, 3)):
        x = layers.convolve(name, x, width, size, step).clip(0)
    return layers.score("out", x, 5)[:, 0, 0]


def survey(layers: Layers, pictures: Array) -> Array:
    """The scores of every square of a lattice: see `Kind`."""
    arrays = layers.arrays
    x = _see_edges(layers, pictures)
    for name, width, size, step in (("a", 32, 3, 3), ("b", 48, 4, 2), ("c", 64, 2, 2)):
        x = layers.convolve(name, x, width, size, step).clip(0)
    looks = layers.score("looks", x, 16)
    for turn in range(3):
        # What marks a square as covered differs from skin to skin. So each is compared with the usual look
        # of each kind in this picture, as judged so far.
        sorts = arrays.exp(layers.score(f"sort{turn}", x, 6).clip(-12, 12))
        sorts = sorts.reshape(len(x), -1, 6)
        flat = looks.reshape(len(x), -1, 16)
        usual = (sorts / sorts.sum(1)[:, None]).swapaxes(1, 2) @ flat
        apart = arrays.log(((flat[:, :, None] - usual[:, None]) ** 2).sum(3) + 0.05)
        # A board is a rectangle, so a square's whole row and column bear on it.
        lines = layers.convolve(f"line{turn}", x, 16).clip(0)
        row = arrays.amax(lines[..., :8], 2)[:, :, None] + 0 * lines[..., :8]
        column = arrays.amax(lines[..., 8:], 1)[:, None] + 0 * lines[..., 8:]
        known = arrays.concatenate([x, apart.reshape(*x.shape[:3], 6), row, column], -1)
        near = layers.convolve(f"mix{turn}", known, 32).clip(0)
        near = layers.convolve(f"near{turn}", near, 32, 3).clip(0)
        x = (x + layers.convolve(f"far{turn}", near, 64, 3)).clip(0)
    return layers.score("out", x, WALLS.stop)


def name_glyphs(layers: Layers, squares: Array) -> Array:
    """For each square, the score of each of `GLYPHS`."""
    x = raise_contrast(layers.arrays, squares)
    shapes = (("a", 16, 4, 2), ("b", 32, 4, 2), ("c", 56, 4, 2), ("d", 64, 2, 2), ("e", 96, 2, 2))
    for name, width, size, step in shapes:
        x = layers.convolve(name, x, width, size, step).clip(0)
    return layers.score("out", x, len(GLYPHS))[:, 0, 0]


def raise_contrast(arrays: ModuleType, squares: Array) -> Array:
    """Each square less the mean of its middle, and scaled by what varies there, so a faint number shows."""
    inner = slice(FINE // 4, -FINE // 4)
    x = squares - squares[:, inner, inner].mean((1, 2))[:, None, None]
    spread = arrays.amax(abs(x[:, inner, inner]), (1, 2, 3))
    return (x / (spread[:, None, None, None] + 8)).clip(-2, 2)


def _see_edges(layers: Layers, pixels: Array) -> Array:
    """Colours, with their changes on a log scale: a line that a player can just see must count."""
    arrays = layers.arrays
    light = (pixels[..., :1] + 2 * pixels[..., 1:2] + pixels[..., 2:3]) / 4
    changes = [light - arrays.roll(light, 1, axis) for axis in (1, 2)]
    edges = [arrays.sign(change) * arrays.log1p(abs(change)) / 2 for change in changes]
    return arrays.concatenate([pixels / 128 - 1, *edges], -1)
