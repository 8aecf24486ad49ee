"""Makes click puzzles: games stopped at the first moment at which the player can know every covered square.

From then on no click can show anything new. So the fewest clicks owe nothing to luck, a player can plan them
all before the first, and any move is either proved or proved wrong.
"""

from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from minewise.core.game import GameState, Rules
from minewise.core.grid import Bits, Grid, generate_indexes
from minewise.core.layout import Layout
from minewise.dealer.ordinary import deal_ordinary
from minewise.solver.bit_rules import prove_simply
from minewise.solver.errors import WorkLimitError
from minewise.training.clicks.puzzle import ClickPuzzle
from minewise.training.clicks.search import find_fewest_clicks


class ClickLevel(StrEnum):
    """Saves and exports hold these names."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


@dataclass(frozen=True)
class Recipe:
    grid: Grid
    mines: range
    clicks: range
    most_squares: int
    """That are left to open."""
    saving: int
    """The least that the best way saves: by its flags, or else by its blanks."""
    uses_pairs: bool = False
    """Whether finding the mines may take two numbers together."""
    looks_ahead: bool = False
    """Whether a way with flags must chord a number that starts covered."""


RECIPES = {
    ClickLevel.EASY: Recipe(Grid(6, 5), range(4, 6), range(3, 6), most_squares=9, saving=1),
    ClickLevel.MEDIUM: Recipe(Grid(6, 6), range(5, 8), range(6, 9), most_squares=15, saving=2),
    ClickLevel.HARD: Recipe(
        Grid(7, 7), range(7, 11), range(9, 13), most_squares=22, saving=3, uses_pairs=True, looks_ahead=True
    ),
}
_FLAGLESS_SHARE = 0.2
"""Of puzzles in which no flag pays, so that a player cannot count on one."""


def mine_click_puzzle(level: ClickLevel, random: Random) -> ClickPuzzle:
    recipe, is_flagless = RECIPES[level], random.random() < _FLAGLESS_SHARE
    while True:
        with suppress(WorkLimitError):
            if (game := _play_until_known(recipe, random)) and _suits(
                puzzle := ClickPuzzle(game), recipe, is_flagless
            ):
                return puzzle


def _suits(puzzle: ClickPuzzle, recipe: Recipe, is_flagless: bool) -> bool:
    """Whether it is worth solving. The cheap tests come first."""
    if not recipe.clicks.start + recipe.saving <= puzzle.squares <= recipe.most_squares:
        return False
    plain = puzzle.without_chords
    if is_flagless:
        if plain not in recipe.clicks or puzzle.squares - plain < recipe.saving or puzzle.clicks < plain:
            return False
    elif plain < recipe.clicks.start + recipe.saving or plain - puzzle.clicks < recipe.saving:
        return False
    if puzzle.clicks not in recipe.clicks or puzzle.clicks >= puzzle.with_every_flag:
        return False
    if is_flagless or not recipe.looks_ahead:
        return True
    return puzzle.clicks < len(find_fewest_clicks(puzzle.game, puzzle.game.opened))


def _play_until_known(recipe: Recipe, random: Random) -> GameState | None:
    """A new game, played by proved opens until all is proved. None if it comes to a guess first."""
    grid, mines = recipe.grid, random.choice(recipe.mines)
    start = (random.randrange(grid.width), random.randrange(grid.height))
    layout = deal_ordinary(grid, mines, start, random)
    opened = layout.flood(grid.bit(start), layout.safe_bits)
    while unproved := _find_unproved(layout, opened, uses_pairs=recipe.uses_pairs):
        if not (safe := layout.safe_bits & ~(opened | unproved)):
            return None
        opened |= layout.flood(1 << random.choice(list(generate_indexes(safe))), layout.safe_bits)
    return GameState(Rules(grid, mines), layout, opened)


def _find_unproved(layout: Layout, opened: Bits, *, uses_pairs: bool) -> Bits:
    """The covered squares that the open numbers, and then the mine counter, leave in doubt."""
    unproved = layout.grid.everything & ~(opened | prove_simply(layout, opened, with_pairs=uses_pairs))
    return unproved if unproved & layout.safe_bits and unproved & layout.mine_bits else 0
