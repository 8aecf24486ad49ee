"""Perfect play, by trying every order of opens against every layout that is left.

A set of layouts is one integer with a bit for each. Opening a square drops the layouts that have a mine
there and splits the others by the number shown. A set is worth the most of its layouts that one way of
playing can win.
"""

from itertools import combinations
from operator import itemgetter

from minewise.core.grid import Bits, generate_indexes
from minewise.solver.budget import Budget
from minewise.solver.counting.frontier import Frontier
from minewise.solver.counting.region_count import RegionCount
from minewise.solver.counting.regions import split_regions

Layouts = int

_Option = tuple[int, Layouts, list[Layouts]]
"""A square's bit index, the layouts in which it is safe, and those split by the number that it shows."""

_MOST_LAYOUTS = 1000
_MOST_SQUARES = 100
_SEARCH_STEPS = 100_000


def is_endgame(layouts: int, undecided: Bits) -> bool:
    return layouts <= _MOST_LAYOUTS and undecided.bit_count() <= _MOST_SQUARES


class Endgame:
    """Searches a frontier in which no square is certain, or raises `WorkLimitError`.

    `safe` is the covered squares that are proved safe, whose numbers can be had for nothing.
    """

    def __init__(self, frontier: Frontier, safe: Bits = 0) -> None:
        self._budget = Budget(_SEARCH_STEPS)
        layouts = list_layouts(frontier, self._budget)
        self.layouts = len(layouts)
        self._everything = (1 << self.layouts) - 1
        mined = dict.fromkeys(generate_indexes(frontier.undecided), 0)
        for place, layout in enumerate(layouts):
            bit = 1 << place
            for square in layout:
                mined[square] |= bit
        self._options: list[_Option] = []
        for square in generate_indexes(frontier.undecided | safe & frontier.grid.spread(frontier.undecided)):
            survivors = self._everything ^ mined.get(square, 0)
            around = [mined[square + step] for step in frontier.grid.steps if square + step in mined]
            self._options.append((square, survivors, _split_by_number(survivors, around)))
        self._exact: dict[Layouts, int] = {}
        self._ceilings: dict[Layouts, int] = {}
        self.wins = self._search(self._everything, self._options, 0)
        """How many of the layouts perfect play wins."""

    @property
    def best(self) -> int:
        """The safest of the squares that win most, passing over any that teaches nothing."""
        # The search has been this way before, so little is left to do.
        self._budget = Budget(None)
        safest_first = sorted(self._options, key=lambda option: -option[1].bit_count())
        return next(
            square
            for square, _, parts in safest_first
            if (len(parts) > 1 or self.wins == 1)
            and self._search_parts(parts, self._options, self.wins - 1) == self.wins
        )

    def count_wins_after(self, square: int) -> int:
        """The layouts won by perfect play that starts with this square. It may raise `WorkLimitError`."""
        self._budget = Budget(_SEARCH_STEPS)
        parts = next(parts for index, _, parts in self._options if index == square)
        return self._search_parts(parts, self._options, 0)

    def _search(self, layouts: Layouts, options: list[_Option], to_beat: int) -> int:
        """The set's worth if that is over `to_beat`. If not, a ceiling on it of at most `to_beat`."""
        if not layouts & layouts - 1:
            return 1
        if layouts in self._exact:
            return self._exact[layouts]
        if self._ceilings.get(layouts, to_beat + 1) <= to_beat:
            return self._ceilings[layouts]
        self._budget.spend(len(options))
        guesses = []
        for option in options:
            survivors = layouts & option[1]
            if not survivors:
                continue
            for part in option[2]:
                if shown := part & survivors:
                    break
            # A square with only one possible number teaches nothing, so it can always wait.
            if shown == survivors:
                continue
            if survivors == layouts:
                wins = self._search_parts([part & layouts for part in option[2]], options, to_beat)
                break
            guesses.append((survivors.bit_count(), option))
        else:
            wins = self._search_guesses(layouts, guesses, to_beat)
        (self._exact if wins > to_beat else self._ceilings)[layouts] = wins
        return wins

    def _search_guesses(self, layouts: Layouts, guesses: list[tuple[int, _Option]], to_beat: int) -> int:
        guesses.sort(key=itemgetter(0), reverse=True)
        options = [option for _, option in guesses]
        # With nothing to learn, one can still bet on a single layout.
        most = 1
        for survivors, (_, _, parts) in guesses:
            if survivors <= most or survivors <= to_beat:
                return max(most, survivors)
            wins = self._search_parts([part & layouts for part in parts], options, max(most, to_beat))
            most = max(most, wins)
        return most

    def _search_parts(self, parts: list[Layouts], options: list[_Option], to_beat: int) -> int:
        """The sum of `_search` over sets that the player can tell apart."""
        hope = sum(map(int.bit_count, parts))
        for part in parts:
            if hope <= to_beat:
                break
            if part:
                others = hope - part.bit_count()
                hope = others + self._search(part, options, to_beat - others)
        return hope


def _split_by_number(layouts: Layouts, around: list[Layouts]) -> list[Layouts]:
    """The layouts, split by a square's number. `around` has those with a mine on each of its neighbours."""
    parts = [layouts]
    for mined in around:
        parts = [same & ~mined | fewer & mined for same, fewer in zip([*parts, 0], [0, *parts], strict=True)]
    # The largest part is the likeliest to show that a move is no good.
    return sorted(filter(None, parts), key=int.bit_count, reverse=True)


def list_layouts(frontier: Frontier, budget: Budget) -> list[tuple[int, ...]]:
    """The bit indexes of the undecided mines in every layout that fits."""
    interior = list(generate_indexes(frontier.interior))
    boxes = [box for region in split_regions(frontier) for box in region]
    if not boxes:
        return list(combinations(interior, frontier.mines_left))
    counted = RegionCount(frontier.grid, boxes, budget)
    return [
        placement + others
        for inside in range(min(len(interior), frontier.mines_left) + 1)
        if 0 <= frontier.mines_left - inside - counted.fewest < len(counted.counts)
        for placement in counted.list_placements(frontier.mines_left - inside)
        for others in combinations(interior, inside)
    ]
