"""Saving moves. Many players' batches share one transaction, and so one wait for the disk."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from minewise.core.errors import MinewiseError
from minewise.core.game import GameState, Status, needs_layout
from minewise.core.moves import Move
from minewise.modes.base.deals import DealResult
from minewise.play.errors import ConflictError, LimitError, TakenOverError, UnknownGameError
from minewise.play.games import careers, saved
from minewise.play.games.dealing import deal
from minewise.play.games.delay import NO_DELAY, Delay
from minewise.play.games.jobs import Job, JobResult, JudgeLoss
from minewise.play.games.results import count_game, finish
from minewise.play.games.saved import RUN_LENGTH, SavedGame
from minewise.play.limits import GRACE_KB, MOST_MOVES_IN_A_GAME, check_room
from minewise.play.players.identity import Caller, find_identity
from minewise.reviewing.judging import Cause
from minewise.reviewing.loss import Loss
from minewise.store import devices, games
from minewise.store.database import Database, Transaction
from minewise.store.outcomes import delete_outcome


@dataclass(frozen=True)
class Batch:
    caller: Caller
    game_id: str
    tab: str
    first: int
    """The number of `moves[0]` in the game, from 0."""
    moves: Sequence[Move]
    began_on: date | None = None
    """The player's local date at the first open."""
    job_result: JobResult | None = None
    given: DealResult | None = None
    """What the page dealt, or took from its stock."""
    delay: Delay = NO_DELAY


@dataclass(frozen=True)
class MoveResult:
    game: SavedGame
    job: Job | None = None
    """What stopped the batch part way: run it, and send the batch again with its `job_result`."""
    changed: bool = False


def make_moves(
    database: Database, batches: Sequence[Batch], storage_kb: int | None = None
) -> list[MoveResult | MinewiseError]:
    """Save each batch's new moves, with the state after them. Moves after the end are dropped.

    A refused batch saves nothing, and gets its error in place of a result.
    """
    answers: dict[int, MoveResult | MinewiseError] = {}
    with database.transaction() as transaction:
        owners = devices.lock_owners(transaction, {batch.caller.token_hash for batch in batches})
        while len(answers) < len(batches):
            # One batch of each player at a time, since the next may depend on what it writes.
            group: dict[str, int] = {}
            for place, batch in enumerate(batches):
                if place not in answers:
                    group.setdefault(owners.get(batch.caller.token_hash, ""), place)
            results = _save_group(
                transaction, {player: batches[place] for player, place in group.items()}, storage_kb
            )
            answers |= zip(group.values(), results, strict=True)
    return [answers[place] for place in range(len(batches))]


def _save_group(
    transaction: Transaction, group: dict[str, Batch], storage_kb: int | None
) -> list[MoveResult | MinewiseError]:
    found = saved.find_games(transaction, {(player, batch.game_id) for player, batch in group.items()})
    answers: list[MoveResult | MinewiseError] = []
    for player, batch in group.items():
        try:
            batch.caller.check_player(player or find_identity(transaction, batch.caller).player)
            if (game := found.get((player, batch.game_id))) is None:
                raise UnknownGameError
            answers.append(_take(transaction, game, batch, storage_kb))
        except MinewiseError as refusal:
            answers.append(refusal)
    changed = [answer.game for answer in answers if isinstance(answer, MoveResult) and answer.changed]
    saved.update_games(transaction, *changed)
    for game in changed:
        if game.writer is None:
            # One that was put aside has been counted as abandoned.
            delete_outcome(transaction, game.number)
            count_game(transaction, game)
    return answers


def _take(transaction: Transaction, game: SavedGame, batch: Batch, storage_kb: int | None) -> MoveResult:
    """Bring `game` up to date in memory. Nothing is written until nothing can be refused."""
    new_moves = batch.moves[max(0, game.move_count - batch.first) :]
    playing = game.board.status is Status.PLAYING
    # A game that a later one displaced still gets the moves that were held up, and stays in the history.
    may_write = batch.tab == game.writer or (batch.delay.held_up and game.writer is None)
    # A repeat is answered whoever sends it, since the first answer may have been lost.
    if playing and not may_write and (new_moves or not batch.moves):
        raise TakenOverError
    _check_overlap(transaction, game, batch)
    if not playing or not may_write:
        return MoveResult(game)
    if game.move_count + len(new_moves) > MOST_MOVES_IN_A_GAME:
        raise LimitError(f"A game can have {MOST_MOVES_IN_A_GAME:,} moves at most.")
    if game.move_count % RUN_LENGTH + len(new_moves) >= RUN_LENGTH:
        check_room(transaction, game.player, storage_kb, -GRACE_KB)

    before = (game.move_count, game.deal_rounds, game.board.layout)
    game.age_ms = batch.delay.age_ms
    turn = _BatchPlayer(transaction, game, batch)
    job = turn.play(new_moves)
    turn.keep()
    return MoveResult(game, job, before != (game.move_count, game.deal_rounds, game.board.layout))


def _check_overlap(transaction: Transaction, game: SavedGame, batch: Batch) -> None:
    if batch.first > game.move_count and game.board.status is Status.PLAYING:
        raise ConflictError(f"The next move is number {game.move_count}, not {batch.first}.")
    if batch.first >= game.move_count:
        return
    kept = saved.find_moves(transaction, game, batch.first, len(batch.moves))
    for number, (old, new) in enumerate(zip(kept, batch.moves, strict=False), batch.first):
        if old != new:
            if game.writer not in (None, batch.tab):
                raise TakenOverError
            raise ConflictError(f"A different move is already saved as number {number}.")


class _BatchPlayer:
    """One batch being played on its game."""

    def __init__(self, transaction: Transaction, game: SavedGame, batch: Batch) -> None:
        self._transaction = transaction
        self._game = game
        self._batch = batch
        self._career: Any = None
        self._saved_career: Any = None
        self._cause: Cause | None = None
        self._loss: Loss | None = None

    def play(self, moves: Sequence[Move]) -> Job | None:
        game, job_result, given = self._game, self._batch.job_result, self._batch.given
        start = game.board.rules.start
        if (
            game.board.layout is None
            and start is not None
            and (request := deal(game, start, job_result, given))
        ):
            return request
        for move in moves:
            if (
                move.square
                and needs_layout(game.board, move)
                and (request := deal(game, move.square, job_result, given))
            ):
                return request
            before, after = game.board, game.mode.apply(game.state, move)
            if after.board.lives_left == 0:
                judge_loss = JudgeLoss(before, move, after.board)
                if job_result is None or job_result.job != judge_loss:
                    return judge_loss
                self._cause, self._loss = job_result.cause, job_result.loss
            game.state = after
            game.record([move])
            if before.paused and not game.board.paused:
                self._resume()
            if _milestones(before) != _milestones(game.board):
                self._note_career()
            if game.board.status is not Status.PLAYING:
                break
        return None

    def keep(self) -> None:
        game = self._game
        if self._career != self._saved_career:
            careers.save_career(self._transaction, game.player, game.mode.name, self._career)
        if game.board.status is not Status.PLAYING:
            ladder = game.ladder
            best_ms = games.find_best_times(self._transaction, game.player, ladder).get(ladder)
            finish(game, best_ms, game.mode.story(game.state, self._career), self._cause, self._loss)

    def _note_career(self) -> None:
        game = self._game
        self._career, game.state = game.mode.note(self._find_career(), game.state, self._batch.began_on)

    def _resume(self) -> None:
        self._game.state = self._game.mode.resume(self._game.state, self._find_career())

    def _find_career(self) -> Any:
        game = self._game
        if self._career is None:
            self._career = self._saved_career = careers.find_career(
                self._transaction, game.player, game.mode.name
            )
        return self._career


def _milestones(board: GameState) -> object:
    return board.first_open, board.exploded, board.assisted, board.status
