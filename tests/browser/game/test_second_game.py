"""What happens after the first game, or when two things happen at once."""

import pytest
from playwright.sync_api import expect

from tests.support.careers import unlock
from tests.support.network import Network
from tests.support.seeding import skip_deal_rounds

MINE, SAFE = (3, 4), (3, 5)
BLANK = ["H" * 9] * 9


@pytest.mark.parametrize(
    "before",
    [
        lambda player: player.button("Pause").click(),
        lambda player: (player.button("Pause").click(), player.page.mouse.click(5, 5)),
        lambda player: (player.button("Pause").click(), player.button("Resume").click()),
        lambda player: (player.page.reload(), player.ready()),
        lambda player: (player.press("F2"), player.button("Undo").click()),
    ],
    ids=["paused", "paused with no focus", "resumed", "reloaded", "undone"],
)
def test_space_keeps_a_game_that_is_paused_or_just_back(player, before):
    player.click(MINE, button="right")
    rows = player.rows()
    before(player)
    # A button that has just been hidden keeps the focus until the next frame.
    player.until(lambda: player.page.evaluate("document.activeElement.checkVisibility()"))
    player.press("Space")
    expect(player.page.get_by_role("grid")).to_be_visible()
    assert player.rows() == player.saved()["rows"] == rows


def test_a_clicked_button_takes_space_until_the_board_is_pressed(player):
    player.click(SAFE)
    rows = player.rows()
    player.button("Flag mode").click()
    player.press("Space")
    expect(player.button("Flag mode")).to_have_attribute("aria-pressed", "false")
    assert player.rows() == rows
    player.click(MINE, button="right")
    player.press("Space")
    assert player.rows() == BLANK


@pytest.mark.parametrize("played", [False, True])
def test_undo_survives_a_reload(player, played):
    rows = player.rows()
    player.press("F2")
    if played:
        player.click(MINE, button="right")
    player.saved()
    player.page.reload()
    player.ready().button("Undo").click()
    player.shows((0, 0), "open")
    player.click(MINE, button="right")
    player.click(MINE, button="right", click_count=2)
    assert player.saved()["rows"] == rows


def test_undo_stands_until_the_new_game_is_played(player):
    player.page.clock.install()
    player.press("F2")
    player.page.clock.run_for(60_000)
    expect(player.button("Undo")).to_be_visible()
    player.click(MINE, button="right")
    expect(player.button("Undo")).to_be_hidden()


def test_a_result_survives_a_reload_and_back_from_its_review(player):
    player.click(MINE)
    result = player.page.get_by_role("dialog", name="You hit a mine")
    rows = player.saved()["rows"]
    player.page.reload()
    expect(result).to_contain_text("Avoidable")
    player.button("Review").click()
    player.page.wait_for_url("**/review/*")
    player.page.go_back()
    expect(result).to_be_visible()
    assert player.rows() == rows
    player.button("Play again").click()
    player.page.reload()
    assert player.ready().rows() == BLANK


def test_review_is_dropped_if_a_new_game_begins_before_the_server_is_back(player):
    player.saved()
    network = Network(player).go_down()
    player.click(MINE)
    player.button("Review").click()
    player.button("Play again").click()
    network.recover()
    player.begin()
    assert player.page.url.endswith("/classic/beginner")


def test_a_hint_that_failed_to_load_works_when_the_server_is_back(player):
    player.page.context.set_offline(True)
    player.button("Hint").click()
    expect(player.page.locator("#notice")).to_have_text("The server cannot be reached.")
    player.page.context.set_offline(False)
    player.button("Hint").click()
    expect(player.page.locator("#advice")).to_be_visible()


def test_another_kind_of_no_guess_game_offers_both(desktop):
    page = desktop.page
    desktop.visit("/no-guess/beginner?grade=easy").begin()
    rows = desktop.rows()
    page.goto(desktop.server.url)
    page.get_by_role("combobox", name="Rules").select_option("no-guess")
    page.get_by_label("Difficulty").select_option("easy")
    expect(desktop.button("Continue")).to_be_visible()
    page.get_by_label("Difficulty").select_option("hard")
    page.get_by_role("switch", name="Show where to start").check()
    desktop.button("Play").click()
    expect(page.get_by_text("Your easy game at this size is unfinished.")).to_be_visible()
    page.reload()
    desktop.button("New hard game with its start shown").click()
    assert (desktop.saved()["grade"], desktop.rows()) == ("hard", BLANK)
    desktop.button("Undo").click()
    assert desktop.saved()["rows"] == rows

    desktop.visit("/no-guess/beginner?grade=medium").button("Continue it").click()
    page.reload()
    expect(desktop.ready().page.get_by_role("grid")).to_be_visible()
    assert desktop.rows() == rows


def test_any_grade_is_taken_after_a_flag(desktop, database):
    desktop.visit("/no-guess/5x5x1?grade=fiendish").click((4, 4), button="right")
    skip_deal_rounds(database, desktop.saved()["id"], left=1)
    desktop.click((0, 0))
    desktop.page.get_by_role("link", name="Take any difficulty").click()
    desktop.ready().click((0, 0))
    desktop.shows((0, 0), "open")


@pytest.mark.parametrize("clicked", [False, True])
def test_cancel_ends_the_search_for_a_marked_start(desktop, clicked):
    page = desktop.visit("/no-guess/9x9x1?grade=fiendish&marked_start=true").page
    if clicked:
        desktop.click((4, 4))
    page.get_by_role("link", name="Cancel").click()
    page.wait_for_url(desktop.server.url + "/")
    searches = []
    page.on("request", lambda request: request.url.endswith("/moves") and searches.append(request))
    desktop.saved()
    assert len(searches) <= 1
    desktop.visit("/classic/beginner").begin()


def test_a_deal_that_is_slow_to_answer_can_be_cancelled(desktop):
    desktop.visit("/no-guess/beginner").saved()
    desktop.intercept("**/moves", lambda _: None)
    desktop.click((0, 0))
    desktop.button("Cancel").click()
    expect(desktop.page.get_by_role("grid")).to_be_visible()
    desktop.page.unroute("**/moves", None)
    desktop.ready().begin()


def test_adventure_has_one_count_of_lives(desktop, database):
    page = desktop.page
    lives = page.get_by_role("group", name="Lives")
    unlock(database, level=8, lives=5)
    waiting = desktop.visit("/adventure/7").begin(tuple(desktop.saved()["start"]))
    layout = desktop.visit("/adventure/8").begin(tuple(desktop.saved()["start"]))
    network = Network(desktop).hold()
    for mine in sorted(layout.mines)[:4]:
        desktop.click(mine)
    expect(lives).to_have_text("1")
    network.recover()
    desktop.saved()
    page.goto(f"{desktop.server.url}/adventure")
    expect(page.locator(".heart")).to_have_text("1life")
    expect(page.get_by_role("link", name="Continue level 8")).to_be_visible()
    desktop.visit("/adventure/7")
    expect(lives).to_have_text("1")
    desktop.clear(waiting)
    expect(page.get_by_role("dialog")).to_contain_text("You go on with 1 life.")


def test_a_lesson_shows_its_goal_and_an_unfinished_replay_leaves_the_map_alone(desktop, database):
    page = desktop.page
    unlock(database, level=3)
    layout = desktop.visit("/adventure/1").begin((3, 3))
    expect(page.get_by_role("group", name="Third star")).to_have_text("Finish in 120 s")
    page.goto(f"{desktop.server.url}/adventure")
    expect(page.get_by_role("link", name="Play level 3")).to_be_visible()
    desktop.visit("/adventure/1").clear(layout)
    expect(page.locator("#tip")).to_be_hidden()


def test_sonar_shows_that_a_flag_is_wrong(desktop):
    safe = desktop.covered_safe(layout := desktop.visit("/relax/beginner").begin())[0]
    mine = min(layout.mines)
    for square in (safe, mine):
        desktop.click(square, button="right")
    desktop.press("r")
    desktop.click(safe)
    expect(desktop.page.locator("#notice")).to_have_text("Sonar found 1 wrong flag.")
    colour = "(cell) => getComputedStyle(cell).backgroundColor"
    assert desktop.cell(safe).evaluate(colour) != desktop.cell(mine).evaluate(colour)


def test_relax_and_classic_each_remember_a_size(desktop):
    page = desktop.page
    for path, size in (("/", "Expert"), ("/relax", "Intermediate")):
        page.goto(desktop.server.url + path)
        page.get_by_role("radio", name=size).check()
        desktop.button("Play").click()
        desktop.ready().until(
            lambda: not page.evaluate("Object.keys(localStorage).join().includes('settings')")
        )
    for path, size in (("/", "Expert"), ("/relax", "Intermediate")):
        page.goto(desktop.server.url + path)
        expect(page.get_by_role("radio", name=size)).to_be_checked()


def test_a_device_that_was_signed_out_says_so_and_loses_nothing(desktop, club, new_device):
    desktop.server, page = club, desktop.page
    desktop.visit("/classic/expert").click((4, 4))
    desktop.shows((4, 4), "open")
    code = page.request.post(f"{club.url}/api/v1/player/recovery-code").json()["code"]
    other = new_device()
    other.post("player/join", json={"code": code}).raise_for_status()
    other.delete("player/other-devices").raise_for_status()
    desktop.button("Hint").click()
    expect(page.locator("#notice")).to_contain_text("This device was signed out")
    square = desktop.squares("H")[0]
    desktop.click(square, button="right")
    page.get_by_role("link", name="Enter a code").click()
    page.locator("#code").fill(code)
    desktop.button("Join").click()
    page.get_by_role("link", name="Continue Expert").click()
    desktop.shows(square, "flag")
