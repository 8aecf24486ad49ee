"""Finds the stretches of a game that lost the most clicks.

A stretch is a run of clicks within one small part of the board. Its short way starts from the same position,
opens at least the same squares, and leaves the flags that the player's later chords trust. So it could take
the stretch's place in the game, and the difference in clicks is a real saving.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from heapq import nlargest

from minewise.reviewing.efficiency.clicks import PRESSES, Click, ClickLog
from minewise.reviewing.efficiency.way import Way

MOST_PLACES = 3
LONGEST_SIDE = 7
"""Of the part of the board that a stretch's clicks fall in. Two of them fit side by side on a phone."""
MOST_TRIED = 24
"""How many stretches get a short way. They are those with the most clicks for what they opened."""


@dataclass(frozen=True)
class Area:
    """A rectangle of squares, which includes all four edges."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, clicks: list[Click]) -> "Area":
        xs, ys = zip(*(click.square for click in clicks), strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    def overlaps(self, other: "Area") -> bool:
        is_across = self.left <= other.right and other.left <= self.right
        return is_across and self.top <= other.bottom and other.top <= self.bottom


class Stretch:
    def __init__(self, log: ClickLog, first: int, end: int) -> None:
        """The log's clicks from `first` up to `end`."""
        self.log, self.first, self.end = log, first, end
        self.opened = log.opened_at(end) ^ log.opened_at(first)

    def __len__(self) -> int:
        return self.end - self.first

    @cached_property
    def clicks(self) -> list[Click]:
        return self.log.clicks[self.first : self.end]

    @cached_property
    def area(self) -> Area:
        return Area.around(self.clicks)

    @cached_property
    def tidied(self) -> Way:
        """The player's own way, without the clicks that were of no use."""
        presses = [
            (each.kind, each.square) for each in self.clicks if each.kind in PRESSES and not each.is_wasted
        ]
        return self._leave_flags(Way(self.log.state_at(self.first), presses))

    @cached_property
    def way(self) -> Way:
        """The short way: the player's own tidied, or Human ZiNi's if that is shorter.

        Human ZiNi works outwards from open squares where it can, so a player can learn from it.
        """
        by_zini = self._leave_flags(
            Way.by_zini(self.log.state_at(self.first), self.opened, self.clicks, is_human=True)
        )
        return min(self.tidied, by_zini, key=len)

    @property
    def lost(self) -> int:
        return len(self) - len(self.way)

    def trim(self) -> "Stretch":
        """Without the clicks at either end that have no part in the loss."""
        best = self
        for later, earlier in ((1, 0), (0, 1)):
            while (less := Stretch(self.log, best.first + later, best.end - earlier)).lost >= best.lost:
                best = less
        return best

    def _leave_flags(self, way: Way) -> Way:
        before, after = self.log.flags_at(self.first), self.log.flags_at(self.end)
        way.unflag(before & ~after)
        way.flag(self.log.keep_trusted(after & ~before, self.end))
        return way


def find_costliest(log: ClickLog) -> list[Stretch]:
    """The stretches that lost the most, the worst first. No two share a click or a square."""
    tried = nlargest(MOST_TRIED, _generate_longest(log), key=_estimate_loss)
    chosen: list[Stretch] = []
    for stretch in sorted(tried, key=lambda each: -each.lost):
        if len(chosen) == MOST_PLACES or stretch.lost <= 0:
            break
        # Stretches that share a click share its square.
        if not any(stretch.area.overlaps(other.area) for other in chosen):
            chosen.append(stretch.trim())
    return sorted(chosen, key=lambda each: -each.lost)


def _estimate_loss(stretch: Stretch) -> float:
    layout = stretch.log.layout
    # An efficient click opens about two of the numbers that no blank opens.
    return len(stretch) - (stretch.opened & ~layout.grid.spread(layout.zero_bits)).bit_count() / 2


def _generate_longest(log: ClickLog) -> Iterator[Stretch]:
    """Each stretch that is part of no longer one. A click that hit a mine is in none: it cost more."""
    first = 0
    latest: tuple[dict[int, int], dict[int, int]] = ({}, {})
    """For each column and each row of the stretch so far, how many clicks there were up to its last."""
    for at, click in enumerate(log.clicks):
        begins = at + 1 if click.hit_mine else first
        for lines, line in zip(latest, click.square, strict=True):
            for far in [other for other in lines if abs(other - line) >= LONGEST_SIDE]:
                begins = max(begins, lines.pop(far))
            lines[line] = at + 1
        if begins > first and at > first:
            yield Stretch(log, first, at)
        first = begins
    if first < len(log.clicks):
        yield Stretch(log, first, len(log.clicks))
