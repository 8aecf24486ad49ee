"""The install, its players, their careers, their games and the moves."""

from uuid import uuid4

import sqlalchemy as sa
from alembic import op

revision = "minewise_1"
down_revision = None


def upgrade() -> None:
    installs = op.create_table(
        "installs",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("last_port", sa.Integer),
    )
    op.bulk_insert(installs, [{"id": uuid4().hex}])
    op.create_table(
        "players",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("settings", sa.JSON, nullable=False),
    )
    op.create_table(
        "careers",
        sa.Column(
            "player_id", sa.String(32), sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("mode", sa.String(16), primary_key=True),
        sa.Column("career", sa.JSON, nullable=False),
    )
    op.create_table(
        "games",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column(
            "player_id", sa.String(32), sa.ForeignKey("players.id", ondelete="CASCADE"), nullable=False
        ),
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
        sa.Column("writer", sa.String(32)),
        sa.Column("status", sa.String(16), nullable=False),
        sa.Column("result", sa.JSON),
        sa.Column("ranked_ms", sa.BigInteger),
        sa.Column("created_ms", sa.BigInteger, nullable=False),
        sa.Column("updated_ms", sa.BigInteger, nullable=False),
    )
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
        sa.Column("game_id", sa.String(32), sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("kind", sa.String(16), nullable=False),
        sa.Column("x", sa.SmallInteger),
        sa.Column("y", sa.SmallInteger),
        sa.Column("clock_ms", sa.BigInteger, nullable=False),
        sqlite_with_rowid=False,
    )
