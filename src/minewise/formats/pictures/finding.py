"""Finds the board in a picture: its lattice, and which squares of that are the board's."""

from collections.abc import Iterator
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np
from PIL import Image

from minewise.core.sides import Side
from minewise.formats.errors import UnreadableFileError
from minewise.formats.limits import MAX_PICTURED_SQUARES
from minewise.formats.pictures.corners import Corners
from minewise.formats.pictures.lattice import Axis, Floats, Lattice
from minewise.formats.pictures.networks import COARSE, OBSCURED, Kind, survey
from minewise.formats.pictures.pitch import Edges
from minewise.formats.pictures.weights import run

_WORKING_PIXELS = (1_200_000, 6_000_000)
"""The sizes to which a picture is shrunk for the search. The second is for tiny squares on a large screen."""
_PLACES = 16
_LEAST_AGREEMENT = 6
"""A plain board scores about 4 at each place, and noise next to nothing."""
_REACH = 20
"""How many squares are surveyed beyond where the board is known to go."""
_MARGIN = 4
_LEAST_SIDE = 2


class Board(NamedTuple):
    lattice: Lattice
    scores: Floats
    """What `survey` gives for each of its squares."""
    trimmed: frozenset[Side] = frozenset()
    """The sides on which the survey ran on past the board, and so cannot vouch for a wall."""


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
        least = max([_LEAST_AGREEMENT, *(lead.score / 3 for lead in leads)])
        for lead in leads[:3]:
            if len(lead.places) and lead.score > least and (board := _trace(small, edges, lead)):
                axes = (Axis(axis.start * factor, axis.pitch * factor, axis.length) for axis in board.lattice)
                yield Board(Lattice(*axes), board.scores)


def _follow(image: Image.Image, edges: Edges, pitch: tuple[float, float]) -> _Lead:
    corners = Corners(image, pitch, np.array(edges.list_places(pitch, _PLACES), np.float32))
    return _Lead(corners.agreement, pitch, corners.likely_places)


def _trace(image: Image.Image, edges: Edges, lead: _Lead) -> Board | None:
    """Survey about a lead, and again about what that finds, until the board's sides stay where they are."""
    middle = lead.places[abs(lead.places - np.median(lead.places, 0)).sum(1).argmin()]
    near = lead.places[(abs(lead.places - middle) < np.array(lead.pitch) * 8).all(1)]
    seed = Lattice(*(Axis(float(at), step, 1) for at, step in zip(middle, lead.pitch, strict=True)))
    window = Lattice(*(axis.part(-_REACH, _REACH) for axis in Corners(image, lead.pitch, near).align(seed)))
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
        corners = Corners(image, (found.columns.pitch, found.rows.pitch), _choose_places(found, board.scores))
        fitted = corners.align(edges.fit(corners.stretch(found)))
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
