"""What lets a group's tables skip its members' histories, and what a group remembers of those who leave."""

from datetime import date, timedelta

import sqlalchemy as sa
from alembic import op

revision = "minewise_008"
down_revision = "minewise_007"


def _key(name: str, table: str) -> sa.Column[str]:
    return sa.Column(name, sa.String(32), sa.ForeignKey(f"{table}.id", ondelete="CASCADE"), primary_key=True)


def upgrade() -> None:
    _add_cleared_dailies()
    _add_ratings()
    is_daily = sa.text("slot LIKE 'daily/%'")
    op.create_index(
        "games_of_dailies", "games", ["player_id", "slot"], sqlite_where=is_daily, postgresql_where=is_daily
    )
    op.create_index("races_by_closing", "races", ["group_id", "closes_ms"])
    op.create_table(
        "former_members",
        _key("group_id", "groups"),
        _key("player_id", "players"),
        sa.Column("id", sa.String(32), nullable=False),
        sa.Column("hides_figures", sa.Boolean, nullable=False),
        sa.Index("former_members_by_player", "player_id"),
    )
    # These links stopped working when their players left, and must not work again if they come back.
    op.execute(
        """UPDATE entries SET share = NULL WHERE share IS NOT NULL AND NOT EXISTS (
            SELECT 1 FROM races JOIN members ON members.group_id = races.group_id
            WHERE races.id = entries.race_id AND members.player_id = entries.player_id)"""
    )


def _add_cleared_dailies() -> None:
    cleared = op.create_table(
        "cleared_dailies",
        _key("player_id", "players"),
        sa.Column("day", sa.Date, primary_key=True),
        sa.Column("streak", sa.Integer, nullable=False),
    )
    careers = sa.table("careers", sa.column("player_id"), sa.column("mode"), sa.column("career", sa.JSON))
    connection, is_daily = op.get_bind(), careers.c.mode == "daily"
    # One at a time, since a career can be large.
    for player in connection.scalars(sa.select(careers.c.player_id).where(is_daily)).all():
        career = connection.execute(
            sa.select(careers.c.career).where(is_daily, careers.c.player_id == player)
        )
        streaks: dict[date, int] = {}
        for name, day in sorted(career.scalar_one().get("days", {}).items()):
            when = date.fromisoformat(name)
            if day.get("on_the_day"):
                streaks[when] = streaks.get(when - timedelta(1), 0) + 1
            elif day.get("cleared"):
                streaks[when] = 0
        if rows := [{"player_id": player, "day": day, "streak": run} for day, run in streaks.items()]:
            connection.execute(sa.insert(cleared), rows)


def _add_ratings() -> None:
    op.add_column("training", sa.Column("rating", sa.Integer))
    training = sa.table(
        "training", sa.column("player_id"), sa.column("progress", sa.JSON), sa.column("rating")
    )
    connection = op.get_bind()
    for player, overall in connection.execute(
        sa.select(training.c.player_id, training.c.progress["overall"])
    ).all():
        if overall and overall.get("puzzles"):
            theirs = sa.update(training).where(training.c.player_id == player)
            connection.execute(theirs.values(rating=round(overall["rating"])))
