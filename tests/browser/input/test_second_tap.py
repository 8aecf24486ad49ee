"""A second tap never lands on something that has only just appeared, and a deliberate press always does."""

import pytest
from playwright.sync_api import expect

from minewise.core.grid import Grid
from minewise.core.layout import Layout
from tests.support.boards import WALL, Train
from tests.support.browser import DESKTOP, PHONE
from tests.support.groups import make_group, make_race
from tests.support.trainee import Trainee

MINE, NUMBER, SAFE = (3, 4), (2, 4), (3, 5)
# The page's clock stands still between presses, so that a slow machine does not part them.
BETWEEN_MS, LATER_MS = 150, 500
by_device = pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["mouse", "finger"])


def stop_time(player):
    player.page.clock.install(time=0)
    player.page.clock.pause_at(60_000)
    return player


def saved_clicks(player):
    """The page sends moves once its player has rested, which a clock that stands still never lets them."""
    player.page.clock.run_for(LATER_MS)
    return player.saved()["clicks"]


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def press(player, point, after_ms=0, off=0):
    player.page.clock.run_for(after_ms)
    is_phone = player.page.viewport_size == PHONE["viewport"]
    (player.page.touchscreen.tap if is_phone else player.page.mouse.click)(point[0] + off, point[1])


@by_device
def test_skip_twice_gives_up_no_puzzle_and_next_puzzle_twice_leaves_flag_mode(new_player, device):
    player = stop_time(new_player(device))
    board, trainee = Train(player, "rated"), Trainee(player)
    press(player, board.point(board.deal().mine))
    skip = middle(player.button("Skip"))
    press(player, skip, LATER_MS)
    expect(player.button("Give up")).to_be_visible()
    press(player, skip, BETWEEN_MS, off=3)
    for x in (0, 2, 4):
        press(player, board.point((x, 0)))
    trainee.is_told("Solved")

    switch, onward = player.page.locator("[role=switch]"), player.button("Next puzzle").bounding_box()
    point = onward["x"] + onward["width"] - 30, onward["y"] + onward["height"] / 2
    press(player, point, LATER_MS)
    expect(switch).to_be_visible()
    press(player, point, BETWEEN_MS)
    expect(switch).not_to_be_checked()
    press(player, point, LATER_MS)
    expect(switch).to_be_checked()


def test_quick_presses_step_through_a_proof_and_stop_at_its_end(desktop):
    board, trainee = Train(stop_time(desktop), "rated"), Trainee(desktop)
    board.deal()
    desktop.button("Give up").press("Enter")
    trainee.is_told("Step 1 of 4")
    box = desktop.button("Next step").bounding_box()
    for _ in range(4):
        press(desktop, (box["x"] + box["width"] - 30, box["y"] + box["height"] / 2), BETWEEN_MS // 2)
    trainee.is_told("Step 4 of 4")


def test_keys_and_a_screen_reader_are_never_held_back(desktop):
    board, trainee = Train(stop_time(desktop), "rated"), Trainee(desktop)
    board.deal()
    for events in ({"click": 0}, {"pointerdown": 0, "mousedown": 0, "mouseup": 0, "click": 1}):
        desktop.click(WALL.mine)
        x, y = middle(desktop.button("Skip"))
        desktop.button("Skip").dblclick()
        for name, detail in events.items():
            desktop.button("Give up").dispatch_event(name, {"detail": detail, "clientX": x, "clientY": y})
        trainee.is_told("Step 1 of 4")
        for name in ("Next step", "Next step", "Next step", "Next puzzle"):
            expect(desktop.button(name)).to_be_focused()
            desktop.press("Enter")
        expect(desktop.button("Give up")).to_be_visible()


def test_one_enter_too_many_makes_no_move_on_the_next_puzzle(desktop):
    board = Train(desktop, "rated")
    board.walk(board.deal().mine)
    desktop.press("Enter")
    desktop.button("Skip").press("Enter")
    expect(desktop.button("Give up")).to_be_visible()
    desktop.press("Enter")
    assert desktop.rows()[0] == "HHHHH"


@by_device
def test_a_sprints_next_puzzle_takes_an_answer_at_once_but_no_second_tap(new_player, device):
    player = stop_time(new_player(device))
    board = Train(player, "sprint", "flag")
    board.deal()
    first, last = board.point((1, 0)), board.point((3, 0))
    for point in (first, last):
        press(player, point)
    player.page.clock.run_for(200)
    expect(player.button("Give up")).to_be_visible()
    press(player, last)
    press(player, first)
    assert player.rows()[0] == "HFHHH"
    press(player, last)
    expect(player.page.locator(".drill h1")).to_have_text("2 solved")


@by_device
def test_a_double_click_on_the_start_screens_board_opens_one_square(new_player, device):
    player = stop_time(new_player(device))
    player.page.goto(player.server.url)
    point = middle(player.page.locator("#preview i").nth(7 * 9 + 7))
    press(player, point)
    player.shows((7, 7), "open")
    assert player.page.evaluate("([x, y]) => document.elementFromPoint(x, y).role", point) == "gridcell"
    press(player, point, BETWEEN_MS)
    assert saved_clicks(player) == 1
    press(player, point, LATER_MS)
    assert saved_clicks(player) == 2


def test_a_dialog_that_was_slow_to_come_is_not_closed_by_an_impatient_click(desktop):
    held = []
    stop_time(desktop).page.goto(desktop.server.url)
    desktop.intercept("**/settings.html", held.append)
    point = middle(desktop.button("Settings"))
    press(desktop, point)
    desktop.until(lambda: held)
    desktop.page.clock.run_for(3000)
    held[0].continue_()
    dialog = desktop.page.get_by_role("dialog", name="Settings")
    expect(dialog).to_be_visible()
    press(desktop, point, BETWEEN_MS)
    expect(dialog).to_be_visible()
    press(desktop, point, LATER_MS)
    expect(dialog).to_be_hidden()


@by_device
def test_quick_presses_on_what_has_not_changed_all_count(new_player, layout, device):
    player = stop_time(new_player(device)).visit("/classic/beginner")
    for _ in range(3):
        press(player, middle(player.button("Flag mode")))
    (x, y), (next_x, _) = player.point(MINE), player.point(NUMBER)
    border = (x + next_x) / 2
    for off in (2, 2, 2, -2, -2):
        press(player, (border, y), off=off)
    assert (player.squares("F"), saved_clicks(player)) == ([MINE], 6)
    player.shows(SAFE, "open")


def test_a_view_that_has_just_followed_an_opening_takes_no_tap(phone, server):
    rows = Layout(Grid(30, 16), Grid(30, 16).bits((x, y) for x in (12, 25) for y in range(16))).rows
    with server.client() as client:
        path = client.post("links/practice", json={"layout": rows}).json()["path"]
    stop_time(phone).visit(path).button("Big squares").tap()
    (x, y), aimed = phone.point((16, 8)), phone.point((11, 8))
    # One thumb opens, while the other is already down.
    phone.fingers("start", (x, y))
    phone.page.clock.run_for(50)
    phone.fingers("start", (x, y), aimed)
    phone.fingers("end", (x, y))
    expect(phone.cell((24, 8))).to_be_in_viewport()
    phone.fingers("end")
    press(phone, aimed, BETWEEN_MS)
    assert saved_clicks(phone) == 1
    press(phone, phone.point((20, 8)), LATER_MS)
    assert saved_clicks(phone) == 2


class TestHosted:
    @pytest.fixture
    def server(self, club):
        return club

    def test_a_form_is_sent_once_while_the_next_page_is_on_its_way(self, desktop):
        page, asked = desktop.page, []
        page.goto(f"{desktop.server.url}/groups")
        # With no content, the browser stays where it is, as it does while it waits.
        desktop.intercept(
            lambda url: "/groups/" in url and "/api/" not in url and "/static/" not in url,
            lambda route: (asked.append(route), route.fulfill(status=204)),
        )
        page.locator("#making").get_by_label("Group's name").fill("Club")
        page.locator("#making").get_by_label("Your name").fill("Owner")
        point = middle(desktop.button("Make the group"))
        page.mouse.click(*point)
        desktop.until(lambda: asked)
        page.mouse.click(*point)
        page.locator("#making").get_by_label("Your name").press("Enter")
        expect(page.locator("#making")).to_have_attribute("aria-busy", "true")
        assert len(page.request.get(f"{desktop.server.url}/api/v1/groups").json()) == 1

    @by_device
    def test_a_racer_who_taps_ahead_of_the_start_loses_no_time(self, new_player, new_device, device):
        owner, player = new_device(), new_player(device)
        race = make_race(owner, make_group(owner)[0], size="beginner")
        player.become(owner)
        held = []
        stop_time(player).page.goto(f"{player.server.url}/{race}/play")
        player.intercept("**/attempt", held.append)
        player.button("Start my attempt").press("Enter")
        marked = player.page.locator("#board .start").element_handle()
        point = middle(marked)
        press(player, point)
        player.until(lambda: held)[0].continue_()
        player.ready()
        press(player, point, BETWEEN_MS)
        assert marked.get_attribute("data-state") == "open"
