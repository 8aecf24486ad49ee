"""The trained networks, run with NumPy."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import ModuleType

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from minewise.formats.pictures.lattice import Floats, Pixels
from minewise.formats.pictures.networks import Layers

WEIGHTS = Path(__file__).with_name("weights.npz")
"""A matrix for each layer, with the bias as its last row. `scripts/picture_model` makes it."""
_AT_ONCE = 128
"""How many examples are run together, which bounds the memory that they take."""


class _StoredLayers:
    arrays: ModuleType = np

    def __init__(self, network: str) -> None:
        with np.load(WEIGHTS) as stored:
            names = [name for name in stored if name.startswith(f"{network}.")]
            self._matrices = {name.partition(".")[2]: stored[name].astype(np.float32) for name in names}

    def convolve(self, name: str, x: Floats, width: int, size: int = 1, step: int = 1) -> Floats:
        if pad := (size - step) // 2:
            x = np.pad(x, ((0, 0), (pad, pad), (pad, pad), (0, 0)))
        windows = sliding_window_view(x, (size, size), (1, 2))[:, ::step, ::step]
        return self.score(name, windows.transpose(0, 1, 2, 4, 5, 3).reshape(*windows.shape[:3], -1), width)

    def score(self, name: str, x: Floats, width: int) -> Floats:
        matrix = self._matrices[name]
        scores: Floats = x.reshape(-1, x.shape[3]) @ matrix[:-1]
        scores += matrix[-1]
        return scores.reshape(*x.shape[:3], width)


_load = cache(_StoredLayers)


def run(network: Callable[[Layers, Floats], Floats], examples: Pixels) -> Floats:
    """What one of `networks` makes of each example."""
    layers = _load(network.__name__)
    parts = (examples[first : first + _AT_ONCE] for first in range(0, len(examples), _AT_ONCE))
    return np.concatenate([network(layers, part.astype(np.float32)) for part in parts])
