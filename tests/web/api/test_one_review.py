"""The library, the command line and the page give one review of a game."""

import json

from typer.testing import CliRunner

import minewise
from minewise.cli.app import app
from tests.support.api import Tab, move
from tests.support.seeding import seed_game


def spans(hesitations):
    return [(each["clock_ms"], each["duration_ms"]) for each in hesitations]


def test_they_agree_on_its_hesitations(client, database, tmp_path):
    tab = Tab(client, seed_game(database)[0])
    *flagged, fatal = tab.squares("*")[:6]
    clocks = [1500, 2400, 7400, 9400, 10_400]
    flags = [move("flag", square, clock) for square, clock in zip(flagged, clocks, strict=True)]
    tab.play(*flags, move("open", fatal, 13_400))
    file = tmp_path / "game.evf"
    file.write_bytes(client.get(f"games/{tab.id}/file.evf").content)

    page = client.get(f"games/{tab.id}/review").json()["film"]["review"]["hesitations"]
    opened = client.post("files", content=file.read_bytes()).json()["film"]["review"]["hesitations"]
    command = json.loads(CliRunner().invoke(app, ["review", str(file), "--json"]).stdout)["hesitations"]
    assert spans(page) == [(2400, 5000), (10_400, 3000), (7400, 2000), (0, 1500), (9400, 1000)]
    assert spans(opened) == spans(command) == spans(page)

    library = minewise.review(minewise.read(file)).hesitations
    assert spans(map(vars, library)) == spans(page)
    told = [each["text"] for each in page]
    assert [each.text for each in library] == [each["text"] for each in command] == told


def without_drawing(value):
    """What the command line gives of the page's data."""
    if isinstance(value, dict):
        return {key: without_drawing(each) for key, each in value.items() if key not in ("changes", "lesson")}
    return list(map(without_drawing, value)) if isinstance(value, list) else value


def test_the_page_and_the_command_line_agree_on_its_efficiency(client, database, tmp_path):
    tab = Tab(client, seed_game(database)[0])
    tab.play(*(move("flag", square, 100) for square in tab.squares("*")))
    tab.play(*(move("open", square, 200) for square in tab.squares(".")))
    file = tmp_path / "game.evf"
    file.write_bytes(client.get(f"games/{tab.id}/file.evf").content)
    link = client.put(f"games/{tab.id}/share").json()["url"]

    page = client.get(f"games/{tab.id}/review").json()["film"]["efficiency"]
    assert page["places"]
    assert len(page["way"]) == client.get(f"games/{tab.id}/figures").json()["zini"]
    assert client.get(link[link.index("shared/") :]).json()["film"]["efficiency"] == page
    assert client.post("files", content=file.read_bytes()).json()["film"]["efficiency"] == page
    command = json.loads(CliRunner().invoke(app, ["review", str(file), "--json"]).stdout)["efficiency"]
    assert command == without_drawing(page)
    assert page["text"] in CliRunner().invoke(app, ["review", str(file)]).stdout


def test_a_game_with_no_clock_has_none(client):
    tab = Tab(client)
    tab.claim({"mode": "relax", "width": 30, "height": 16, "mines": 99})
    tab.play(move("open", (0, 0)))
    tab.play(move("flag", tab.squares("*")[0], 9000))
    Tab(client).claim(tab.read()["setup"])
    assert client.get(f"games/{tab.id}/review").json()["film"]["review"]["hesitations"] == []


def test_the_package_leaves_the_librarys_function_in_place():
    assert callable(minewise.review)
