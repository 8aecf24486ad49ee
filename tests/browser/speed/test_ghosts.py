"""A ghost race can be left and continued, and the history has its figures."""

from playwright.sync_api import expect

from minewise.modes.practice.rules import Practice
from minewise.play.transfer.opening import read_board_link
from tests.browser.coach.test_coach import MINE, SAFE


def test_a_ghost_race_is_continued_on_another_device_and_has_figures(player, new_player, layout):
    player.click(SAFE)
    player.click(MINE)
    ghost = player.saved()
    path = player.server.api("GET", f"games/{ghost['id']}/figures")["ghost"]
    # As release 0.2.0 wrote the link.
    board = Practice(tuple(layout.rows), read_board_link(path.removeprefix("/board/")).start)
    player.visit(f"{board.path}?ghost={ghost['id']}")
    assert player.page.url.endswith(path)
    player.click(board.start)
    player.saved()

    other = new_player()
    page = other.page
    page.goto(other.server.url)
    page.get_by_role("link", name="Continue Ghost race, Beginner").click()
    expect(page.get_by_role("progressbar", name="Ghost")).to_be_visible()
    other.ready().clear(layout)
    bbbv = other.saved()["result"]["3bv"]
    page.goto(f"{other.server.url}/statistics")
    cells = page.get_by_role("row").filter(has_text="Ghost race, Beginner").get_by_role("cell")
    expect(cells.nth(3)).to_have_text(str(bbbv))
    for figure in (4, 5):
        expect(cells.nth(figure)).to_contain_text(".")
