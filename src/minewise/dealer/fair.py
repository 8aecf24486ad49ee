"""The Fair and Strict rules, which move the mines just before a guess.

The new layout fits all that was seen, so a whole game replays on its last one by the plain rules.
"""

from contextlib import suppress
from dataclasses import replace
from random import Random

from minewise.core.game import GameState, Guessing, Status, find_targets
from minewise.core.grid import Bits, Square
from minewise.core.layout import Layout
from minewise.core.moves import Move
from minewise.core.position import Position, supposing
from minewise.core.visible import position_of
from minewise.dealer.redraw import redraw_mined, redraw_safe
from minewise.solver.bit_rules import prove_simply
from minewise.solver.certainties import find_certainties
from minewise.solver.errors import ImpossiblePositionError, WorkLimitError
from minewise.solver.solution import solve
from minewise.solver.tosses import is_forced

_STEPS_AHEAD = 100_000


class TooTangledError(WorkLimitError):
    """A move hit a mine that could be neither proved nor moved, and so was not played."""


def needs_ruling(game: GameState, move: Move) -> bool:
    """Whether the mines may have to move first. It is quick, and takes no count of layouts."""
    layout, guessing = game.layout, game.rules.guessing
    if guessing is Guessing.CHANCE or layout is None or not (targets := find_targets(game, move)):
        return False
    if targets & layout.mine_bits:
        return True
    if guessing is Guessing.FAIR or not game.opened:
        return False
    return bool(targets & ~prove_simply(layout, game.opened, targets))


def rule_on(game: GameState, move: Move, random: Random) -> GameState:
    """The state on which to play a move that `needs_ruling`.

    A guess that is too tangled to judge counts as forced. Raises `TooTangledError` rather than let the
    player lose for want of a count.
    """
    layout, targets = game.layout, find_targets(game, move)
    assert layout is not None
    position, squares = position_of(game), layout.grid.squares(targets)
    hit = targets & layout.mine_bits
    with suppress(WorkLimitError):
        solution = solve(position)
        if not solution.mines.isdisjoint(squares):
            return game
        if not is_forced(position, solution, squares):
            if hit:
                return game
            # Only Strict rules on a move that would hit no mine.
            doubtful = [square for square in squares if square not in solution.safe]
            return replace(game, layout=redraw_mined(position, layout, doubtful, random))
    if hit and (spared := _spare(position, layout, squares, random)):
        # One square stands for the guess, however many a chord had mines under.
        return replace(game, layout=spared, forgiven=game.forgiven | hit & -hit)
    return game


def wants_proofs(game: GameState) -> bool:
    return game.rules.guessing is Guessing.STRICT and game.status is Status.PLAYING and game.opened > 0


def find_proved(game: GameState) -> Bits:
    """In a game that `wants_proofs`: the covered squares that are certain, by more than single numbers.

    With these, a Strict page can tell a safe open without asking. A tangled position gets only some.
    """
    if game.layout is None or not wants_proofs(game):
        return 0
    try:
        solution = solve(position_of(game), step_limit=_STEPS_AHEAD)
        proved = game.rules.grid.bits(solution.safe | solution.mines)
    except WorkLimitError:
        proved = prove_simply(game.layout, game.opened)
    return proved & ~prove_simply(game.layout, game.opened, with_pairs=False)


def _spare(position: Position, layout: Layout, squares: list[Square], random: Random) -> Layout | None:
    """A layout in which the squares are safe, or None if there is none."""
    with suppress(ImpossiblePositionError):
        try:
            return redraw_safe(position, layout, squares, random)
        except WorkLimitError:
            # Part of the position may be enough to show that they cannot be.
            find_certainties(supposing(position, safe=squares))
            raise TooTangledError(
                "The numbers are too tangled to tell whether that move could be safe, so it was not played."
            ) from None
    return None
