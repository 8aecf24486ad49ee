"""How many guesses the Fair rules forgave in each game."""

import sqlalchemy as sa
from alembic import op

revision = "minewise_013"
down_revision = "minewise_012"


def upgrade() -> None:
    op.add_column("outcomes", sa.Column("forgiven", sa.Integer, nullable=False, server_default="0"))
    some = sa.text("forgiven > 0")
    op.create_index(
        "outcomes_with_forgiven",
        "outcomes",
        ["player_id", "category", "forgiven"],
        sqlite_where=some,
        postgresql_where=some,
    )
