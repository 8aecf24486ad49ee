"""One puzzle for a mistake, however often it was made.

Each time is stored by itself, since it has its own game and its own cost, and goes when that game is deleted.
The times are gathered as they are read, whether play, a merge or an import brought them.
"""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

from minewise.play.training.progress import Mistake
from minewise.training.puzzle import identify_rows


@dataclass(frozen=True)
class Repeats:
    """The times that one mistake was made."""

    times: list[Mistake]

    @property
    def soonest(self) -> Mistake:
        """The time whose schedule holds for all. So a mistake that is made again is due again."""
        return min(self.times, key=lambda one: (not one.is_due, one.due_ms is None, one.due_ms or 0, one.run))

    @property
    def tries(self) -> int:
        return max(one.tries for one in self.times)


def gather_repeats(mistakes: Iterable[Mistake]) -> list[Repeats]:
    """The mistakes by puzzle. Both the puzzles and the times of each keep the order given."""
    found: dict[Hashable, Repeats] = {}
    for mistake in mistakes:
        found.setdefault(identify_puzzle(mistake), Repeats([])).times.append(mistake)
    return list(found.values())


def identify_puzzle(mistake: Mistake) -> Hashable:
    """A key that is the same for a puzzle's turns and mirrors, and for all the stand-ins of a theme."""
    if (cutting := mistake.cutting) is None:
        return mistake.theme
    return identify_rows(cutting.rows), cutting.mines, cutting.asks_for
