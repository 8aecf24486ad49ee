from minewise.formats import read_replay
from minewise.formats.pointer_path import flatten_path, path_of
from minewise.play.history.table import read_history
from minewise.play.players.identity import LOCAL_PLAYER
from tests.formats.builders import avf, board, evfs
from tests.support.api import Tab
from tests.support.past import export
from tests.support.replays import FIRST_DAY, make_replay, send, zip_up


def counts(line):
    return line["imported"], line["duplicates"], line["refused"]


def test_a_zip_joins_the_history_once_and_its_bad_files_are_listed(client, database):
    files = {f"games/{seed}.evf": make_replay(seed) for seed in range(22)}
    files |= {
        "again.evf": make_replay(0),
        "cut.avf": avf()[:90],
        "b.mbf": board(),
        "__MACOSX/x": b"",
        "a.avf": avf(),
    }
    files |= {
        "set.evfs": bytes(3)
        + b"".join(b"n\0" + len(game).to_bytes(4) + game for game in map(make_replay, (30, 31)))
    }
    first, last = (lines := send(client, zip_up(files), name="all.zip", zone=60))[0], lines[-1]
    assert (0 < first["share"] < 1, last["share"], counts(last)) == (True, 1, (25, 1, 2))
    assert [refusal for line in lines for refusal in line["refusals"]] == [
        {
            "file": "all.zip/cut.avf",
            "reason": "Cannot read this as AVF. It is cut off at byte 90, in the events.",
        },
        {"file": "all.zip/b.mbf", "reason": "This is a board (MBF), not a replay."},
    ]
    undated, oldest, *_ = history = read_history(database, LOCAL_PLAYER)
    assert undated.ended_ms == 1_557_122_890_000, "the zip's date, an hour ahead of UTC"
    assert (oldest.category, oldest.ended_ms - oldest.clock_ms) == (
        "imported/beginner",
        FIRST_DAY.timestamp() * 1000,
    )
    assert "classic/beginner" not in client.get("overview").json()["best_ms"]
    stored = client.get("player").json()
    assert counts(send(client, zip_up(files))[-1]) == (0, 26, 2)
    assert (read_history(database, LOCAL_PLAYER), client.get("player").json()) == (history, stored)


def test_an_imported_game_keeps_its_pointer_through_an_export_and_cannot_be_played(client, database):
    replay = read_replay(data := make_replay(1))
    send(client, data)
    text, stored = export(client), client.get("player").json()
    client.delete("player")
    client.post("import", content=text).raise_for_status()
    assert (export(client), client.get("player").json()) == (text, stored)
    [game] = read_history(database, LOCAL_PLAYER)
    assert client.get(f"games/{game.game_id}/review").json()["pointer"] == flatten_path(path_of(replay.track))
    assert counts(send(client, client.get(f"games/{game.game_id}/file.rawvf").content)[-1]) == (0, 1, 0)
    refusal = Tab(client).claim({"mode": "imported", "width": 9, "height": 9, "mines": 10})
    assert refusal.json()["message"] == "An imported game can be watched, but not played."


def test_damage_to_games_of_a_set_loses_no_other(client):
    data = evfs([b"\xff" * 50, b"\xff" * 50, *map(make_replay, range(3))])[:-500]
    lines = send(client, data, name="set.evfs")
    assert counts(lines[-1]) == (2, 0, 2)
    assert [refusal["file"] for line in lines for refusal in line["refusals"]] == [
        "set.evfs, game 1",
        "set.evfs, game 4",
    ]


def test_an_import_stops_at_the_players_storage(new_device):
    device, model = new_device(), make_replay(1)
    # The last event's time makes each another game.
    files = {f"{at}.evf": model[:-9] + bytes([255, at >> 8, at & 255]) + model[-9:] for at in range(400)}
    last = send(device, zip_up(files))[-1]
    assert last["failure"].startswith("That would pass the 1 MB")
    assert 0 < last["imported"] == device.get("player").json()["games"] < 400
