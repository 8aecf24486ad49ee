"""A whole made-up screenshot, with the truth about it."""

from dataclasses import dataclass
from io import BytesIO
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from minewise.formats.pictures.lattice import Axis, Lattice
from scripts.picture_model import clutter
from scripts.picture_model.boards import draw_board
from scripts.picture_model.dice import Dice
from scripts.picture_model.positions import COVERED, Codes, make_position
from scripts.picture_model.skins import make_skin


class Span(NamedTuple):
    """How a board lies along one axis of a picture."""

    squares: Axis
    size: int
    low: float
    """Where the board comes into view: at the picture's edge, or from under a bar."""
    high: float

    @property
    def seen(self) -> NDArray[np.float64]:
        """How much of each square is in view."""
        edges = self.squares.start + self.squares.pitch * np.arange(self.squares.length + 1)
        return np.diff(edges.clip(self.low, self.high)) / self.squares.pitch

    @property
    def walls(self) -> tuple[bool, bool]:
        """Whether the board is seen to end, at the start and at the end."""
        least = 0.1 * self.squares.pitch
        return (self.squares.start - self.low >= least, self.high - self.squares.end >= least)


@dataclass(frozen=True)
class Scene:
    image: Image.Image
    across: Span
    down: Span
    codes: Codes | None
    """None if there is no board."""
    obscured: NDArray[np.float64]
    """How much of each square's middle lies under something."""
    shows_zero: bool = False

    @property
    def lattice(self) -> Lattice:
        return Lattice(self.across.squares, self.down.squares)


def make_scene(dice: Dice, columns: int, rows: int) -> Scene:
    """A picture that a lattice of that many squares can cover."""
    side = round(dice.spread(11, 40))
    is_piece = dice.odds(0.4)
    across, down = (_make_span(dice, room, side, 0.6 if is_piece else 0.03) for room in (columns, rows))
    skin, size = make_skin(dice), (across.size, down.size)
    page = clutter.draw_page(dice, size, skin.page, side)
    shape = (down.squares.length, across.squares.length)
    if dice.odds(0.06):
        if dice.odds(0.7):
            clutter.draw_decoy(dice, page, side)
        across, down = (span._replace(squares=span.squares._replace(start=0)) for span in (across, down))
        return Scene(_degrade(dice, page, side), across, down, None, np.zeros(shape))

    codes = make_position(dice, shape[1], shape[0])
    if dice.odds(0.6):
        # High numbers are rare in play, and must be learnt as well as the rest.
        numbers = (codes > 0) & (codes < COVERED)
        codes[numbers] = dice.arrays.integers(1, 9, numbers.sum())
    left, top, right, bottom = Lattice(across.squares, down.squares).box
    box = (left, top, right - 1, bottom - 1)
    clutter.draw_surround(dice, page, box, side, skin.page, is_classic=skin.is_classic)
    shows_zero = dice.odds(0.02)
    page.paste(draw_board(dice, skin, codes, side, shows_zero=shows_zero), (int(left), int(top)))
    for bar in _list_bars(across, down):
        clutter.draw_panel(dice, page, bar, side, skin.page if dice.odds(0.5) else None)
    obscured = np.zeros(shape)
    if dice.odds(0.35):
        sheet = clutter.draw_overlay(dice, size, box, side)
        page.paste(sheet, mask=sheet)
        alpha = sheet.getchannel("A").crop((int(left), int(top), int(right), int(bottom)))
        fifths = np.asarray(alpha.resize((shape[1] * 5, shape[0] * 5), Image.Resampling.BOX)) / 255
        obscured = (fifths**2).reshape(shape[0], 5, shape[1], 5)[:, 1:4, :, 1:4].mean((1, 3))
    return Scene(_degrade(dice, page, side), across, down, codes, obscured, shows_zero)


def _make_span(dice: Dice, room: int, side: int, cut_chance: float) -> Span:
    size = round(side * (room - 1.1 - dice.maybe(0.3, 0, room - 6)))
    spare = size / side - 4
    margins, bars = [], []
    for _ in range(2):
        bar = 0.0
        if dice.odds(cut_chance):
            bar = min(dice.maybe(0.22, 0.3, 3), spare / 2)
            # People often crop along a line of the grid.
            margin = bar - 1 - (dice.uniform(-0.1, 0.15) if not bar and dice.odds(0.35) else dice.random())
        else:
            margin = min(
                dice.choice([dice.uniform(0, 0.7), dice.spread(0.3, 4), dice.spread(1, 10)]), spare / 2
            )
        margins.append(margin * side)
        bars.append(round(bar * side))
    start = round(margins[0])
    count = ceil((size - margins[1] - start) / side - 1e-6) - 1
    size = round(start + count * side + margins[1])
    return Span(Axis(start, side, count), size, bars[0], size - bars[1])


def _list_bars(across: Span, down: Span) -> list[clutter.Box]:
    """The bars that a scrolled board slides under."""
    width, height = across.size, down.size
    bars = [
        (across.low > 0, (-20, -20, across.low - 1, height + 20)),
        (across.high < width, (across.high, -20, width + 20, height + 20)),
        (down.low > 0, (-20, -20, width + 20, down.low - 1)),
        (down.high < height, (-20, down.high, width + 20, height + 20)),
    ]
    return [box for is_there, box in bars if is_there]


def _degrade(dice: Dice, page: Image.Image, side: int) -> Image.Image:
    if dice.odds(0.2):
        page = page.filter(ImageFilter.BoxBlur(dice.uniform(0.01, 0.035) * side))
    if dice.odds(0.3):
        saved = BytesIO()
        page.save(saved, "JPEG", quality=dice.randint(45 if side > 20 else 70, 95))
        page = Image.open(saved).convert("RGB")
    return page
