"""Ghost races and challenges get their 3BV in the history. Their results have always held it."""

import sqlalchemy as sa
from alembic import op

revision = "minewise_010"
down_revision = "minewise_009"


def upgrade() -> None:
    games = sa.table(
        "games",
        sa.column("number"),
        sa.column("slot"),
        sa.column("rules", sa.JSON),
        sa.column("result", sa.JSON),
    )
    outcomes = sa.table("outcomes", *map(sa.column, ("game", "outcome", "bbbv", "solved")))
    has_start = games.c.rules["start"].as_string().is_not(None)
    repeats_a_game = sa.select(games.c.number).where(games.c.slot.startswith("board/"), has_start)

    def read_result(name: str) -> sa.ScalarSelect[int]:
        figure = games.c.result[name].as_integer()
        return sa.select(figure).where(games.c.number == outcomes.c.game).scalar_subquery()

    # Release 0.1.0 did not count what was solved.
    solved = sa.case((outcomes.c.outcome == "won", read_result("3bv")), else_=read_result("3bv_solved"))
    chosen = outcomes.update().where(outcomes.c.game.in_(repeats_a_game))
    op.execute(chosen.values(bbbv=read_result("3bv"), solved=solved))
