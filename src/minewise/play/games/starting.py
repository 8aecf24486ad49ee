"""Starting a game, and taking one up again. Either makes the caller's tab its one writer."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from minewise.game.errors import ConflictError, GameWaitingError
from minewise.game.session import Session
from minewise.modes.catalogue import AnyMode
from minewise.play.games import careers, saved
from minewise.play.games.counting import count_games
from minewise.play.games.saved import GameRow, own_game
from minewise.play.limits import check_room
from minewise.play.players.identity import writing
from minewise.store.database import Database, Transaction, now_ms
from minewise.store.outcomes import delete_outcome
from minewise.text.wording import to_text

_TRAVEL_MS = 2000
"""The time that a request may have taken to arrive, which its age leaves out."""


@dataclass(frozen=True)
class Claim:
    """A tab's request to have a game as its player's one game in a slot."""

    game_id: str
    tab: str
    mode: AnyMode
    retry_of: str | None = None
    copy: Session | None = None
    """What a new game begins as, if it is a branch of another."""
    replaces: Collection[str] | None = None
    """The only played games that it may displace. None allows any."""
    age_ms: int = 0
    held_up: bool = False


def preview_game(database: Database, player: str, mode: AnyMode) -> tuple[Session, bool]:
    """What a new game would look like, and whether an unfinished one is waiting in its slot."""
    with database.reading() as transaction:
        waiting = any(map(_is_worth_resuming, saved.find_waiting(transaction, player, mode.slot)))
        career = careers.find_career(transaction, player, mode.name)
    return Session("", mode, mode.begin(career, datetime.now(UTC))), waiting


def preview_for_anyone(mode: AnyMode) -> Session:
    """What a new game would look like to a player with no past, even if it is not open to them yet."""
    return Session("", mode, mode.preview(mode.career_type(), datetime.now(UTC)))


def read_original(database: Database, player: str, original_id: str, copy_id: str) -> Session | None:
    """The game that a branch begins from, with its whole log. None if the branch has been made already."""
    with database.reading() as transaction:
        if saved.find_game(transaction, player, copy_id):
            return None
        row = own_game(transaction, player, original_id)
        return replace(row.game, log=saved.find_log(transaction, row))


def claim_game(transaction: Transaction, player: str, claim: Claim, storage_kb: int | None = None) -> Session:
    """Make this the player's game in its slot, creating it if the id is new. Asking twice changes nothing.

    The game that it displaces is kept, and can be claimed back; that is how a restart is undone. A claim
    that was held up displaces no game that another device has begun since, and is not refused for one that
    it may not replace. Its own is put aside instead.
    """
    claimed_ms, slot = now_ms() - claim.age_ms, claim.mode.slot
    career = careers.find_career(transaction, player, claim.mode.name)
    if (row := saved.find_game(transaction, player, claim.game_id)) is None:
        game = claim.copy or _begin(transaction, player, claim, career)
        row = GameRow(replace(game, writer=None), player, claimed_ms, claimed_ms)
        check_room(transaction, player, storage_kb, row.stored_kb)
    game = row.game
    if game.mode.slot != slot:
        raise ConflictError(f"That game is {to_text(game.mode.title)}, not {to_text(claim.mode.title)}.")
    if game.is_over:
        return game
    waiting = saved.find_waiting(transaction, player, slot)
    if _may_displace(claim, claimed_ms, [other for other in waiting if other.game.board.clicks]):
        for other in waiting:
            if other.number != row.number:
                _displace(transaction, other, claim.age_ms)
        game.hand_over(claim.tab, career)
        if row.number:
            # A restart that is undone abandoned nothing.
            delete_outcome(transaction, row.number)
            saved.update_games(transaction, replace(row, age_ms=claim.age_ms))
    if not row.number:
        saved.add_games(transaction, [row])
    return game


def resume_game(database: Database, player: str, tab: str, mode: AnyMode) -> Session | None:
    """Take over the unfinished game in the mode's slot, if there is one worth going back to."""
    with writing(database, player) as transaction:
        for row in filter(_is_worth_resuming, saved.find_waiting(transaction, player, mode.slot)):
            row.game.hand_over(tab, careers.find_career(transaction, player, mode.name))
            saved.update_games(transaction, row)
            return row.game
    return None


def _is_worth_resuming(row: GameRow) -> bool:
    return row.game.board.clicks > 0 or row.game.retry_of is not None


def _begin(transaction: Transaction, player: str, claim: Claim, career: object) -> Session:
    state = claim.mode.begin(career, datetime.now(UTC) - timedelta(milliseconds=claim.age_ms))
    if claim.retry_of is not None:
        return own_game(transaction, player, claim.retry_of).game.retry(claim.game_id)
    return Session(claim.game_id, claim.mode, state)


def _may_displace(claim: Claim, claimed_ms: int, played: list[GameRow]) -> bool:
    """Whether the claim gets its slot. Raises `GameWaitingError` if it does not, unless it was held up."""
    named = claim.replaces
    if named is not None and any(other.game.id not in (claim.game_id, *named) for other in played):
        if not claim.held_up:
            raise GameWaitingError
        return False
    later = (other for other in played if other.created_ms > claimed_ms + _TRAVEL_MS)
    return not claim.held_up or all(other.game.writer == claim.tab for other in later)


def _displace(transaction: Transaction, row: GameRow, age_ms: int) -> None:
    if row.game.board.clicks:
        row.game.writer, row.age_ms = None, age_ms
        saved.update_games(transaction, row)
        count_games(transaction, [row])
    else:
        saved.delete_game(transaction, row)
