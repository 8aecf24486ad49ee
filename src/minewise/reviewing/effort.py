"""What a game's clicks went on, and when each unit of its 3BV was solved. It needs no solver."""

from collections import Counter

from minewise.core.figures import Units
from minewise.core.game import GameState
from minewise.core.grid import Square, generate_indexes
from minewise.core.layout import Layout
from minewise.core.moves import Move, MoveKind
from minewise.reviewing.hesitations import has_changed

_BUTTONS = {MoveKind.OPEN: "left", MoveKind.CHORD: "chord"} | dict.fromkeys(
    (MoveKind.FLAG, MoveKind.QUESTION, MoveKind.UNMARK), "right"
)


class Effort:
    """A tally of the clicks of a game, whose moves it is shown in turn."""

    def __init__(self, start: GameState) -> None:
        assert start.layout is not None
        self.layouts = [start.layout]
        """The layouts so far. A boss has several."""
        self._units = Units(start.layout)
        self._solved_here = self._units.count_solved(start.opened)
        self.bbbv = self._units.total - self._solved_here
        self.progress: list[int] = []
        """The clock at which each unit of 3BV was solved."""
        self.clicks: Counter[str] = Counter()
        self.useful: Counter[str] = Counter()
        """The clicks that changed something. Like all clicks, they are by button: left, right or chord."""
        self.wasted: list[int] = []
        """The clicks that changed nothing, by their place among the moves."""
        self._chordable: dict[tuple[int, Square], list[int]] = {}
        """For a board's number that had all its flags, the opens made beside it."""
        self._index = 0

    def see(self, before: GameState, move: Move, after: GameState) -> None:
        if button := _BUTTONS.get(move.kind):
            self.clicks[button] += 1
            if has_changed(before, after):
                self.useful[button] += 1
                self._note_chords(before, move)
            else:
                self.wasted.append(self._index)
        if after.layout and after.layout != before.layout:
            self._note_solved(self._units.total, after.clock_ms)
            self._begin_board(after.layout)
        if after.opened != before.opened:
            self._note_solved(self._units.count_solved(after.opened), after.clock_ms)
        self._index += 1

    def count_unchorded(self) -> int:
        """The clicks that chords would have saved, where a number had all its flags. No open counts twice."""
        saved = 0
        counted: set[int] = set()
        for opens in sorted(self._chordable.values(), key=len, reverse=True):
            if len(left := set(opens) - counted) > 1:
                counted |= left
                saved += len(left) - 1
        return saved

    def _begin_board(self, layout: Layout) -> None:
        self.layouts.append(layout)
        self._units, self._solved_here = Units(layout), 0
        self.bbbv += self._units.total

    def _note_solved(self, solved: int, clock_ms: int) -> None:
        self.progress += [clock_ms] * (solved - self._solved_here)
        self._solved_here = max(solved, self._solved_here)

    def _note_chords(self, before: GameState, move: Move) -> None:
        if move.kind is not MoveKind.OPEN or not (before.flags and move.square and before.layout):
            return
        grid, mines = before.rules.grid, before.layout.mine_bits
        for index in generate_indexes(grid.spread(grid.bit(move.square)) & before.opened):
            around = grid.spread(1 << index)
            if around & before.flags == around & mines:
                self._chordable.setdefault((len(self.layouts), grid.square(index)), []).append(self._index)
