"""A game in play: its mode, its state, its moves and its result."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from minewise.core.game import GameState, Guessing, RunningGame, Status
from minewise.core.layout import Layout
from minewise.core.moves import Move, MoveFields
from minewise.core.visible import fits_what_is_seen
from minewise.dealer.grade import Grade
from minewise.game.errors import ConflictError
from minewise.game.log import MoveLog, pack_fields
from minewise.game.result import Result, measure_result
from minewise.modes.base.deals import NoGuessRequest
from minewise.modes.base.mode import ModeState
from minewise.modes.base.scene import Story
from minewise.modes.catalogue import AnyMode
from minewise.reviewing.judging import Cause
from minewise.reviewing.loss import Loss
from minewise.text.messages import Message, say


@dataclass
class Session:
    id: str
    mode: AnyMode
    state: ModeState[Any]
    writer: str | None = ""
    """The tab that may move. Empty until one claims the game, and None once it is over or put aside."""
    retry_of: str | None = None
    grade: Grade | None = None
    deal_rounds: int = 0
    """Rounds of the no-guess search that have found nothing so far."""
    log: MoveLog = field(default_factory=MoveLog)
    result: Result | None = None

    @property
    def board(self) -> GameState:
        return self.state.board

    @property
    def is_over(self) -> bool:
        return self.state.board.status is not Status.PLAYING

    @property
    def is_put_aside(self) -> bool:
        return self.writer is None and not self.is_over

    @property
    def ladder(self) -> str:
        """The mode's ladder, or one beside it from the first flag that was placed for the player."""
        return f"{self.mode.ladder}/auto-flag" if self.board.auto_flagged else self.mode.ladder

    @property
    def ranked_ms(self) -> int | None:
        """The winning time, if the game counts for records."""
        return self.board.clock_ms if self.result and not self.result.unranked else None

    def hand_over(self, tab: str, career: Any) -> None:
        """Make `tab` the one writer, and catch up with what the player has done meanwhile."""
        self.writer, self.deal_rounds = tab, 0
        self.state = self.mode.resume(self.state, career)

    def finish(
        self,
        best_ms: int | None = None,
        story: Story | None = None,
        cause: Cause | None = None,
        loss: Loss | None = None,
    ) -> None:
        """Work out the result, and free the game's slot. `best_ms` is the record before it."""
        self.writer = None
        self.result = measure_result(self.board, self._why_unranked(), best_ms, story, cause, loss)

    def replay(self, moves: Sequence[MoveFields]) -> None:
        """Make these the game's record, played from its deal. None may follow its end."""
        mode, state = self.mode, self.mode.rewind(self.state)
        # Under the plain rules, no state is built but the last.
        running, playing = RunningGame(state.board), Status.PLAYING
        for kind, square, clock_ms in moves:
            if (running.status if mode.has_plain_rules else state.board.status) is not playing:
                raise ConflictError("The game has moves after its end.")
            if mode.has_plain_rules:
                running.apply(kind, square, clock_ms)
            else:
                state = mode.apply(state, Move(kind, square, clock_ms))
        self.state = ModeState(running.to_state(), state.extra) if mode.has_plain_rules else state
        self.log = MoveLog.of(pack_fields(moves))

    def retry(self, game_id: str) -> "Session":
        """A new game on this finished one's board."""
        mode, board = self.mode, self.board
        if not self.is_over or not mode.is_standard:
            raise ConflictError("Only a finished Classic game can be retried.")
        # A no-guess board keeps its promise only from the square that it was dealt for.
        request = board.first_open and mode.request_deal(self.state, board.first_open)
        is_no_guess = isinstance(request, NoGuessRequest)
        rules = replace(board.rules, start=board.first_open) if is_no_guess else board.rules
        state = replace(self.state, board=GameState(rules, board.layout))
        # A Strict loss may have moved the mines, and the grade was of the layout that was dealt.
        may_have_moved = rules.guessing is Guessing.STRICT and board.status is Status.LOST
        return Session(game_id, mode, state, retry_of=self.id, grade=None if may_have_moved else self.grade)

    def branch(self, game_id: str, move_count: int, layout: Layout | None = None) -> "Session":
        """A copy of this game after so many moves. It replays them, so the log must be whole.

        `layout` is where the mines lay then, if the rules may have moved them since.
        """
        if not self.mode.works_offline or self.board.layout is None or move_count > self.log.count:
            raise ConflictError("That game cannot be played on in two ways from there.")
        copy = Session(game_id, self.mode, self.state, retry_of=self.retry_of, grade=self.grade)
        copy.replay([(move.kind, move.square, move.clock_ms) for move in self.log.read(0, move_count)])
        if copy.is_over:
            raise ConflictError("That game was already over.")
        board = replace(copy.board, forgiven=copy.board.forgiven & copy.board.opened)
        if layout and board.rules.guessing is not Guessing.CHANCE:
            if not fits_what_is_seen(board, layout):
                raise ConflictError("That layout does not fit the game.")
            board = replace(board, layout=layout)
        copy.state = replace(copy.state, board=board)
        return copy

    def _why_unranked(self) -> Message | None:
        if self.board.status is not Status.WON:
            return say("unranked.loss")
        if self.retry_of is not None:
            return say("unranked.retry")
        if self.board.assisted:
            return say("unranked.assisted")
        return self.mode.why_unranked(self.state)
