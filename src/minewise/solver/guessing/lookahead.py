"""Rates a guess by the chance of surviving both it and the move after it.

For each number that a square could show, the next move's risk is a blend of the two lowest among the squares
that would reveal something new. The score rises a little with the chance of gaining a safe square, and of
preventing a 50/50. Only squares beside numbers and about a dozen others are scored, and any that is under 90%
as safe as the most promising is skipped.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from minewise.core.grid import Bits, generate_indexes
from minewise.solver.budget import Budget
from minewise.solver.counting.frontier import block_at_origin, pack
from minewise.solver.errors import WorkLimitError
from minewise.solver.guessing.fifty_fifties import FiftyFifty
from minewise.solver.guessing.safest import most_informative
from minewise.solver.guessing.what_if import Prospect, Risk, WhatIf

_LOOKAHEAD_STEPS = 60_000
_LEAST_SHARE_OF_SAFETY = 0.9
_INTERIOR_CANDIDATES = 12
_RUNNER_UP_WEIGHT = 0.3
"""The weight of the second best move. A position with two good moves is better than one with one."""
_TWIN_WEIGHT = 0.9
_PROGRESS_WEIGHT = 0.04


class Rating(NamedTuple):
    score: float
    square: int
    progress: float
    """The chance of surviving and then having a safe square."""
    fifty_fifty_bonus: float
    """What the score was multiplied by for the 50/50s that opening it could head off."""
    cleared: Bits
    """The squares that are safe whenever this one is."""


class Lookahead:
    def __init__(self, what_if: WhatIf, fifty_fifties: Iterable[FiftyFifty]) -> None:
        self._what_if = what_if
        self._twins = Counter[int]()
        for swap in fifty_fifties:
            for square in swap.squares + swap.walls:
                self._twins[square] += swap.twins
        self._block = block_at_origin(what_if.grid.stride)
        self._clue_squares = {
            number: pack(squares) for number, (_, squares) in what_if.frontier.clues.items()
        }

    def find_best(self) -> Rating | None:
        """The best of the squares rated before the steps ran out, or None if none teaches anything."""
        self._what_if.budget = Budget(_LOOKAHEAD_STEPS)
        tally = self._what_if.tally
        best = None
        least = 0.0
        with suppress(WorkLimitError):
            for square in self._list_candidates():
                if self._ceiling(square) < least:
                    break
                if rating := self._rate(square, best.score if best else 0.0):
                    best = rating
                    least = least or _LEAST_SHARE_OF_SAFETY * self._ceiling(square)
            # A safer square that the best would clear anyway costs nothing to open first.
            for square in sorted(generate_indexes(best.cleared if best else 0), key=tally):
                if best and tally(square) < tally(best.square) and (safer := self._rate(square, 0.0)):
                    return safer._replace(score=best.score)
        return best

    def rate(self, square: int) -> Rating | None:
        """The square's rating, or None if it has one possible number. It may raise `WorkLimitError`."""
        self._what_if.budget = Budget(_LOOKAHEAD_STEPS)
        return self._rate(square, 0.0)

    def _rate(self, square: int, to_beat: float) -> Rating | None:
        """Start from the best case, and give up once the prospects so far leave no more than `to_beat`."""
        what_if = self._what_if
        safety = 1 - what_if.risk(square)
        hope = safety * (1 + _PROGRESS_WEIGHT)
        bonus = self._bonus(square)
        if hope * bonus <= to_beat or self._teaches_nothing(square, what_if.frontier.undecided, {}):
            return None
        progress = 0.0
        cleared = what_if.frontier.undecided
        numbers = 0
        for prospect in what_if.generate_prospects(square):
            numbers += 1
            safe, (lowest, second) = self._foresee(square, prospect)
            cleared &= safe
            hope -= prospect.chance * (lowest + _RUNNER_UP_WEIGHT * (second - lowest))
            if lowest:
                hope -= prospect.chance * _PROGRESS_WEIGHT
            else:
                progress += prospect.chance
            if hope * bonus <= to_beat:
                return None
        return Rating(hope * bonus, square, progress, bonus, cleared) if numbers > 1 else None

    def _bonus(self, square: int) -> float:
        """The factor for heading off 50/50s. A mine in one of two twins loses a game already half lost."""
        tally = self._what_if.tally(square)
        survivors = self._what_if.layouts - tally
        return 1 + _TWIN_WEIGHT * (min(self._twins[square], tally, survivors) / survivors)

    def _ceiling(self, square: int) -> float:
        return (1 - self._what_if.risk(square)) * self._bonus(square)

    def _list_candidates(self) -> list[int]:
        """The squares to rate, the most promising first. A few of the interior's stand for all of it."""
        what_if = self._what_if
        grid, interior, undecided = what_if.grid, what_if.interior, what_if.frontier.undecided
        squares = set(what_if.tallies).union(self._twins)
        near = interior & grid.spread(undecided ^ interior)
        sample = near | most_informative(grid, interior ^ near, undecided)
        kinds: dict[tuple[int, Bits], int] = {}
        for square in generate_indexes(sample):
            around = self._around(square)
            kinds.setdefault(((around & interior).bit_count(), around & (undecided ^ interior)), square)
        squares.update(kinds[kind] for kind in sorted(kinds)[:_INTERIOR_CANDIDATES])
        return sorted(squares, key=lambda square: (-self._ceiling(square), square))

    def _foresee(self, opened: int, prospect: Prospect) -> tuple[Bits, list[float]]:
        """The squares that the prospect proves safe, and the two lowest risks that are worth taking next."""
        risks = sorted(prospect.risks, key=itemgetter(0))
        safe = mines = 0
        for risk, squares in risks:
            if risk == 0:
                safe |= pack(squares)
            elif risk == 1:
                mines |= pack(squares)
        uncertain = self._what_if.frontier.undecided & ~(safe | mines | 1 << opened)
        lowest = list(islice(self._generate_useful_risks(risks, uncertain, opened), 2))
        if prospect.interior_risk < 1:
            lowest += [prospect.interior_risk] * min(2, prospect.interior.bit_count())
        lowest.sort()
        return safe, (lowest * 2)[:2] or [0.0, 0.0]

    def _generate_useful_risks(self, risks: list[Risk], uncertain: Bits, opened: int) -> Iterator[float]:
        new_clue = {opened: self._around(opened)}
        for risk, squares in risks:
            if risk < 1:
                for square in squares:
                    if not self._teaches_nothing(square, uncertain, new_clue):
                        yield risk

    def _teaches_nothing(self, square: int, uncertain: Bits, new_clue: dict[int, Bits]) -> bool:
        """A quick test for a square whose number is known already. It misses some."""
        around = self._around(square) & uncertain
        if around in (0, 1 << square, uncertain):
            return True
        for step in self._what_if.grid.steps:
            squares = self._clue_squares.get(square + step) or new_clue.get(square + step)
            if squares and squares & uncertain == around:
                return True
        return False

    def _around(self, square: int) -> Bits:
        """The square's 3x3 block, some of which may be off the board."""
        return self._block << square >> self._what_if.grid.stride + 1
