from struct import pack

import pytest

from minewise.formats import read_replay
from minewise.formats.pointer_path import pack_sent_path
from minewise.play.games import saved
from minewise.play.history.pointer import save_path
from minewise.play.players.identity import LOCAL_PLAYER
from tests.support.api import Tab, move
from tests.support.seeding import seed_game

PATH = [(0, 2, 3, 4), (300, 0, -20, 40), (600, 1, 2, 83), (700, 2, 3, 85)]
"""From the first open, off the board, and to a click on the mine at (0, 5)."""
SENT = b"".join(pack("<Ihh", 8 * clock_ms + kind, x, y) for clock_ms, kind, x, y in PATH)


def lose(client, database):
    tab = Tab(client, seed_game(database)[0])
    tab.play(move("open", (0, 5), 700))
    return tab.id


def test_the_path_is_kept_counted_and_written_to_files(client, database):
    game_id = lose(client, database)
    before_kb = client.get("player").json()["stored_kb"]
    for _ in range(2):
        assert client.put(f"games/{game_id}/pointer", content=SENT).status_code == 204
    assert client.get("player").json()["stored_kb"] == before_kb + 1
    assert client.get(f"games/{game_id}/review").json()["pointer"] == [n for event in PATH for n in event]
    replay = read_replay(client.get(f"games/{game_id}/file.rawvf").content)
    assert {(300, "mv", -20, 40), (600, "lc", 2, 83), (700, "lr", 3, 85)} <= set(replay.track.events)
    assert read_replay(client.get(f"games/{game_id}/file.evf").content).moves == replay.moves
    assert (replay.outcome, replay.time_ms, len(replay.moves)) == ("lost", 700, 2)
    client.delete(f"games/{game_id}").raise_for_status()
    assert client.get("player").json()["stored_kb"] == 0


@pytest.mark.parametrize("backend", ["sqlite"])
def test_a_bad_path_and_one_for_an_unfinished_game_are_refused(client, database):
    game_id = lose(client, database)
    for body in (b"", SENT[:-1], pack("<Ihh", 7, 0, 0)):
        assert "pointer's path" in client.put(f"games/{game_id}/pointer", content=body).json()["message"]
    assert client.put(f"games/{seed_game(database)[0]}/pointer", content=SENT).status_code == 409


def test_only_wins_and_the_latest_losses_keep_their_paths(client, database, monkeypatch):
    monkeypatch.setattr(saved, "LOSSES_WITH_PATHS", 1)
    won = Tab(client, seed_game(database)[0])
    won.play(*[move("open", square, 900) for square in won.squares(".")])
    ids = [won.id, lose(client, database), lose(client, database)]
    before_kb = client.get("player").json()["stored_kb"]
    for game_id in ids:
        with database.transaction() as transaction:
            save_path(transaction, LOCAL_PLAYER, game_id, pack_sent_path(SENT), None)
    assert [bool(client.get(f"games/{id_}/review").json()["pointer"]) for id_ in ids] == [True, False, True]
    assert client.get("player").json()["stored_kb"] == before_kb + 2
