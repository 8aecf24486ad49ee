from playwright.sync_api import expect

from tests.browser.offline.test_app import visited_once
from tests.support import fair
from tests.support.api import Tab, move
from tests.support.network import Network


def test_a_guess_that_waits_keeps_its_place_through_a_restart_of_the_browser(browser, tmp_path):
    with visited_once(browser, tmp_path) as device:
        server = device.server
        with server.client() as client:
            fair.begin(client, fair.FAIR)
        device.get_ready().visit("/fair/beginner").click(fair.EASY)
        device.saved()
        server.kill()
        device.click(fair.HARD)
        device.click(fair.TOSS_MINE)
        expect(device.page.locator("[data-cover=no_ruling]")).to_be_visible()
        rows = device.rows()
        device.restart()
        device.visit("/fair/beginner")
        expect(device.page.locator("[data-cover=no_ruling]")).to_be_visible()
        assert device.rows() == rows
        server.start()
        device.shows(fair.TOSS_MINE, "open")
        assert device.saved()["rows"] == device.rows()


def test_a_game_played_on_in_two_places_keeps_the_mines_that_each_saw(desktop, server, database):
    original = fair.seed_fair(database)
    desktop.visit("/fair/beginner").saved()
    network = Network(desktop).go_down()
    desktop.click(fair.TOSS_SAFE)
    expect(desktop.page.locator("#unsaved")).to_have_text("Not saved yet")
    with server.client() as client:
        elsewhere = Tab(client, original, "elsewhere")
        clock_ms = elsewhere.claim(fair.FAIR).json()["clock_ms"]
        assert elsewhere.play(move("open", fair.TOSS_MINE, clock_ms))["forgiven"]
    network.recover()
    expect(desktop.page.locator("#notice")).to_contain_text("Both versions are kept")
    copy = desktop.ready().saved()
    assert (copy["id"] != original, copy["layout"], copy["rows"]) == (True, fair.ROWS, desktop.rows())
