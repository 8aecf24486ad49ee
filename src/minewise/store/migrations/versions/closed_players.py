"""What lets a deletion or a join outlast a kill, and a second `minewise play` find the first."""

import sqlalchemy as sa
from alembic import op

revision = "minewise_007"
down_revision = "minewise_006"


def upgrade() -> None:
    op.add_column("installs", sa.Column("running_port", sa.Integer))
    op.add_column("players", sa.Column("is_closed", sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_table(
        "joins",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("source", sa.String(32), sa.ForeignKey("players.id", ondelete="CASCADE"), nullable=False),
        sa.Column("target", sa.String(32), sa.ForeignKey("players.id", ondelete="CASCADE"), nullable=False),
        sa.Column("ends_source", sa.Boolean, nullable=False),
    )
