"""Where a network sees squares begin, at some points of a picture, and the lattice that those agree on."""

from math import tau

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from minewise.formats.pictures.lattice import Axis, Floats, Lattice
from minewise.formats.pictures.networks import COARSE, PATCH, judge_patches
from minewise.formats.pictures.weights import run

_SCALES = np.linspace(0.92, 1.08, 161)


class Corners:
    """The corner of a square beside each of the places, if squares are about that far apart."""

    def __init__(self, image: Image.Image, pitch: tuple[float, float], places: Floats) -> None:
        starts = places - np.array(pitch) * PATCH / 2
        patches = [Lattice(Axis(x, pitch[0], PATCH), Axis(y, pitch[1], PATCH)) for x, y in starts.tolist()]
        scores = run(judge_patches, np.stack([patch.sample(image, COARSE) for patch in patches]))
        turns = scores[:, 1::2] + 1j * scores[:, 2::2]
        self._at = places + np.angle(turns / np.exp(1j * tau * PATCH / 2)) / tau * np.array(pitch)
        self._trust = np.logaddexp(0, scores[:, :1]).clip(0, 4) * abs(turns)
        self.agreement = min(float(abs(self._add(index, pitch[index]))) for index in (0, 1))
        """How surely they are a board's. At a wrong pitch they disagree, and cancel."""
        self.likely_places: Floats = places[self._trust.min(1) > 0.5]

    def stretch(self, lattice: Lattice) -> Lattice:
        """The lattice with its middle kept, and another pitch if the corners clearly agree better on that."""
        axes = []
        for index, axis in enumerate(lattice):
            agreements = abs(self._add(index, axis.pitch * _SCALES[:, None]))
            is_better = agreements.max() > 1.05 * abs(self._add(index, axis.pitch))
            scale = float(_SCALES[agreements.argmax()]) if is_better else 1
            axes.append(axis.with_pitch(axis.pitch * scale))
        return Lattice(*axes)

    def align(self, lattice: Lattice) -> Lattice:
        """The lattice, moved onto the corners."""
        axes = []
        for index, axis in enumerate(lattice):
            turn = self._add(index, axis.pitch) / np.exp(1j * tau * axis.start / axis.pitch)
            axes.append(axis._replace(start=axis.start + float(np.angle(turn)) / tau * axis.pitch))
        return Lattice(*axes)

    def _add(self, index: int, pitch: float | NDArray[np.float64]) -> NDArray[np.complex128]:
        """The sum of the corners along one axis, each as an arrow that turns once a pitch."""
        return np.asarray((self._trust[:, index] * np.exp(1j * tau * self._at[:, index] / pitch)).sum(-1))
