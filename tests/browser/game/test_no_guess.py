from playwright.sync_api import expect

from minewise.dealer.no_guess import no_guess_limit
from tests.support.seeding import skip_deal_rounds

HOPELESS = "/no-guess/9x9x1?grade=fiendish"


def test_a_graded_no_guess_game_from_the_start_screen(desktop):
    page = desktop.page
    page.goto(desktop.server.url)
    page.get_by_role("combobox", name="Rules").select_option("no-guess")
    page.get_by_label("Difficulty").select_option("medium")
    desktop.button("Play").click()
    layout = desktop.ready().begin((0, 8))
    expect(page.get_by_role("heading", level=1)).to_have_text("Beginner No-Guess medium")
    desktop.clear(layout)
    desktop.link("Start screen").click()
    expect(page.locator("[data-best=beginner]")).to_contain_text("Best")
    page.get_by_role("combobox", name="Rules").select_option("classic")
    expect(page.locator("[data-best=beginner]")).to_be_empty()


def test_the_custom_form_shows_the_limit_for_its_size(desktop):
    page = desktop.page
    page.goto(desktop.server.url)
    page.get_by_role("radio", name="Custom").check()
    page.get_by_role("combobox", name="Rules").select_option("no-guess")
    page.get_by_role("spinbutton", name="Width").fill("30")
    expect(page.locator("#limit")).to_contain_text(f"up to {no_guess_limit(30, 20)} mines")


def test_only_the_marked_start_opens_first(desktop):
    desktop.visit("/no-guess/intermediate?marked_start=true").click((0, 0))
    expect(desktop.page.locator("#selection")).to_have_text("Start on the square with the target")
    expect(desktop.cell((8, 8))).to_contain_class("start")
    assert desktop.saved()["clicks"] == 0
    desktop.click((8, 8))
    desktop.shows((8, 8), "open")
    expect(desktop.page.locator(".start")).to_have_count(0)


def test_a_slow_deal_shows_progress_off_the_clock_and_can_be_cancelled(desktop):
    desktop.visit(HOPELESS).click((0, 0))
    desktop.click((8, 8), button="right")
    desktop.page.wait_for_function("() => document.querySelector('progress').value >= 3")
    expect(desktop.page.get_by_role("progressbar")).to_be_visible()
    expect(desktop.page.locator("#clock")).to_have_text("1")
    desktop.button("Cancel").click()
    expect(desktop.page.get_by_role("grid")).to_be_visible()
    game = desktop.ready().saved()
    assert (game["layout"], game["rows"], desktop.squares("F")) == (None, desktop.rows(), [(8, 8)])


def test_when_no_board_is_found_the_player_chooses_what_next(desktop, database):
    game_id = desktop.visit(HOPELESS).saved()["id"]
    skip_deal_rounds(database, game_id, left=2)
    desktop.click((0, 0))
    expect(desktop.page.get_by_role("alert")).to_contain_text(
        "No fiendish no-guess board with 1 mine was found"
    )
    desktop.page.get_by_role("link", name="Take any difficulty").click()
    desktop.ready().click((0, 0))
    desktop.shows((0, 0), "open")
