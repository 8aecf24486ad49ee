"""Positions like those that players are stuck on, as arrays of codes."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from minewise.formats.pictures.naming import count_around
from scripts.picture_model.dice import Dice

Codes = NDArray[np.int64]
COVERED, FLAG, MINE, NOTE = range(9, 13)
"""The codes after 0 to 8, which are open squares. A note is a covered square with something else on it."""


def make_position(dice: Dice, width: int, height: int) -> Codes:
    chance = dice.arrays.random
    mines = chance((height, width)) < dice.uniform(0.08, 0.27)
    numbers = _count_around(mines)
    rough = Image.fromarray(chance((height // 6 + 2, width // 6 + 2)).astype(np.float32))
    field = np.asarray(rough.resize((width, height), Image.Resampling.BICUBIC))
    share = dice.choice([dice.uniform(0.02, 0.2), dice.random(), dice.random(), dice.uniform(0.7, 1)])
    opened = (field <= np.quantile(field, share)) & ~mines & (chance(mines.shape) < dice.uniform(0.8, 1.2))
    opened |= ~mines & (chance(mines.shape) < dice.maybe(0.2, 0, 0.03))
    opened &= dice.odds(0.97)
    while ((grown := opened | (_count_around(opened & (numbers == 0)) > 0)) != opened).any():
        opened = grown
    codes = np.where(opened, numbers, COVERED)
    touching = _count_around(opened)
    flagged = dice.choice([0, dice.random(), dice.uniform(0.8, 1), 1])
    codes[mines & (touching >= dice.randint(1, 4)) & (chance(mines.shape) < flagged)] = FLAG
    if dice.odds(0.06):
        codes[mines & (codes == COVERED)] = MINE
    noted = dice.maybe(0.25, 0.03, 0.2) or dice.maybe(0.04, 0.5, 1.5)
    codes[(codes == COVERED) & (touching > 0) & (chance(mines.shape) < noted)] = NOTE
    return codes


def _count_around(squares: NDArray[np.bool_]) -> Codes:
    """How many of the nine squares about each one are set."""
    return count_around(squares.astype(np.float32)).astype(np.int64) + squares
