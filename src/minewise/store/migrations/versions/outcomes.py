"""A row for each finished or abandoned game, for statistics."""

import sqlalchemy as sa
from alembic import op

revision = "minewise_2"
down_revision = "minewise_1"


def upgrade() -> None:
    op.create_table(
        "outcomes",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column(
            "game_id",
            sa.String(32),
            sa.ForeignKey("games.id", ondelete="CASCADE"),
            nullable=False,
            unique=True,
        ),
        sa.Column("player_id", sa.String(32), nullable=False),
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
    op.create_index("outcomes_by_category", "outcomes", ["player_id", "category", "number"])
