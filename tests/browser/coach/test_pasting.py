from playwright.sync_api import expect

from tests.browser.coach.test_sharing import pick
from tests.formats.builders import GAME, evf
from tests.support.looks import violations


def paste(player, text):
    player.page.get_by_label("Or paste a position").fill(text)
    player.button("Read it").click()


def test_a_phone_shows_a_refusal_and_then_the_reading_under_the_box(phone):
    page = phone.page
    held = []
    phone.intercept("**/api/v1/analysis", lambda route: held.append(route), times=1)
    page.goto(f"{phone.server.url}/analysis")
    paste(phone, "xxxx\n11211\n.....")
    expect(page.get_by_text("Line 1 is too short")).to_be_in_viewport(ratio=1)
    # The empty board's analysis comes late, and makes room for itself above the refusal.
    phone.until(lambda: held)[0].continue_()
    expect(page.locator("#summary")).to_have_text("0 safe squares and 0 certain mines.")
    expect(page.locator(".refusal pre")).to_be_in_viewport(ratio=1)
    assert violations(page) == []

    paste(phone, "xxxxx\n11211\n.....")
    expect(page.get_by_text("Read x as covered")).to_be_in_viewport()
    expect(page.locator(".refusal")).to_be_empty()
    expect(page.locator("#summary")).to_have_text("3 safe squares and 2 certain mines.")
    phone.button("See the board").tap()
    expect(phone.cell((0, 0))).to_be_in_viewport()

    page.reload()
    mines = page.get_by_role("spinbutton", name="Mines")
    expect(page.locator("#caveat")).to_contain_text("no mine count")
    expect(mines).to_have_value("")
    mines.fill("3")
    mines.blur()
    expect(page.locator("#summary")).to_contain_text("the mine total is too high")
    mines.fill("")
    mines.blur()
    expect(page.locator("#caveat")).to_contain_text("no mine count")


def test_a_file_says_how_it_was_read_before_it_is_used(desktop):
    page = desktop.page
    pick(desktop, "a.txt", b"2\n#####\n11211")
    expect(page.locator("#reading")).to_contain_text("'#' as covered")
    pick(desktop, "a.txt", b"*   *\n *  *\n")
    expect(page.get_by_text("Read spaces as safe: 5x2, 4 mines.")).to_be_visible()
    page.get_by_role("link", name="Play it").click()
    expect(desktop.ready().page.get_by_role("gridcell")).to_have_count(10)


def test_a_game_is_chosen_from_a_set(phone):
    entries = (b"name\0" + len(data).to_bytes(4) + data for data in (evf(GAME[:5]), evf(mode=11), evf()))
    pick(phone, "sitting.evfs", bytes(3) + b"".join(entries))
    expect(phone.page.get_by_role("button", name="Game 2 Cannot read")).to_be_disabled()
    assert violations(phone.page) == []
    phone.page.get_by_role("button", name="Game 3 Won in 2.500 s").tap()
    expect(phone.page.locator("#verdict")).not_to_be_empty()


def test_slow_work_shows_that_it_is_busy_and_can_be_cancelled(desktop):
    page = desktop.page
    desktop.intercept("**/api/v1/analysis", lambda _route: None)
    desktop.intercept("**/api/v1/files*", lambda _route: None)
    page.goto(f"{desktop.server.url}/analysis")
    page.locator("#busy").get_by_role("button", name="Cancel").click()
    expect(page.locator("#summary")).to_have_text("Cancelled.")
    paste(desktop, "xxx\n121")
    with page.expect_event("requestfailed"):
        page.locator(".opener").get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("Reading…")).to_be_hidden()
    page.unroute("**/api/v1/analysis")
    desktop.button("Try again").click()
    expect(page.locator("#summary")).to_have_text("0 safe squares and 0 certain mines.")


def test_a_cut_link_says_so(phone):
    path = phone.server.api("POST", "links/position", {"rows": ["HHH", "121"], "mines": 2})["path"]
    for address in (path[:-4], path[:-4].replace("analysis", "open")):
        phone.page.goto(phone.server.url + address)
        expect(phone.page.get_by_text("was cut short")).to_be_in_viewport()
        expect(phone.page.get_by_text("Working…").locator("visible=true")).to_have_count(0)
