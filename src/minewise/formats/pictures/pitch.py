"""Finds how far apart a picture's edges repeat, and where."""

from itertools import product
from math import log1p

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops

from minewise.formats.pictures.lattice import Axis, Lattice

LEAST_PITCH = 6
Curve = NDArray[np.float64]
# A faint line counts nearly as much as a bold number.
_STRENGTH = [round(45 * log1p(max(0, change - 1))) for change in range(256)]
_MOST_STRETCH = 1.4
_REPEATS = 5


class Edges:
    """Where a picture changes from one pixel to the next."""

    def __init__(self, image: Image.Image) -> None:
        changes = (ImageChops.difference(image, ImageChops.offset(image, *way)) for way in ((1, 0), (0, 1)))
        across, down = (np.array(change.convert("L").point(_STRENGTH)) for change in changes)
        across[:, 0] = down[0] = 0
        self._maps = (across, np.ascontiguousarray(down.T))
        """Each with the axis of its changes last."""

    def list_pitches(self) -> list[tuple[float, float]]:
        """The likeliest widths and heights of a square."""
        widest = min(self._maps[0].shape) / 2.5
        if widest <= LEAST_PITCH:
            return []
        pitches = np.exp(np.arange(np.log(LEAST_PITCH), np.log(widest), 0.001))
        across, down = (_score_pitches(edges, pitches) for edges in self._maps)
        squares = _find_peaks(across + down, pitches, 6)
        found = [(pitch, pitch) for pitch in squares]
        # Every multiple of the pitch repeats too, and on a chequered board the double does so best.
        found += [(pitch / part, pitch / part) for pitch in squares[:2] for part in (2, 3)]
        found += product(_find_peaks(across, pitches, 4), _find_peaks(down, pitches, 4))
        kept: list[tuple[float, float]] = []
        for width, height in found:
            is_new = all(max(abs(width / x - 1), abs(height / y - 1)) > 0.03 for x, y in kept)
            if is_new and LEAST_PITCH <= min(width, height) >= max(width, height) / _MOST_STRETCH:
                kept.append((width, height))
        return kept

    def list_places(self, pitch: tuple[float, float], count: int) -> list[tuple[float, float]]:
        """Points where the picture repeats at that pitch, both ways."""
        height, width = self._maps[0].shape
        shape = (max(1, round(width / pitch[0])), max(1, round(height / pitch[1])))
        across = _measure_repeats(self._maps[0], pitch[0], shape)
        down = _measure_repeats(self._maps[1], pitch[1], shape[::-1]).T
        best = np.argsort(-(np.minimum(across, down) + 0.2 * (across + down)), axis=None)
        best = best[: min(max(count, best.size // 8), 4 * count)]
        ys, xs = np.unravel_index(best[:: max(1, len(best) // count)][:count], across.shape)
        return list(zip((xs + 0.5) * width / shape[0], (ys + 0.5) * height / shape[1], strict=True))

    def fit(self, lattice: Lattice) -> Lattice:
        """The lattice with its middle kept, and the pitch that its edges really have."""
        columns, rows = lattice
        return Lattice(_fit_axis(self._maps[0], columns, rows), _fit_axis(self._maps[1], rows, columns))


def _score_pitches(edges: NDArray[np.uint8], pitches: Curve) -> Curve:
    """How much better the edges match themselves some whole pitches on than they do near there."""
    length = edges.shape[1]
    bands = np.asarray(Image.fromarray(edges).reduce((1, 6)), np.float32)
    spectrum = np.fft.rfft(bands - bands.mean(1, keepdims=True), 1 << (2 * length).bit_length())
    match = np.fft.irfft((spectrum.real**2 + spectrum.imag**2).sum(0))[:length]
    lags, total = np.arange(length), np.cumsum(match)
    at = pitches * np.arange(1, _REPEATS + 1)[:, None]
    usual = (np.interp(at + pitches / 2, lags, total) - np.interp(at - pitches / 2, lags, total)) / pitches
    scores: Curve = np.where(at + pitches / 2 < length, np.interp(at, lags, match) - usual, 0).sum(0)
    return scores / float(match[0] + 1)


def _find_peaks(scores: Curve, pitches: Curve, count: int) -> list[float]:
    scores, found = scores.copy(), list[float]()
    while len(found) < count and scores.max() > 0:
        found.append(float(pitches[scores.argmax()]))
        scores[abs(pitches / found[-1] - 1) < 0.06] = 0
    return found


def _measure_repeats(edges: NDArray[np.uint8], pitch: float, shape: tuple[int, int]) -> Curve:
    """For each square, how much better its edges match those a pitch on than those part of a pitch on."""
    edges = edges[:: max(1, int(pitch / 8))]
    shared = (np.minimum(edges, np.roll(edges, round(pitch * part), 1)) for part in (1, 0.62))
    whole, partial = (
        np.asarray(Image.fromarray(each).resize(shape, Image.Resampling.BILINEAR)) for each in shared
    )
    return np.asarray(whole.astype(np.float64) - partial)


def _fit_axis(edges: NDArray[np.uint8], along: Axis, other: Axis) -> Axis:
    margin = along.pitch / 8
    first = max(0, round(along.start - margin))
    profile = edges[max(0, round(other.start)) : round(other.end), first : round(along.end + margin)].sum(0)
    if profile.size < 2 * along.pitch:
        return along
    size = 1 << (32 * profile.size).bit_length()
    power = abs(np.fft.rfft(profile - profile.mean(), size)) ** 2
    pitches = along.pitch * (1 + np.linspace(-1, 1, 201) * min(0.02, 0.4 / along.length))
    overtones = np.arange(1, min(9, along.pitch / 2))[:, None]
    pitch = float(
        pitches[np.interp(size * overtones / pitches, np.arange(power.size), power).sum(0).argmax()]
    )
    return along.with_pitch(pitch)
