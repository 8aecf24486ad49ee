"""Queries on the install and its players."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import delete, insert, select, update

from minewise.modes.catalogue import MODES
from minewise.store.database import Transaction
from minewise.store.encoding import Json, decode_record, encode_record
from minewise.store.tables import careers, installs, players


@dataclass(frozen=True)
class Install:
    id: str
    last_port: int | None


def find_install(transaction: Transaction) -> Install:
    row = transaction.execute(select(installs)).one()
    return Install(row.id, row.last_port)


def save_port(transaction: Transaction, port: int) -> None:
    transaction.execute(update(installs).values(last_port=port))


def find_settings(transaction: Transaction, player: str) -> Json | None:
    """The settings that the player has changed, or None if there is no such player."""
    query = select(players.c.settings).where(players.c.id == player).with_for_update()
    settings: Json | None = transaction.execute(query).scalar()
    return settings


def add_player(transaction: Transaction, player: str) -> None:
    transaction.execute(insert(players).values(id=player, settings={}))


def save_settings(transaction: Transaction, player: str, settings: Json) -> None:
    transaction.execute(update(players).where(players.c.id == player).values(settings=settings))


def find_career(transaction: Transaction, player: str, mode: str) -> Any:
    """What a mode remembers of the player, as that mode's own type."""
    query = select(careers.c.career).where(careers.c.player_id == player, careers.c.mode == mode)
    return decode_record(MODES[mode].career_type, transaction.execute(query).scalar() or {})


def save_career(transaction: Transaction, player: str, mode: str, career: object) -> None:
    transaction.execute(delete(careers).where(careers.c.player_id == player, careers.c.mode == mode))
    transaction.execute(insert(careers).values(player_id=player, mode=mode, career=encode_record(career)))
