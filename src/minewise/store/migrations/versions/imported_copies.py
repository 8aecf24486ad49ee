"""Folds together the copies of an imported game that merges made, and keeps every link to any of them.

A merge took an imported game with another date for another game, and gave it a new id. Each game now gets
back the id that its file gives it.
"""

from collections import defaultdict
from hashlib import sha256
from struct import iter_unpack
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "minewise_009"
down_revision = "minewise_008"

_AT_ONCE = 500
_OPEN, _MOVES_IN_A_KB, _SQUARES_IN_A_KB = 0, 128, 256


def _table(name: str, columns: str, *json_columns: str) -> sa.TableClause:
    typed = (sa.column(column, sa.JSON) for column in json_columns)
    return sa.table(name, *map(sa.column, columns.split()), *typed)


_games = _table(
    "games", "number player_id id slot move_count latest_moves created_ms updated_ms", "rules", "state"
)
_moves = _table("moves", "game first packed")
_outcomes = _table("outcomes", "game game_id studied")
_paths = _table("pointer_paths", "game kb")
_mistakes = _table("mistakes", "player_id id game_id theme cutting tries")
_players = _table("players", "id stored_kb")
_shares = _table("shares", "game token")
_aliases = _table("game_aliases", "player_id id game")


def upgrade() -> None:
    op.create_table(
        "game_aliases",
        sa.Column("player_id", sa.String(32), primary_key=True),
        sa.Column("id", sa.String(32), primary_key=True),
        _game(),
        sa.Index("game_aliases_by_game", "game"),
    )
    _key_shares_by_token()
    connection, is_imported = op.get_bind(), _games.c.slot.like("imported/%")
    for player in connection.scalars(sa.select(_games.c.player_id).where(is_imported).distinct()).all():
        theirs = sa.select(_games.c.number).where(_games.c.player_id == player, is_imported)
        numbers = connection.scalars(theirs.order_by(_games.c.number)).all()
        copies: dict[str, dict[str, int]] = defaultdict(dict)
        for start in range(0, len(numbers), _AT_ONCE):
            for game, true_id in _identify_all(connection, list(numbers[start : start + _AT_ONCE])):
                copies[true_id][game.id] = game.number
        for true_id, numbers_by_id in copies.items():
            if numbers_by_id.keys() != {true_id}:
                _fold(connection, player, true_id, numbers_by_id)


def _game() -> sa.Column[int]:
    number = sa.BigInteger().with_variant(sa.Integer, "sqlite")
    return sa.Column("game", number, sa.ForeignKey("games.number", ondelete="CASCADE"), nullable=False)


def _key_shares_by_token() -> None:
    """So that a game can keep the links of its copies."""
    op.execute("CREATE TABLE old_shares AS SELECT game, token FROM shares")
    op.drop_table("shares")
    op.create_table(
        "shares",
        _game(),
        sa.Column("token", sa.String(32), primary_key=True),
        sa.Index("shares_by_game", "game"),
    )
    op.execute("INSERT INTO shares (game, token) SELECT game, token FROM old_shares")
    op.drop_table("old_shares")


def _identify_all(connection: sa.Connection, numbers: list[int]) -> list[tuple[Any, str]]:
    runs: dict[int, list[bytes]] = defaultdict(list)
    in_order = sa.select(_moves.c.game, _moves.c.packed).order_by(_moves.c.game, _moves.c.first)
    for number, packed in connection.execute(in_order.where(_moves.c.game.in_(numbers))):
        runs[number].append(packed)
    games = connection.execute(sa.select(_games).where(_games.c.number.in_(numbers)).order_by("number"))
    return [(game, _identify(game, b"".join([*runs[game.number], game.latest_moves]))) for game in games]


def _identify(game: Any, packed_moves: bytes) -> str:
    width, height, state = game.rules["width"], game.rules["height"], game.state
    stride = width + 1
    signs = f"{int(state['layout'], 16):0{stride * height}b}"[::-1].translate(str.maketrans("01", ".*"))
    rows = [signs[y * stride : y * stride + width] for y in range(height)]
    time_ms = game.updated_ms - game.created_ms if state["status"] == "playing" else state["clock_ms"]
    opens = [((x, y), ms) for kind, x, y, ms in iter_unpack("<BBBI", packed_moves) if kind == _OPEN and ms]
    return sha256(repr((rows, int(state["opened"], 16), time_ms, opens)).encode()).hexdigest()[:32]


def _fold(connection: sa.Connection, player: str, true_id: str, numbers_by_id: dict[str, int]) -> None:
    """The original is kept, or the earliest copy if that has been deleted."""
    kept_id = true_id if true_id in numbers_by_id else next(iter(numbers_by_id))
    kept = numbers_by_id[kept_id]
    for number in numbers_by_id.values():
        if number != kept:
            _absorb(connection, player, kept, number)
    # Only an export that was edited can have given the id to another game.
    holder = sa.select(_games.c.number).where(_games.c.player_id == player, _games.c.id == true_id)
    if connection.scalar(holder) is None:
        kept_id = true_id
        connection.execute(sa.update(_games).where(_games.c.number == kept).values(id=kept_id))
        connection.execute(sa.update(_outcomes).where(_outcomes.c.game == kept).values(game_id=kept_id))
    for former_id in numbers_by_id.keys() - {kept_id}:
        connection.execute(sa.insert(_aliases).values(player_id=player, id=former_id, game=kept))
    _fold_mistakes(connection, player, list(numbers_by_id), kept_id)


def _absorb(connection: sa.Connection, player: str, kept: int, copy: int) -> None:
    connection.execute(sa.update(_shares).where(_shares.c.game == copy).values(game=kept))
    if connection.scalar(sa.select(_outcomes.c.studied).where(_outcomes.c.game == copy)):
        connection.execute(sa.update(_outcomes).where(_outcomes.c.game == kept).values(studied=True))
    if connection.scalar(sa.select(_paths.c.kb).where(_paths.c.game == kept)) is None:
        connection.execute(sa.update(_paths).where(_paths.c.game == copy).values(game=kept))
    is_copy = _games.c.number == copy
    rules, moves = connection.execute(sa.select(_games.c.rules, _games.c.move_count).where(is_copy)).one()
    freed_kb = 2 + rules["width"] * rules["height"] // _SQUARES_IN_A_KB + moves // _MOVES_IN_A_KB
    freed_kb += connection.scalar(sa.select(_paths.c.kb).where(_paths.c.game == copy)) or 0
    connection.execute(sa.delete(_games).where(is_copy))
    freeing = sa.update(_players).values(stored_kb=_players.c.stored_kb - freed_kb)
    connection.execute(freeing.where(_players.c.id == player))


def _fold_mistakes(connection: sa.Connection, player: str, game_ids: list[str], kept_id: str) -> None:
    """Of two on one position, the more practised is kept."""
    theirs = (_mistakes.c.player_id == player, _mistakes.c.game_id.in_(game_ids))
    query = sa.select(_mistakes.c.id, _mistakes.c.theme, sa.cast(_mistakes.c.cutting, sa.Text)).where(*theirs)
    found = connection.execute(query.order_by(_mistakes.c.tries, _mistakes.c.id))
    if kept := {(theme, cutting): mistake_id for mistake_id, theme, cutting in found}:
        connection.execute(sa.delete(_mistakes).where(*theirs, _mistakes.c.id.not_in(kept.values())))
        connection.execute(sa.update(_mistakes).where(*theirs).values(game_id=kept_id))
