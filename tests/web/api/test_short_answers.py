from tests.play.games.test_given_deals import begin, send
from tests.support.api import Tab, move
from tests.support.groups import Racer, make_group, make_race
from tests.support.seeding import seed_game


def test_the_answer_is_short_until_the_game_ends(client):
    tab = begin(Tab(client))
    assert send(tab, move("flag", (0, 7)), move("flag", (1, 7)), short=True).json() == {"move_count": 3}
    assert send(tab, move("open", (0, 8), 900), short=True).json()["status"] == "won"


def test_the_answer_is_whole_for_a_game_that_was_put_aside(client):
    tab = begin(Tab(client))
    Tab(client).claim()
    assert send(tab, move("flag", (0, 7)), short=True, held_up=True).json()["is_put_aside"]


def test_a_racer_can_ask_for_it_too(new_device):
    client = new_device()
    racer = Racer(client, make_race(client, make_group(client)[0]))
    assert not racer.game["is_put_aside"]

    def post(squares):
        batch = {"tab": "seed", "first": 0, "moves": [move("open", square) for square in squares]}
        return client.post(f"{racer.path}/moves", json=batch | {"short": True}).json()

    assert post(racer.squares[:1]) == {"move_count": 1}
    assert post(racer.squares)["status"] == "won"


def test_an_answer_larger_than_a_packet_is_compressed(client, database):
    tab = Tab(client, seed_game(database, [".*" * 20] * 40)[0])
    assert tab.send(move("flag", (3, 4))).headers["Content-Encoding"] == "gzip"
