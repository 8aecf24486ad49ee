"""Makes puzzles of what a review finds, and says when each comes back."""

from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from typing import Literal

from minewise.coach.hints import Hint, Verdict, find_hint
from minewise.coach.proof.clues import ClueReader
from minewise.coach.proof.prover import Prover
from minewise.core.errors import MinewiseError
from minewise.core.grid import Bits, Grid, Square
from minewise.core.position import Position, mines_of
from minewise.core.position_rows import parse_position, position_rows
from minewise.solver.budget import Budget
from minewise.solver.counting.frontier import pack
from minewise.solver.errors import WorkLimitError
from minewise.solver.single_numbers import read_frontier
from minewise.solver.solution import layouts_of, solve
from minewise.training.cropping import Window
from minewise.training.explaining import PuzzleView, explain, list_goals
from minewise.training.guesses import find_fifty_fifties
from minewise.training.ideas import name_theme
from minewise.training.mining import MOST_GUESS_LAYOUTS, Miner, is_fair
from minewise.training.puzzle import ORIENTATIONS, Puzzle, orient
from minewise.training.themes import Theme

_SHORTEST_SIDE = 5

_DAY_MS = 86_400_000
INTERVALS_MS = (600_000, _DAY_MS, 3 * _DAY_MS, 7 * _DAY_MS, 21 * _DAY_MS)
"""The wait after a miss, and after each solve in a row."""


@dataclass(frozen=True)
class Cutting:
    """A part of a player's own position."""

    rows: tuple[str, ...]
    mines: int | None
    """The mine total, if it takes the counter."""
    asks_for: Literal["open", "flag"]


def cut_out(position: Position, hint: Hint | None) -> tuple[Theme, Cutting | None]:
    """The theme of what was missed, and the part of the position that shows it, if that fits a phone."""
    position = replace(position, flags=frozenset())
    hint = hint or _find_safe_square(position)
    if hint is None:
        return _cut_guess(position)
    grid, is_mine = position.grid, hint.verdict is Verdict.MINE
    if hint.square in position.known_safe | position.known_mines:
        # Sonar had shown it, so there is nothing to work out.
        return Theme.ALL_MINES if is_mine else Theme.ALL_SAFE, None
    found = frozenset(grid.squares(read_frontier(position, Budget(None)).mines)) - {hint.square}
    position = replace(position, known_mines=found)
    proof = Prover(position, hint.square).prove([hint.square], is_mine=is_mine)
    numbers = pack(clue.number for clue in proof.clues if clue.number is not None)
    core = ClueReader(position).unknown if proof.uses_counter else numbers
    cut = _cut(position, grid.spread(core))
    mines = cut.mine_count if cut and proof.uses_counter else None
    cutting = Cutting(tuple(position_rows(cut)), mines, "flag" if is_mine else "open") if cut else None
    return name_theme(position, proof), cutting


def recall(theme: Theme, cutting: Cutting | None, times_seen: int, random: Random) -> PuzzleView:
    """The player's own position, turned or mirrored another way each time, or else one of the same theme."""
    # An import can bring any rows.
    with suppress(MinewiseError):
        if cutting:
            position = parse_position(cutting.rows, cutting.mines or 0)
            position = orient(position, 1 + times_seen % (ORIENTATIONS - 1))
            puzzle = Puzzle.of(theme, position, counted=cutting.mines is not None)
            if list_goals(puzzle := replace(puzzle, asks_for=cutting.asks_for)):
                return explain(puzzle)
    return explain(Miner(random).mine(theme))


def schedule(run: int, *, solved: bool, quickly: bool) -> tuple[int, int | None]:
    """The solves in a row after this try, given those before it, and the wait: None once it is learnt."""
    if not solved:
        return 0, INTERVALS_MS[0]
    if run and quickly:
        return run + 1, None
    return run + 1, INTERVALS_MS[min(run + 1, len(INTERVALS_MS) - 1)]


def _find_safe_square(position: Position) -> Hint | None:
    with suppress(WorkLimitError):
        hint = find_hint(position)
        return hint if hint and hint.verdict is Verdict.SAFE else None
    return None


def _cut_guess(position: Position) -> tuple[Theme, Cutting | None]:
    theme = Theme.BEST_GUESS
    with suppress(WorkLimitError):
        solution = solve(position)
        if find_fifty_fifties(position, solution):
            theme = Theme.FIFTY_FIFTY
        position = replace(position, known_mines=solution.mines)
        cut = _cut(position, position.grid.spread(ClueReader(position).unknown))
        if cut and layouts_of(solution) <= MOST_GUESS_LAYOUTS and is_fair(Puzzle.of(theme, cut)):
            return theme, Cutting(tuple(position_rows(cut)), cut.mine_count, "open")
    return theme, None


def _cut(position: Position, core: Bits) -> Position | None:
    """The part around `core`. Known mines outside come off the numbers, and an unsure number is left out.

    So nothing is certain in the cutting that was not in the game.
    """
    grid = position.grid
    if not core or not (window := Window.around(grid, core)).fits:
        return None
    left, width = _widen(window.left, window.width, grid.width)
    top, height = _widen(window.top, window.height, grid.height)
    window = Window(left, top, width, height)
    outside = grid.everything & ~window.mask(grid)
    lost = grid.bits(position.known_mines) & outside
    unsure = grid.spread(ClueReader(position).unknown & outside)
    numbers: dict[Square, int] = {}
    holes = {(x - left, y - top) for x, y in grid.holes if 0 <= x - left < width and 0 <= y - top < height}
    for x, y in grid.squares(grid.bits(position.numbers) & ~outside):
        if unsure & (bit := grid.bit((x, y))):
            holes.add((x - left, y - top))
        else:
            numbers[x - left, y - top] = position.numbers[x, y] - (grid.spread(bit) & lost).bit_count()
    small = Grid(width, height, frozenset(holes))
    mines, safe = (
        small.square_set(window.cut(grid, grid.bits(s))) for s in (position.known_mines, position.known_safe)
    )
    return Position(small, mines_of(position) - lost.bit_count(), numbers, frozenset(), mines, safe)


def _widen(start: int, length: int, whole: int) -> tuple[int, int]:
    wider = min(max(length, _SHORTEST_SIDE), whole)
    return max(0, min(start - (wider - length) // 2, whole - wider)), wider
