"""Streaks that forgive a day, and that the quick Daily keeps too."""

from datetime import date, timedelta

import sqlalchemy as sa
from alembic import op

revision = "minewise_012"
down_revision = "minewise_011"

_DAYS = sa.table(
    "cleared_dailies",
    sa.column("player_id"),
    sa.column("day", sa.Date),
    sa.column("streak"),
    sa.column("is_cleared", sa.Boolean),
    sa.column("is_on_the_day", sa.Boolean),
)


def upgrade() -> None:
    for name in ("is_cleared", "is_on_the_day"):
        op.add_column(_DAYS.name, sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false()))
    connection = op.get_bind()
    connection.execute(sa.update(_DAYS).values(is_cleared=True, is_on_the_day=_DAYS.c.streak > 0))
    for player in connection.scalars(
        sa.select(_DAYS.c.player_id).where(_DAYS.c.streak >= 7).distinct()
    ).all():
        is_theirs = _DAYS.c.player_id == player
        runs = dict(connection.execute(sa.select(_DAYS.c.day, _DAYS.c.streak).where(is_theirs)).all())
        rows = [
            (player, day, streak, day in runs, runs.get(day, 0) > 0) for day, streak in _forgive(runs).items()
        ]
        connection.execute(sa.delete(_DAYS).where(is_theirs))
        connection.execute(sa.insert(_DAYS), [dict(zip(_DAYS.c.keys(), row, strict=True)) for row in rows])


def _forgive(runs: dict[date, int]) -> dict[date, int]:
    """Each day's streak, given how many days in a row had been kept by then."""
    streaks = dict.fromkeys(runs, 0)
    for day, run in sorted(runs.items()):
        if run:
            streaks[day] = streaks.get(day - timedelta(1), 0) + 1
        if run >= 7:
            streaks[day + timedelta(1)] = streaks[day]
    return streaks
