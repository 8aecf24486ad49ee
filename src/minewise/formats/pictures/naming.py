"""Names each square of a board that has been found, by its looks and by its neighbours."""

import numpy as np
from numpy.typing import NDArray

from minewise.formats.pictures.lattice import Floats, Pixels
from minewise.formats.pictures.networks import GLYPHS, OBSCURED, Kind, name_glyphs
from minewise.formats.pictures.weights import run

SYMBOLS = "012345678HF*"
_CLOSED = slice(SYMBOLS.index("H"), None)
_NUMBERS = np.arange(1, 9, dtype=np.float32)
_RULE_WEIGHT = 2.5
"""What each neighbour that a reading would break a rule with takes from its score."""


def weigh_symbols(squares: Pixels, surveyed: Floats, groups: NDArray[np.intp]) -> Floats:
    """The chance of each of `SYMBOLS`, for each square."""
    glyphs = to_chances(run(name_glyphs, squares)).reshape(*groups.shape, -1)
    scores = _combine(glyphs, to_chances(surveyed[..., Kind.COVERED : OBSCURED]))
    shared = np.zeros((groups.size, len(SYMBOLS)), np.float32)
    np.add.at(shared, groups, scores)
    shared /= np.bincount(groups.ravel(), minlength=groups.size).clip(1)[:, None]
    scores += (shared[groups] - scores) / 2
    chances = to_chances(scores)
    beyond = 8 - count_around(np.ones(groups.shape, np.float32))
    for _ in range(6):
        # An empty square opens all its neighbours, so none of them is covered.
        closed, empty = count_around(chances[..., _CLOSED].sum(2)), count_around(chances[..., 0])
        ruled = scores.copy()
        ruled[..., 0] -= _RULE_WEIGHT * closed
        ruled[..., _CLOSED] -= _RULE_WEIGHT * empty[..., None]
        # A number needs room for its mines, which may lie past a side, and most flags are right.
        room, flags = closed + beyond, count_around(chances[..., SYMBOLS.index("F")])
        excess = (_NUMBERS - room[..., None]).clip(0, 2) + (flags[..., None] - _NUMBERS).clip(0, 1)
        ruled[..., 1:9] -= _RULE_WEIGHT * excess
        chances = (chances + 3 * to_chances(ruled)) / 4
    return to_chances(ruled)


def to_chances(scores: Floats) -> Floats:
    weights: Floats = np.exp(scores - scores.max(-1, keepdims=True))
    weights /= weights.sum(-1, keepdims=True)
    return weights


def count_around(amounts: Floats) -> Floats:
    """The sum over each square's neighbours."""
    padded = np.pad(amounts, 1)
    rows = padded[:-2] + padded[1:-1] + padded[2:]
    return np.asarray(rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:] - amounts)


def _combine(glyphs: Floats, kinds: Floats) -> Floats:
    """A score for each symbol. The survey says whether a square is open, and the glyph says the rest."""
    blank, zero, flag, mine, other = (glyphs[..., GLYPHS.index(name)] for name in " 0F*?")
    numbers = np.moveaxis(glyphs[..., 1:9], 2, 0) + other / 100
    drawn = np.stack([blank + zero + other / 30, *numbers, blank + other, flag + other / 8, mine], 2)
    covered, empty, number, marked = np.moveaxis(kinds, 2, 0) + 1e-4
    kind = np.stack([empty, *[number] * 8, covered, marked, marked], 2)
    state = np.stack([*[empty + number] * 9, *[covered + marked] * 3], 2)
    scores: Floats = np.log(drawn + 1e-5) + 0.5 * np.log(kind) + 0.5 * np.log(state)
    return scores
