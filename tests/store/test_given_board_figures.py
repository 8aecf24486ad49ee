"""The migration that gives the ghost races and challenges of earlier releases their figures."""

from alembic.migration import MigrationContext
from alembic.operations import Operations

from minewise.play.history.table import read_history
from minewise.play.players.identity import LOCAL_PLAYER
from minewise.store import tables
from minewise.store.migrations.versions import given_board_figures
from tests.support.api import move
from tests.support.past import begin, clear

BLIND = {"mode": "practice", "layout": ["*....*"] * 3 + ["......", "......", "*.*..*"]}
STARTED = BLIND | {"start": [2, 0]}


def test_old_games_get_the_figures_that_new_ones_have(server, database):
    with server.client() as client:
        for setup in (BLIND, STARTED):
            clear(begin(client, setup))
            begin(client, setup)
            begin(client, setup).play(move("open", (0, 0), 500))
    history = read_history(database, LOCAL_PLAYER)
    assert [game.bbbv is not None for game in history] == [False, False, False, True, False, True]
    assert 0 < history[-1].solved < history[-1].bbbv
    with database.transaction() as transaction:
        transaction.execute(tables.outcomes.update().values(bbbv=None, solved=None))
        with Operations.context(MigrationContext.configure(transaction)):
            given_board_figures.upgrade()
    assert read_history(database, LOCAL_PLAYER) == history
