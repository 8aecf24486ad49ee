"""Relax's tallies are counted afresh. Release 0.2.0 counted a win again if it was deleted and imported."""

import sqlalchemy as sa
from alembic import op

revision = "minewise_011"
down_revision = "minewise_010"


def upgrade() -> None:
    careers = sa.table("careers", sa.column("player_id"), sa.column("mode"), sa.column("career", sa.JSON))
    games = sa.table("games", sa.column("player_id"), sa.column("slot"), sa.column("state", sa.JSON))
    is_flawless = games.c.state["exploded"].as_string() == "0"
    wins = sa.select(games.c.slot, sa.func.count(), sa.func.count().filter(is_flawless))
    wins = wins.where(games.c.slot.startswith("relax/"), games.c.state["status"].as_string() == "won")
    connection, is_relax = op.get_bind(), careers.c.mode == "relax"
    for player in connection.scalars(sa.select(careers.c.player_id).where(is_relax)).all():
        counts = connection.execute(wins.where(games.c.player_id == player).group_by(games.c.slot))
        tallies = {slot: {"cleared": cleared, "flawless": flawless} for slot, cleared, flawless in counts}
        theirs = sa.update(careers).where(is_relax, careers.c.player_id == player)
        connection.execute(theirs.values(career={"tallies": tallies}))
