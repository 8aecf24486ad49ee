"""Where a player stopped to think, and what was there to be found."""

from contextlib import suppress
from dataclasses import dataclass, replace
from heapq import heappop, heappush

from minewise.coach.hints import Hint, Verdict, find_hint, word_hindsight
from minewise.core.game import GameState
from minewise.core.moves import Move
from minewise.core.visible import position_of
from minewise.solver.errors import WorkLimitError
from minewise.text.fields import Text
from minewise.text.messages import say
from minewise.text.wording import Worded, Words
from minewise.training.mistakes import cut_out
from minewise.training.themes import Theme

SHORTEST_MS = 1000
MOST_HESITATIONS = 30
MOST_TOLD = 3
"""How many of the longest a summary tells of. The page's key moments have as many."""


@dataclass(frozen=True)
class Hesitation(Worded):
    """A long time between two moves that changed something."""

    index: int
    """The move that ended it."""
    clock_ms: int
    """When it began."""
    duration_ms: int
    words: Words
    hint: Hint | None
    """The easiest thing on the board. This and its theme are None if the position was too tangled."""
    theme: Theme | None
    title: Text
    """What the theme asks of a player."""


class HesitationFinder:
    """Keeps the longest hesitations among the moves that it is shown. It explains only those, at the end."""

    def __init__(self) -> None:
        self.explained: list[Hesitation] = []
        """The longest first, and of two as long, the earlier."""
        self._longest: list[tuple[int, int, GameState, Move]] = []
        self._active_ms = 0

    def see(self, index: int, before: GameState, move: Move, after: GameState) -> None:
        # A mode may take flags by itself, in a move that has no square.
        if before.status is not after.status or (move.square and has_changed(before, after)):
            duration_ms, self._active_ms = move.clock_ms - self._active_ms, move.clock_ms
            if before.opened and duration_ms >= SHORTEST_MS:
                heappush(self._longest, (duration_ms, -index, before, move))
                if len(self._longest) > MOST_HESITATIONS:
                    heappop(self._longest)

    def explain_next(self) -> bool:
        """Explain one more, which takes the solver. False if none was left."""
        if not self._longest:
            return False
        duration_ms, negated_index, before, move = heappop(self._longest)
        self.explained.insert(0, _explain(-negated_index, duration_ms, before, move))
        return True


def has_changed(before: GameState, after: GameState) -> bool:
    """Whether a move changed any square."""
    names = ("opened", "flags", "questions", "exploded", "scanned", "layout")
    return any(getattr(before, name) != getattr(after, name) for name in names)


def find_missed_theme(game: GameState, hint: Hint | None) -> Theme | None:
    """The theme of a proof, or without one of the easiest move. None if the position is too tangled."""
    with suppress(WorkLimitError):
        return cut_out(position_of(game), hint)[0]
    return None


def _explain(index: int, duration_ms: int, before: GameState, move: Move) -> Hesitation:
    assert before.layout is not None
    # A hint would point out a wrong flag first, however hard that is to see.
    before = replace(before, flags=before.flags & before.layout.mine_bits)
    hint, theme, words = None, None, say("wait.tangled")
    with suppress(WorkLimitError):
        hint = find_hint(position_of(before), move.square)
    if hint and hint.steps[-1].guess:
        theme, words = find_missed_theme(before, None), say("wait.guess")
    elif hint:
        theme, is_mine = find_missed_theme(before, hint), hint.verdict is Verdict.MINE
        words = word_hindsight(before.rules.grid, hint.square, is_mine=is_mine, why=hint.why)
    title = theme.skill if theme else say("wait.unnamed")
    return Hesitation(index, move.clock_ms - duration_ms, duration_ms, words, hint, theme, title)
