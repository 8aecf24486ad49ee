from contextlib import closing

import pytest

from minewise.core.game import GameState, Rules
from minewise.core.layout import Layout
from minewise.core.moves import Move, MoveKind
from minewise.play.errors import LimitError
from minewise.play.games.moving import Batch
from minewise.play.groups import membership, race_moves, races, views
from minewise.play.groups.race_rules import RaceKind, apply_timed
from minewise.play.players.identity import LOCAL_CALLER, LOCAL_PLAYER, enrol
from minewise.store.database import Database

LAYOUT = Layout.from_rows([".*."])


@pytest.mark.parametrize(
    ("claimed", "elapsed", "timed"),
    [
        (19_600, 20_000, 19_600),
        (19_499, 20_000, 19_500),
        (0, 20_000, 19_500),
        (0, 2000, 1800),
        (9000, 2000, 2000),
        (50, -9, 0),
    ],
)
def test_a_racers_clock_is_believed_only_within_the_allowance(claimed, elapsed, timed):
    board = GameState(Rules(LAYOUT.grid, 1, lives=None), LAYOUT)
    board = apply_timed(board, Move(MoveKind.OPEN, (0, 0), 0), elapsed)
    assert board.clock_ms == 0
    assert apply_timed(board, Move(MoveKind.OPEN, (2, 0), claimed), elapsed).clock_ms == timed


@pytest.mark.parametrize("backend", ["sqlite"])
def test_races_and_their_moves_have_limits(location, monkeypatch):
    monkeypatch.setattr(races, "MOST_OPEN_RACES", 1)
    monkeypatch.setattr(races, "RACES_KEPT", 2)
    with closing(Database(location)) as database:
        enrol(database, LOCAL_CALLER)
        group = membership.create_group(database, LOCAL_PLAYER, "Club", "A")
        mine, terms = (
            (database, LOCAL_PLAYER, group),
            (RaceKind.OPEN, "beginner", races.deal_board("beginner"), None),
        )
        for _ in range(3):
            race = races.create_race(*mine, *terms)
            races.start_attempt(*mine, race, "tab")
            races.end_race(*mine, race)
        race = races.create_race(*mine, *terms)
        assert len(views.list_races(*mine, 1).past) == 2
        with pytest.raises(LimitError, match="End one first"):
            races.create_race(*mine, *terms)
        races.start_attempt(*mine, race, "tab")
        batch = Batch(LOCAL_CALLER, race, "tab", 0, [Move(MoveKind.FLAG, (0, 0))] * 5001)
        [refused] = race_moves.make_race_moves(database, [race_moves.RaceBatch(group, batch)])
        assert "5,000 moves" in str(refused)
