"""Finds the board in a picture: its lattice, and which squares of that are the board's."""

from collections.abc import Iterator
from math import ceil, sqrt, tau
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from minewise.formats.errors import UnreadableFileError
from minewise.formats.limits import MAX_PICTURED_SQUARES
from minewise.formats.pictures.lattice import Axis, Floats, Lattice
from minewise.formats.pictures.networks import COARSE, OBSCURED, PATCH, Kind, judge_patches, survey
from minewise.formats.pictures.pitch import Edges
from minewise.formats.pictures.weights import run

_WORKING_PIXELS = (1_200_000, 6_000_000)
"""The sizes to which a picture is shrunk for the search. The second is for tiny squares on a large screen."""
_PLACES = 16
_REACH = 20
"""How many squares are surveyed beyond where the board is known to go."""
_MARGIN = 4
_LEAST_SIDE = 2


class Board(NamedTuple):
    lattice: Lattice
    scores: Floats
    """What `survey` gives for each of its squares."""


class _Lead(NamedTuple):
    """A pitch, and the points at which the picture looks like a board of that pitch."""

    score: float
    pitch: tuple[float, float]
    places: Floats


def generate_boards(image: Image.Image) -> Iterator[Board]:
    """What may be boards, the likeliest first."""
    factors = {ceil(sqrt(image.width * image.height / pixels)) for pixels in _WORKING_PIXELS}
    for factor in sorted(factors, reverse=True):
        small = image.reduce(factor)
        edges = Edges(small)
        leads = [_follow(small, edges, pitch) for pitch in edges.list_pitches()]
        leads.sort(key=lambda lead: -lead.score)
        for lead in leads[:3]:
            if len(lead.places) and 2 * lead.score > leads[0].score and (board := _trace(small, edges, lead)):
                axes = (Axis(axis.start * factor, axis.pitch * factor, axis.length) for axis in board.lattice)
                yield Board(Lattice(*axes), board.scores)


def _find_corners(image: Image.Image, pitch: tuple[float, float], places: Floats) -> NDArray[np.complex64]:
    """Where squares begin, across and down, as judged at each point.

    A whole turn is one pitch from the picture's corner, and the length is how sure a board is there.
    """
    starts = places - np.array(pitch) * PATCH / 2
    patches = [Lattice(Axis(x, pitch[0], PATCH), Axis(y, pitch[1], PATCH)) for x, y in starts.tolist()]
    scores = run(judge_patches, np.stack([patch.sample(image, COARSE) for patch in patches]))
    trust = np.logaddexp(0, scores[:, :1]).clip(0, 4)
    corners = trust * (scores[:, 1::2] + 1j * scores[:, 2::2]) * np.exp(1j * tau * starts / pitch)
    return np.asarray(corners, np.complex64)


def _follow(image: Image.Image, edges: Edges, pitch: tuple[float, float]) -> _Lead:
    places = np.array(edges.list_places(pitch, _PLACES), np.float32)
    corners = _find_corners(image, pitch, places)
    # At a wrong pitch the points disagree, and their turns cancel.
    return _Lead(float(abs(corners.sum(0)).min()), pitch, places[abs(corners).min(1) > 0.5])


def _align(image: Image.Image, lattice: Lattice, places: Floats) -> Lattice:
    """The lattice, moved to where the picture's squares begin at those points."""
    corners = _find_corners(image, (lattice.columns.pitch, lattice.rows.pitch), places).sum(0)
    axes = []
    for axis, corner in zip(lattice, corners, strict=True):
        shift = float(np.angle(corner / np.exp(1j * tau * axis.start / axis.pitch))) / tau
        axes.append(axis._replace(start=axis.start + shift * axis.pitch))
    return Lattice(*axes)


def _trace(image: Image.Image, edges: Edges, lead: _Lead) -> Board | None:
    """Survey about a lead, and again about what that finds, until the board's sides stay where they are."""
    middle = lead.places[abs(lead.places - np.median(lead.places, 0)).sum(1).argmin()]
    near = lead.places[(abs(lead.places - middle) < np.array(lead.pitch) * 8).all(1)]
    seed = Lattice(*(Axis(float(at), step, 1) for at, step in zip(middle, lead.pitch, strict=True)))
    window = Lattice(*(axis.part(-_REACH, _REACH) for axis in _align(image, seed, near)))
    is_fitted = False
    for _ in range(8):
        window = Lattice(*(_clip(axis, limit) for axis, limit in zip(window, image.size, strict=True)))
        scores = run(survey, window.sample(image, COARSE)[None])[0]
        if not (spans := _find_rectangle(scores)):
            return None
        found = Lattice(*(axis.part(*span) for axis, span in zip(window, spans, strict=True)))
        if max(found.columns.length, found.rows.length) > MAX_PICTURED_SQUARES:
            raise UnreadableFileError(
                f"It shows more than {MAX_PICTURED_SQUARES} squares a side, which is the limit."
            )
        margins = [_choose_margins(*each) for each in zip(window, spans, image.size, strict=True)]
        board = Board(found, scores[slice(*spans[1]), slice(*spans[0])])
        is_bounded = all(each == (_MARGIN, _MARGIN) for each in margins)
        if is_fitted and is_bounded:
            break
        is_fitted = is_bounded
        fitted = edges.fit(found)
        fitted = _align(image, fitted, _choose_places(fitted, board.scores))
        window = Lattice(
            *(
                axis.part(-before, axis.length + after)
                for axis, (before, after) in zip(fitted, margins, strict=True)
            )
        )
    return board


def _clip(axis: Axis, limit: int) -> Axis:
    return axis.within(max(0, axis.start + 1e-3), min(limit, axis.end - 1e-3))


def _choose_margins(window: Axis, span: tuple[int, int], limit: int) -> tuple[int, int]:
    """How far to look past each end of the board. One that reaches the window's end may go on."""
    goes_on = (span[0] < 2 and window.start > 0, span[1] > window.length - 2 and window.end < limit)
    return (_REACH if goes_on[0] else _MARGIN, _REACH if goes_on[1] else _MARGIN)


def _choose_places(lattice: Lattice, scores: Floats) -> Floats:
    """The middles of some squares from all over the board, with numbers first, as they show the most."""
    scatter = np.arange(scores[..., 0].size) * 0.618 % 1
    order = np.argsort(scatter - 0.5 * (scores[..., :OBSCURED].argmax(2) >= Kind.NUMBER).ravel())
    indexes = np.unravel_index(order[: 2 * _PLACES], scores.shape[:2])[::-1]
    middles = [axis.start + (index + 0.5) * axis.pitch for axis, index in zip(lattice, indexes, strict=True)]
    return np.stack(middles, 1).astype(np.float32)


def _find_rectangle(scores: Floats) -> tuple[tuple[int, int], tuple[int, int]] | None:
    """The span of columns and the span of rows that are most surely a board."""
    inside = np.logaddexp.reduce(scores[..., Kind.COVERED : OBSCURED], 2) - scores[..., Kind.OUTSIDE]
    sums = np.pad(inside.clip(-4, 4), ((1, 0), (1, 0))).cumsum(0).cumsum(1)
    strips = sums[None] - sums[:, None]
    gains = strips - np.minimum.accumulate(strips, 2)
    gains[np.tril_indices(len(sums))] = 0
    top, bottom, right = map(int, np.unravel_index(gains.argmax(), gains.shape))
    left = int(strips[top, bottom, : right + 1].argmin())
    return ((left, right), (top, bottom)) if min(right - left, bottom - top) >= _LEAST_SIDE else None
