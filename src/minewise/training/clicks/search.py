"""The fewest clicks that finish a small game, found exactly.

It reads the layout, so its answer is a player's only where what is in view proves every covered square.
No flag may be wrong.

Any way can be reordered, at no cost, into runs that each end in a chord, followed by plain opens: a flag can
wait for the first chord that needs it, and an open for the first chord on a number that it uncovers. So the
search is over chords alone, each with the open and the flags that it still lacks.
"""

from dataclasses import dataclass
from heapq import heappop, heappush

from minewise.core.figures import Units
from minewise.core.game import GameState
from minewise.core.grid import Bits, generate_indexes
from minewise.core.layout import Layout
from minewise.core.moves import Move, MoveKind
from minewise.solver.budget import Budget

STEP_LIMIT = 150_000
"""How many chords one search may try."""


@dataclass(frozen=True, slots=True)
class _Chord:
    number: Bits
    opener: Bits
    """The square to open if the number is covered: a blank that touches it, or else itself."""
    mines: Bits
    opens: Bits
    """All that is open after it, of the number, its neighbours and what their blanks uncover."""


def find_fewest_clicks(game: GameState, numbers: Bits | None = None) -> list[Move]:
    """A shortest way to win, which has no chord unless that saves a click.

    It chords only `numbers`, if they are given. Raises `WorkLimitError` past `STEP_LIMIT`.
    """
    layout = game.layout
    assert layout is not None
    grid = layout.grid
    units = _find_units(layout, game.opened)
    chords = _list_chords(layout, game.opened, grid.everything if numbers is None else numbers)
    opened, flags, moves = game.opened, game.flags, []
    for chord in _choose_chords(chords, units, opened, flags):
        for kind, squares in (
            (MoveKind.OPEN, 0 if chord.number & opened else chord.opener),
            (MoveKind.FLAG, chord.mines & ~flags),
            (MoveKind.CHORD, chord.number),
        ):
            moves += [Move(kind, square) for square in grid.squares(squares)]
        opened, flags = opened | chord.opens, flags | chord.mines
    return moves + [Move(MoveKind.OPEN, square) for square in grid.squares(units & ~opened)]


def _find_units(layout: Layout, opened: Bits) -> Bits:
    """The squares to open without chords: one blank of each covered opening, and each number beside none."""
    units = Units(layout)
    return (sum(zeros & -zeros for zeros in units.zeros) | units.inland) & ~opened


def _list_chords(layout: Layout, opened: Bits, numbers: Bits) -> list[_Chord]:
    grid, covered, chords = layout.grid, layout.safe_bits & ~opened, []
    for index in generate_indexes(numbers & layout.safe_bits & ~layout.zero_bits & grid.spread(covered)):
        around = grid.spread(number := 1 << index)
        blanks = around & layout.zero_bits
        opens = layout.flood(around & covered, covered)
        chords.append(_Chord(number, blanks & -blanks or number, around & layout.mine_bits, opens))
    return chords


def _choose_chords(chords: list[_Chord], units: Bits, opened: Bits, flags: Bits) -> tuple[_Chord, ...]:
    """The chords of a shortest way, in order. States are taken by their cost so far, as Dijkstra does."""
    budget = Budget(STEP_LIMIT)
    best: tuple[int, int, tuple[int, ...]] = (units.bit_count(), 0, ())
    most_units = max([1, *((chord.opens & units).bit_count() for chord in chords)])
    queue: list[tuple[int, tuple[int, ...], Bits, Bits]] = [(0, (), opened, flags)]
    costs = {(opened, flags): 0}
    while queue:
        cost, way, opened, flags = heappop(queue)
        if cost > costs[opened, flags]:
            continue
        budget.spend(len(chords))
        covered, unflagged = ~opened, ~flags
        for place, chord in enumerate(chords):
            # A chord that uncovers one square does no more than a click on that square.
            if (chord.opens & covered & ~chord.number).bit_count() < 2:
                continue
            spent = cost + bool(chord.number & covered) + (chord.mines & unflagged).bit_count() + 1
            left = (units & covered & ~chord.opens).bit_count()
            state = (opened | chord.opens, flags | chord.mines)
            if spent + left / most_units <= best[0] and spent < costs.get(state, spent + 1):
                costs[state] = spent
                best = min(best, (spent + left, len(way) + 1, (*way, place)))
                heappush(queue, (spent, (*way, place), *state))
    return tuple(chords[place] for place in best[2])
