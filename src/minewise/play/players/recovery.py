"""Who needs a recovery code, and a code that counts only once the player has said yes to it."""

from minewise.game.errors import ConflictError
from minewise.play.players.codes import RECOVERY_CODE, make_code, read_code, spell
from minewise.play.players.identity import hash_secret, writing
from minewise.store import devices, players, training
from minewise.store.database import Database
from minewise.store.groups.members import find_memberships
from minewise.store.outcomes import Mark

_DRAFT = "draft"
_GAMES_WORTH_KEEPING = 5


def needs_code(database: Database, player: str) -> bool:
    """Whether they have none, and something to lose: a win, a few games, training or a group."""
    with database.reading() as transaction:
        if devices.has_code(transaction, player, RECOVERY_CODE.name):
            return False
        marks = players.find_some_marks(transaction, player, _GAMES_WORTH_KEEPING)
        return (
            len(marks) == _GAMES_WORTH_KEEPING
            or not {Mark.WON, Mark.HELPED}.isdisjoint(marks)
            or bool(find_memberships(transaction, player))
            or training.find_progress(transaction, player) is not None
        )


def draft_code(database: Database, player: str) -> str:
    """A code that lets nobody in yet. The player's recovery code goes on working."""
    code = make_code(RECOVERY_CODE)
    with writing(database, player) as transaction:
        devices.replace_code(transaction, player, _DRAFT, _hash_draft(code), None)
    return spell(code)


def adopt_draft(database: Database, player: str, typed: str) -> None:
    """Make the player's last draft their recovery code."""
    _, code = read_code(typed)
    with writing(database, player) as transaction:
        if devices.find_code_owner(transaction, _hash_draft(code), lasts_ms=0) != player:
            raise ConflictError("That recovery code was not kept, as a newer one has been shown. Try again.")
        devices.delete_code(transaction, player, _DRAFT)
        devices.replace_code(transaction, player, RECOVERY_CODE.name, hash_secret(code), None)


def _hash_draft(code: str) -> str:
    """A hash other than the one that joining looks for."""
    return hash_secret(f"{_DRAFT} {code}")
