"""The whole result, the pace, the recorded pointer, the ghost, and importing and deleting in the page."""

import pytest
from playwright.sync_api import expect

from tests.browser.coach.test_coach import MINE, SAFE, violations
from tests.formats.builders import evf
from tests.support.bringing import drop, open_analyse
from tests.support.replays import make_replay, zip_up


def tip_of(locator):
    box = locator.bounding_box()
    return box["x"], box["y"]


def test_the_whole_result_is_remembered_and_leads_to_a_race_with_the_ghost(desktop, server, layout):
    server.api("PATCH", "settings", {"show_pace": True})
    page = desktop.visit("/classic/beginner").page
    pace = page.get_by_role("timer", name="Pace")
    for square in (SAFE, SAFE, (8, 7)):
        desktop.click(square)
    desktop.click(MINE)
    result = desktop.saved()["result"]
    expect(page.locator("[data-figure=bbbv]")).to_have_text(f"{result['3bv_solved']}/{result['3bv']}")
    desktop.button("Details").click()
    expect(page.locator(".figures")).to_contain_text("Human ZiNi")
    expect(pace).to_contain_text(f"{result['3bv_solved']} solved")
    desktop.button("Race against this replay").click()
    ghost, you = (page.get_by_role("progressbar", name=name) for name in ("Ghost", "You"))
    expect(ghost).to_have_attribute("aria-valuenow", "0")
    desktop.ready().click((0, 0))
    expect(you).to_have_attribute("aria-valuenow", "1")
    expect(ghost).to_have_attribute("aria-valuenow", f"{result['3bv_solved']}")
    board = page.locator("#board").bounding_box()
    desktop.clear(layout)
    expect(page.locator("#panel")).to_contain_text("You beat your ghost")
    expect(page.locator(".figures")).to_be_visible()
    assert page.locator("#board").bounding_box() == board
    assert violations(page) == []


def test_the_pointer_is_played_back_where_it_went_on_a_turned_board(desktop, server):
    server.api("PATCH", "settings", {"turn": "tall", "show_pace": True})
    page = desktop.visit("/classic/12x8x30").page
    expect(page.get_by_role("timer", name="Pace")).to_be_visible()
    mine = min(desktop.begin().mines)
    desktop.hover((11, 0))
    desktop.hover(mine)
    with page.expect_response("**/pointer") as sent:
        page.mouse.down()
        page.mouse.up()
    assert sent.value.status == 204
    path = server.api("GET", f"games/{desktop.saved()['id']}/review")["pointer"]
    squares = [
        (kind, x // 16, y // 16) for kind, x, y in zip(path[1::4], path[2::4], path[3::4], strict=True)
    ]
    assert (0, 11, 0) in squares
    assert squares[-2:] == [(1, *mine), (2, *mine)]
    desktop.button("Review").click()
    expect(page.locator(".arrow")).to_be_visible()
    assert tip_of(page.locator(".arrow")) == pytest.approx(desktop.point(mine), abs=8)


def test_a_folder_is_imported_its_best_is_watched_and_a_game_is_deleted(desktop, tmp_path):
    folder, page = tmp_path / "games", desktop.page
    folder.mkdir()
    for seed in range(4):
        (folder / f"{seed}.evf").write_bytes(make_replay(seed))
    (folder / "<b>.avf").write_bytes(b"\0\1")
    page.goto(desktop.server.url)
    expect(page.locator("#prompt")).not_to_be_empty()
    drop(desktop, folder)
    expect(page.get_by_role("dialog", name="4 replays imported")).to_contain_text("games/<b>.avf")
    assert violations(page) == []
    desktop.link("See your best").click()
    page.locator("#top-time a").first.click()
    page.get_by_label("Timeline").fill("500")
    before = tip_of(page.locator(".arrow"))
    page.get_by_label("Speed").select_option("4")
    desktop.button("Play").click()
    expect(page.locator("#remark")).to_have_text("The end of the game.")
    assert tip_of(page.locator(".arrow")) != before

    page.goto(f"{desktop.server.url}/statistics")
    desktop.button("Delete").first.click()
    dialog = page.get_by_role("dialog", name="Delete this game?")
    expect(dialog).to_contain_text("Beginner, imported")
    dialog.get_by_role("button", name="Delete").click()
    expect(page.locator("[data-delete]")).to_have_count(3)


def test_importing_a_file_again_says_that_its_game_was_corrected(desktop, tmp_path):
    for mode, words in enumerate(["best times are kept apart", "corrected in 1 game"]):
        (path := tmp_path / "games.zip").write_bytes(zip_up({"a.evf": evf(mode=mode)}))
        open_analyse(desktop)
        with desktop.page.expect_file_chooser() as choosing:
            desktop.page.get_by_label("Import files").click()
        choosing.value.set_files(path)
        expect(desktop.page.get_by_role("dialog")).to_contain_text(words)
