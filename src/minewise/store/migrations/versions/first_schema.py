"""The install, its players and their devices, and every game."""

from uuid import uuid4

import sqlalchemy as sa
from alembic import op

revision = "minewise_001"
down_revision = None

_GAME_NUMBER = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    installs = op.create_table(
        "installs",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("last_port", sa.Integer),
    )
    op.bulk_insert(installs, [{"id": uuid4().hex}])
    op.create_table(
        "allowances",
        sa.Column("key", sa.String(64), primary_key=True),
        sa.Column("whole_ms", sa.BigInteger, nullable=False),
    )
    _create_players()
    _create_games()


def _owner(*, primary_key: bool = False) -> sa.Column[str]:
    key = sa.ForeignKey("players.id", ondelete="CASCADE")
    return sa.Column("player_id", sa.String(32), key, nullable=False, primary_key=primary_key)


def _game() -> sa.Column[int]:
    return sa.Column(
        "game", _GAME_NUMBER, sa.ForeignKey("games.number", ondelete="CASCADE"), primary_key=True
    )


def _create_players() -> None:
    op.create_table(
        "players",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("settings", sa.JSON, nullable=False),
        sa.Column("stored_kb", sa.Integer, nullable=False),
        sa.Column("created_ms", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "devices",
        sa.Column("token_hash", sa.String(64), primary_key=True),
        _owner(),
        sa.Column("seen_ms", sa.BigInteger, nullable=False),
    )
    op.create_index("devices_by_player", "devices", ["player_id"])
    op.create_table(
        "codes",
        _owner(primary_key=True),
        sa.Column("kind", sa.String(16), primary_key=True),
        sa.Column("code_hash", sa.String(64), nullable=False),
        sa.Column("expires_ms", sa.BigInteger),
    )
    op.create_index("codes_by_hash", "codes", ["code_hash"], unique=True)
    op.create_table(
        "careers",
        _owner(primary_key=True),
        sa.Column("mode", sa.String(16), primary_key=True),
        sa.Column("career", sa.JSON, nullable=False),
    )


def _create_games() -> None:
    op.create_table(
        "games",
        sa.Column("number", _GAME_NUMBER, primary_key=True),
        _owner(),
        sa.Column("id", sa.String(32), nullable=False),
        sa.Column("slot", sa.String(64), nullable=False),
        sa.Column("ladder", sa.String(64), nullable=False),
        sa.Column("setup", sa.JSON, nullable=False),
        sa.Column("retry_of", sa.String(32)),
        sa.Column("rules", sa.JSON, nullable=False),
        sa.Column("state", sa.JSON, nullable=False),
        sa.Column("extra", sa.JSON, nullable=False),
        sa.Column("grade", sa.String(16)),
        sa.Column("deal_rounds", sa.Integer, nullable=False),
        sa.Column("move_count", sa.Integer, nullable=False),
        sa.Column("latest_moves", sa.LargeBinary, nullable=False),
        sa.Column("writer", sa.String(32)),
        sa.Column("result", sa.JSON),
        sa.Column("ranked_ms", sa.BigInteger),
        sa.Column("created_ms", sa.BigInteger, nullable=False),
        sa.Column("updated_ms", sa.BigInteger, nullable=False),
    )
    op.create_index("games_by_id", "games", ["player_id", "id"], unique=True)
    op.create_index("games_by_time", "games", ["player_id", "ladder", "ranked_ms"])
    waiting = sa.text("writer IS NOT NULL")
    op.create_index(
        "games_waiting",
        "games",
        ["player_id", "slot"],
        unique=True,
        sqlite_where=waiting,
        postgresql_where=waiting,
    )
    op.create_table(
        "moves",
        _game(),
        sa.Column("first", sa.Integer, primary_key=True),
        sa.Column("packed", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "outcomes",
        _game(),
        sa.Column("player_id", sa.String(32), nullable=False),
        sa.Column("game_id", sa.String(32), nullable=False),
        sa.Column("category", sa.String(64), nullable=False),
        sa.Column("category_title", sa.String(64), nullable=False),
        sa.Column("title", sa.String(64), nullable=False),
        sa.Column("ended_ms", sa.BigInteger, nullable=False),
        sa.Column("outcome", sa.String(16), nullable=False),
        sa.Column("cause", sa.String(16)),
        sa.Column("clock_ms", sa.BigInteger, nullable=False),
        sa.Column("bbbv", sa.Integer),
        sa.Column("clicks", sa.Integer, nullable=False),
        sa.Column("no_flags", sa.Boolean, nullable=False),
        sa.Column("assisted", sa.Boolean, nullable=False),
        sa.Column("ranked_ms", sa.BigInteger),
        sa.Column("pace", sa.Float),
    )
    op.create_index("outcomes_by_category", "outcomes", ["player_id", "category", "ended_ms", "game"])
