"""One table of gestures, and every board that takes input."""

from itertools import groupby

import pytest
from playwright.sync_api import expect

from tests.support.boards import Board, Game, Race, Sample, Train
from tests.support.bringing import paint_blank
from tests.support.browser import DESKTOP, PHONE
from tests.support.careers import unlock
from tests.support.groups import make_group, make_race
from tests.support.hands import Hands

LAPTOP = DESKTOP | {"has_touch": True}
USUAL = {
    "hold_ms": 200,
    "click_chords": True,
    "question_marks": True,
    "auto_flag": False,
    "select_first": "off",
    "keys_at_pointer": False,
    "keys": {},
}
OTHER = {"click_chords": False, "question_marks": False, "keys": {"flag": ["x"], "open": ["z"]}}
AUTO, SELECT, POINTED = {"auto_flag": True}, {"select_first": "on"}, {"keys_at_pointer": True}

# The settings, Flag mode, the gestures, and then what the mine and the first safe square show.
# A gesture is made on the mine, the number, the first safe square or each of them. A letter is a key.
TABLE = [
    ({}, False, "click safe", "covered open"),
    ({}, False, "tap safe", "covered open"),
    ({}, False, "Enter safe", "covered open"),
    ({}, False, "Space safe", "covered open"),
    ({}, False, "read safe", "covered open"),
    ({}, False, "right mine, click mine, tap mine", "flag covered"),
    ({}, False, "ctrl mine", "flag covered"),
    ({}, False, "hold mine", "flag covered"),
    ({}, False, "barrel mine", "flag covered"),
    ({}, False, "f mine", "flag covered"),
    ({}, False, "f mine, f mine", "covered covered"),
    ({}, False, "q mine", "question covered"),
    ({}, False, "right mine, hold mine", "question covered"),
    ({}, False, "right mine, right mine, right mine", "covered covered"),
    ({}, False, "click number, slide safe", "covered covered"),
    ({}, False, "right mine, click number", "flag open"),
    ({}, False, "right mine, double number", "flag open"),
    ({}, False, "right mine, tap number", "flag open"),
    ({}, False, "right mine, c number", "flag open"),
    ({}, False, "right mine, Enter number", "flag open"),
    ({}, True, "click mine", "flag covered"),
    ({}, True, "tap mine, tap mine", "covered covered"),
    ({}, True, "Enter mine", "flag covered"),
    ({}, True, "read mine", "flag covered"),
    ({}, True, "right mine", "flag covered"),
    ({}, True, "ctrl mine", "flag covered"),
    ({}, True, "hold mine", "flag covered"),
    ({}, True, "f mine", "flag covered"),
    ({}, True, "tap mine, tap number", "flag open"),
    (OTHER, False, "right mine, right mine", "covered covered"),
    (OTHER, False, "right mine, click number", "flag covered"),
    (OTHER, False, "right mine, middle number", "flag open"),
    (OTHER, False, "right mine, both number", "flag open"),
    (OTHER, False, "right mine, shift number", "flag open"),
    (OTHER, False, "f mine, Enter safe", "covered covered"),
    (OTHER, False, "x mine, z safe", "flag open"),
    (AUTO, False, "click each, click number", "flag open"),
    (SELECT, False, "tap safe, hold mine", "flag covered"),
    (SELECT, False, "tap safe, tap safe", "covered open"),
    (POINTED, False, "point-f mine, point-c number", "flag open"),
    (POINTED, False, "point-Space safe", "covered open"),
    (POINTED, True, "point-Space mine", "flag covered"),
]


def play_table(board):
    player, hands, wrong = board.player, Hands(board.player), []
    for settings, rows in groupby(TABLE, key=lambda row: row[0]):
        assert player.page.request.patch(f"{player.server.url}/api/v1/settings", data=USUAL | settings).ok
        board.open()
        for _, flag_mode, gestures, wanted in rows:
            steps = [step.split() for step in gestures.split(", ")]
            if not board.has_cursor and not all(hasattr(hands, name) or "-" in name for name, _ in steps):
                continue
            scene = board.deal()
            board.set_flag_mode(flag_mode)
            places = {"mine": [scene.mine], "number": [scene.number], "safe": scene.safe[:1]}
            for gesture, place in steps:
                for square in places.get(place, scene.safe):
                    hands.make(gesture, board, square)
            shown = f"{board.state(scene.mine)} {board.state(scene.safe[0])}"
            if shown != ("covered open" if settings == AUTO and not board.auto_flags else wanted):
                wrong.append((settings, flag_mode, gestures, shown))
    assert wrong == []


@pytest.mark.parametrize(
    "path", ["/classic/intermediate", "/no-guess/intermediate", "/relax/intermediate", "/daily/2026-01-04"]
)
def test_a_game(new_player, path):
    play_table(Game(new_player(LAPTOP), path))


@pytest.mark.parametrize("path", ["/adventure/5", "/boss/1"])
def test_a_level_and_a_boss(new_player, database, path):
    unlock(database, level=11, boss=3)
    play_table(Game(new_player(LAPTOP), path))


class TestHosted:
    @pytest.fixture
    def server(self, club):
        return club

    def test_a_race(self, new_player, new_device):
        owner, player = new_device(), new_player(LAPTOP)
        path, group = make_group(owner)
        race = make_race(owner, path, size="expert")
        player.page.goto(f"{player.server.url}/invite#{group['invite']}")
        player.page.get_by_label("Your name").fill("B")
        player.button("Join").click()
        player.page.wait_for_url(f"**/{path}")
        play_table(Race(player, f"/{race}/play"))


@pytest.mark.parametrize(
    ("activity", "asks_for"),
    [
        ("rated", "flag"),
        ("course/1-2-1", None),
        ("mistakes", "open"),
        ("sprint", "flag"),
        ("clicks/easy", None),
    ],
)
def test_a_puzzle(new_player, activity, asks_for):
    play_table(Train(new_player(LAPTOP), activity, asks_for))


def test_the_small_board_in_settings(new_player):
    play_table(Sample(new_player(LAPTOP)))


def test_on_the_analysis_board_a_plain_press_paints_and_a_mark_flags(new_player):
    player = new_player(LAPTOP)
    board, hands = Board(player), Hands(player)
    paint_blank(player)
    player.page.locator("[name=brush][value='1']").check(force=True)
    for x, gesture in enumerate(["click", "tap", "Enter", "right", "ctrl", "hold", "barrel", "f", "middle"]):
        hands.make(gesture, board, (x, 0))
    assert player.rows()[0] == "111FFFFFH"
    for square in ((0, 0), (4, 0)):
        hands.make("ctrl", board, square)
    assert player.rows()[0] == "F11FHFFFH"


def test_a_finger_that_scrolls_the_page_makes_no_move(new_player):
    board = Train(new_player(PHONE | {"viewport": {"width": 390, "height": 340}}), "rated")
    scene = board.deal()
    x, y = board.point(scene.safe[0])
    board.player.fingers("start", (x, y))
    for step in range(1, 6):
        board.player.fingers("move", (x, y - 20 * step))
    board.player.fingers("end")
    board.player.until(lambda: board.point(scene.safe[0])[1] < y - 50)
    expect(board.page.locator(".pressed, #hold")).to_have_count(0)
    assert board.state(scene.safe[0]) == "covered"
