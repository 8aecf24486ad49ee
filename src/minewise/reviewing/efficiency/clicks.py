"""A game's clicks, each with what it changed and whether that was ever of use."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from minewise.core.game import GameState, RunningGame, Status
from minewise.core.grid import Bits, Square, generate_indexes
from minewise.core.moves import Move, MoveKind

MOST_CLICKS = 20_000
"""How many clicks are compared. The board after each is kept meanwhile."""
PRESSES = (MoveKind.OPEN, MoveKind.CHORD)
_CLICKS = (*PRESSES, MoveKind.FLAG, MoveKind.QUESTION, MoveKind.UNMARK)


class Played(Protocol):
    """A move, or its frame."""

    @property
    def kind(self) -> MoveKind: ...

    @property
    def square(self) -> Square | None: ...


@dataclass(frozen=True, slots=True)
class Click:
    index: int
    """Its place among all the game's moves."""
    kind: MoveKind
    square: Square
    is_wasted: bool
    """Whether it changed nothing."""
    hit_mine: bool


def is_plain_step(before: GameState, move: Move, after: GameState) -> bool:
    """False if the mode changed the board, covered squares again, took flags or ignored the click."""
    if after.layout != before.layout or before.opened & ~after.opened:
        return False
    if after.status is not Status.PLAYING:
        return True
    if move.kind not in _CLICKS or move.square is None:
        return after.flags == before.flags
    return after.clicks > before.clicks and (before.flags ^ after.flags) in (
        0,
        after.rules.grid.bit(move.square),
    )


class ClickLog:
    """The clicks of a game that follows the plain rules. A fatal one cleared nothing, and is left out."""

    def __init__(self, start: GameState, moves: Sequence[Played]) -> None:
        assert start.layout is not None
        self.layout = start.layout
        # The efficient way may begin anywhere, and takes no time.
        self._start = start = replace(start, rules=replace(start.rules, start=None), clock_ms=0)
        self.clicks: list[Click] = []
        self.is_cut_short = False
        self._boards = [(start.opened, start.flags, start.exploded)]
        """Before each click, and after the last."""
        self._last_chords: dict[int, int] = {}
        """For a mine's bit index, the last click that opened squares by trusting its flag."""
        self._play(RunningGame(start), moves)
        grid, left = self.layout.grid, self.layout.safe_bits & ~self.opened_at(-1)
        self.is_whole = not left
        # A chord might yet have trusted these, had the game gone on.
        self._note_trusted(grid.spread(grid.spread(left) & self.layout.safe_bits))

    def opened_at(self, at: int) -> Bits:
        """The open squares after this many clicks."""
        return self._boards[at][0]

    def flags_at(self, at: int) -> Bits:
        return self._boards[at][1]

    def state_at(self, at: int) -> GameState:
        opened, flags, exploded = self._boards[at]
        return replace(self._start, opened=opened, flags=flags, exploded=exploded)

    def keep_trusted(self, flags: Bits, since: int) -> Bits:
        """Those of these flags that a chord trusts, once `since` clicks have been made."""
        return sum(
            1 << index for index in generate_indexes(flags) if self._last_chords.get(index, -1) >= since
        )

    def _play(self, game: RunningGame, moves: Sequence[Played]) -> None:
        grid = self.layout.grid
        for index, move in enumerate(moves):
            if move.kind not in _CLICKS or move.square is None:
                continue
            if len(self.clicks) == MOST_CLICKS:
                self.is_cut_short = True
                return
            before = opened, flags, exploded, _ = game.opened, game.flags, game.exploded, game.questions
            game.apply(move.kind, move.square, 0)
            if game.status is Status.LOST:
                return
            if move.kind is MoveKind.CHORD and game.opened != opened:
                self._note_trusted(grid.spread(grid.bit(move.square)))
            is_wasted = before == (game.opened, game.flags, game.exploded, game.questions)
            self.clicks.append(Click(index, move.kind, move.square, is_wasted, game.exploded != exploded))
            is_won = game.status is Status.WON
            # The flags that a win places took no clicks.
            self._boards.append((game.opened, flags if is_won else game.flags, game.exploded))
            if is_won:
                return

    def _note_trusted(self, around: Bits) -> None:
        self._last_chords |= dict.fromkeys(generate_indexes(around & self.layout.mine_bits), len(self.clicks))
