"""The migration that corrects the Relax tallies which drifted under release 0.2.0."""

from alembic.migration import MigrationContext
from alembic.operations import Operations

from minewise.modes.base.mode import Tally
from minewise.modes.relax.rules import RelaxCareer
from minewise.play.games.careers import find_career, save_career
from minewise.play.players.identity import LOCAL_PLAYER, Caller, enrol
from minewise.store.migrations.versions import relax_tallies
from tests.support.api import move
from tests.support.past import INTERMEDIATE, begin, clear

RELAX = INTERMEDIATE | {"mode": "relax"}
DRIFTED = RelaxCareer({"relax/intermediate": Tally(7, 5), "relax/expert": Tally(1, 1)})


def test_each_players_tallies_become_those_of_their_own_wins(server, database):
    with server.client() as client:
        clear(begin(client))
        clear(begin(client, RELAX))
        slipped = begin(client, RELAX)
        slipped.play(move("open", slipped.squares("*")[0], 60))
        clear(slipped)
        begin(client, RELAX)
    enrol(database, guest := Caller("guest"))
    players = (LOCAL_PLAYER, guest.own_player)
    with database.transaction() as transaction:
        for player in players:
            save_career(transaction, player, "relax", DRIFTED)
        with Operations.context(MigrationContext.configure(transaction)):
            relax_tallies.upgrade()
        careers = [find_career(transaction, player, "relax") for player in players]
    assert careers == [RelaxCareer({"relax/intermediate": Tally(2, 1)}), RelaxCareer()]
