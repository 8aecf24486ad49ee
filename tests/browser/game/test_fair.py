from playwright.sync_api import expect

from tests.support import fair
from tests.support.network import Network

NOTE_STATES = """([x, y]) => {
    window.states = new Set();
    new MutationObserver((changes) => changes.forEach(({target}) => states.add(target.dataset.state)))
        .observe(document.querySelector(`[data-x="${x}"][data-y="${y}"]`), {attributeFilter: ["data-state"]});
}"""


def test_fair_is_chosen_on_the_start_screen_and_remembered(desktop):
    page = desktop.page
    page.goto(desktop.server.url)
    page.get_by_role("combobox", name="Rules").select_option("strict-fair")
    desktop.button("Play").click()
    desktop.ready().begin()
    expect(page.get_by_role("heading", level=1)).to_have_text("Beginner Strict Fair")
    desktop.link("Start screen").click()
    expect(page.locator("#rules b")).to_have_text("Strict Fair")
    expect(desktop.button("Continue")).to_be_visible()


def test_a_mine_waits_off_the_clock_and_never_shows_before_it_is_forgiven(phone, database):
    fair.seed_fair(database)
    page = phone.visit("/fair/beginner").page
    phone.saved()
    network = Network(phone).hold()
    page.evaluate(NOTE_STATES, fair.TOSS_MINE)
    phone.tap(fair.EASY)
    phone.shows(fair.EASY, "open")
    phone.tap(fair.TOSS_MINE)
    expect(phone.cell(fair.TOSS_MINE)).to_contain_class("pressed")
    clock = page.locator("#clock").inner_text()
    expect(page.get_by_role("heading", name="Waiting for the server")).to_be_visible()
    assert page.locator("#clock").inner_text() == clock
    network.recover()
    phone.shows(fair.TOSS_MINE, "open")
    expect(page.locator("#notice")).to_have_text("That guess had to be made, so the mine was moved.")
    assert page.evaluate("[...states]") == ["open"]
    phone.clear(phone.layout(), phone.tap)
    expect(page.locator("#forgiven")).to_have_text("One forced guess was forgiven.")
    expect(phone.cell(fair.TOSS_MINE)).to_have_attribute("data-note", "mark-forgiven_number")


def test_with_no_server_a_waiting_guess_outlasts_a_reload(desktop, database):
    fair.seed_fair(database)
    page = desktop.visit("/fair/beginner").page
    desktop.saved()
    network = Network(desktop).go_down()
    desktop.click(fair.TOSS_MINE)
    expect(page.locator("[data-cover=no_ruling]")).to_be_visible()
    page.reload()
    network.recover()
    desktop.ready().shows(fair.TOSS_MINE, "open")
    assert desktop.saved()["forgiven"] == [list(fair.TOSS_MINE)]


def test_while_a_guess_waits_a_proved_open_is_kept_and_another_guess_is_not(desktop, database):
    fair.seed_fair(database)
    desktop.visit("/fair/beginner").saved()
    network = Network(desktop).hold()
    for square in (fair.TOSS_MINE, fair.UNLUCKY, fair.TOSS_MINE, fair.EASY):
        desktop.click(square)
    network.recover()
    desktop.shows(fair.EASY, "open")
    assert (desktop.saved()["clicks"], desktop.saved()["status"]) == (3, "playing")


def test_a_reload_while_a_fatal_move_waits_shows_the_loss_and_its_review_keeps_the_rules(desktop, database):
    fair.seed_fair(database)
    desktop.visit("/fair/beginner").saved()
    network = Network(desktop).go_down()
    desktop.click(fair.UNLUCKY)
    expect(desktop.page.locator("[data-cover=no_ruling]")).to_be_visible()
    desktop.page.reload()
    network.recover()
    desktop.shows(fair.UNLUCKY, "exploded")
    desktop.button("Review").click()
    desktop.button("Try again from here").click()
    desktop.ready().click(fair.TOSS_MINE)
    desktop.shows(fair.TOSS_MINE, "open")


def test_strict_draws_proved_squares_at_once_and_never_shows_a_lucky_one(desktop, database):
    fair.seed_fair(database, strict=True)
    page = desktop.visit("/strict-fair/beginner").page
    desktop.click(fair.EASY)
    desktop.saved()
    network = Network(desktop).hold()
    desktop.click(fair.HARD)
    desktop.shows(fair.HARD, "open")
    page.evaluate(NOTE_STATES, fair.LUCKY)
    desktop.click(fair.LUCKY)
    expect(desktop.cell(fair.LUCKY)).to_contain_class("pressed")
    network.recover()
    desktop.shows(fair.LUCKY, "exploded")
    assert page.evaluate("[...states]") == ["exploded"]
    expect(page.locator("#verdict")).to_contain_text("In Strict, a needless guess is always a mine")
    expect(page.locator("#board [data-note~=mark-safe]")).to_have_count(1)
