"""What a win and a loss show, and that neither delays the next game."""

import pytest
from playwright.sync_api import expect

from tests.support.api import Tab
from tests.support.seeding import seed_game

MINE = (3, 4)


@pytest.fixture
def desktop(new_player):
    return new_player(reduced_motion="no-preference")


@pytest.mark.parametrize("way", ["F2", "New game", "Restart"])
def test_a_restart_works_while_the_result_still_ignores_input(player, way):
    player.page.clock.install(time=0)
    player.page.clock.pause_at(60_000)
    player.click(MINE)
    player.press("Space")
    expect(player.button("Play again")).to_be_disabled()
    player.press(way) if way == "F2" else player.button(way).click()
    player.shows(MINE, "covered")


def test_a_needless_guess_shows_a_square_that_was_safe_also_after_a_reload(player, layout):
    player.click(max(layout.mines, key=sum))
    for _ in range(2):
        expect(player.page.locator("#verdict")).to_contain_text("showed that this square was safe.")
        ticked = player.page.locator("#board [data-note~=mark-safe]")
        assert tuple(int(ticked.get_attribute(f"data-{axis}")) for axis in "xy") not in layout.mines
        player.page.reload()


def test_a_record_is_compared_with_the_old_one(desktop, server, database):
    with server.client() as client:
        tab = Tab(client, seed_game(database)[0])
        tab.claim()
        tab.win(600_000)
    layout = seed_game(database)[1]
    desktop.visit("/classic/beginner").clear(layout)
    expect(desktop.page.locator("#verdict")).to_contain_text("faster than your 600.0 s")
    expect(desktop.page.locator("#record")).to_be_visible()


def test_finished_numbers_are_dimmed_by_a_setting(desktop, server, layout):
    server.api("PATCH", "settings", {"dim_finished": True})
    finished = desktop.visit("/classic/beginner").page.locator("[data-finished]")
    expect(finished).to_have_count(0)
    for mine in layout.mines:
        desktop.click(mine, button="right")
    colour = "(cell) => getComputedStyle(cell).color"
    unfinished = desktop.page.locator("#board [data-number='1']:not([data-finished])").first
    assert finished.and_(desktop.page.locator("[data-number='1']")).first.evaluate(
        colour
    ) != unfinished.evaluate(colour)


def test_a_ring_closes_on_the_mine_and_is_then_gone(player):
    player.page.evaluate("addEventListener('animationend', (event) => (window[event.animationName] = true))")
    player.click(MINE)
    player.until(lambda: player.page.evaluate("window.converge"))
    expect(player.page.locator("#wave i")).to_have_count(0)
