"""A mistake that is made again is still one puzzle."""

from minewise.store import tables
from tests.play.training.test_studying import attempt, counts, study
from tests.support.api import Tab, move
from tests.support.blunders import FATAL, LAYOUT, START, lose_by_a_mistake
from tests.support.past import export


def lose_on(client, layout, start, fatal):
    tab = Tab(client)
    tab.claim({"mode": "practice", "layout": layout}).raise_for_status()
    assert tab.play(move("open", start), move("open", fatal, 1000))["result"]["cause"] == "mistake"
    study(client)
    return tab


def list_due(client):
    return client.get("training/mistakes").json()


def test_a_mistake_made_three_times_is_one_puzzle_that_cost_three_games(client):
    games = [lose_on(client, LAYOUT, START, FATAL) for _ in range(2)]
    games.append(lose_on(client, LAYOUT[::-1], (0, 0), (3, 2)))
    standing = study(client)
    assert (counts(standing), sum(row["games_lost"] for row in standing["themes"])) == ([1, 0, 0], 3)
    [mistake] = list_due(client)
    assert mistake["games"] == 3
    for game in games:
        assert [one["game_id"] for one in client.get(f"training/mistakes?game={game.id}").json()] == [game.id]

    assert attempt(client, mistake) == [0, 1, 0]
    client.delete(f"games/{mistake['game_id']}").raise_for_status()
    assert counts(study(client)) == [0, 1, 0]


def test_another_mistake_is_another_puzzle(client):
    lose_on(client, LAYOUT, START, FATAL)
    lose_on(client, ["*.*", "...", "...", "..."], (0, 3), (2, 0))
    first, _ = list_due(client)
    assert attempt(client, first) == [1, 1, 0]


def test_a_learnt_mistake_that_is_made_again_starts_over(client, database):
    lose_on(client, LAYOUT, START, FATAL)
    [mistake] = list_due(client)
    attempt(client, mistake)
    with database.transaction() as transaction:
        transaction.execute(tables.mistakes.update().values(due_ms=1))
    assert attempt(client, mistake) == [0, 0, 1]
    lose_on(client, LAYOUT, START, FATAL)
    assert counts(study(client)) == [1, 0, 0]
    assert attempt(client, *list_due(client)) == [0, 1, 0]


def test_the_copies_that_an_import_or_a_merge_brings_are_one_puzzle(new_device):
    home, imported, joining = devices = [new_device() for _ in range(3)]
    for device in devices:
        lose_by_a_mistake(device)
        study(device)
    home.post("import", content=(exported := export(imported))).raise_for_status()
    code = home.post("player/recovery-code").json()["code"]
    joining.post("player/join", json={"code": code, "bring_games": True}).raise_for_status()
    [mistake] = list_due(home)
    assert (mistake["games"], attempt(home, mistake)) == (3, [0, 1, 0])
    home.post("import", content=exported).raise_for_status()
    assert counts(study(home)) == [0, 1, 0]
