"""Text, files and links find their way from Analyse, and a dropped file from any page."""

import pytest
from playwright.sync_api import expect

from tests.formats.builders import GAME, evf
from tests.support.bringing import CLIPBOARD, drop, open_analyse, pick, type_position
from tests.support.browser import PHONE
from tests.support.looks import violations
from tests.support.replays import make_replay, zip_up


def test_it_opens_with_the_question_and_no_board(new_player):
    page = open_analyse(new_player(PHONE | {"viewport": {"width": 320, "height": 568}}))
    expect(page.get_by_label("Choose a screenshot")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("gridcell")).to_have_count(0)


def test_a_phone_shows_a_refusal_under_the_box_and_then_the_answer(phone):
    page = open_analyse(phone)
    type_position(phone, "xxxx\n11211\n.....")
    expect(page.get_by_text("Line 1 is too short")).to_be_in_viewport(ratio=1)
    expect(page.locator(".refusal pre")).to_be_in_viewport(ratio=1)

    type_position(phone, "xxxxx\n11211\n.....")
    expect(page.locator("#summary")).to_contain_text("3 safe squares and 2 certain mines.")
    expect(page.locator("#reading")).to_contain_text("Read x as covered")
    expect(phone.cell((0, 0))).to_be_in_viewport()

    page.go_back()
    expect(page.get_by_role("textbox")).to_have_value("xxxxx\n11211\n.....")
    expect(page.locator(".refusal")).to_be_empty()
    page.go_forward()
    expect(page.locator("#verdict")).to_have_text("Yes, there is a safe move")


def test_text_is_pasted_by_its_key_or_by_the_button(new_player):
    player = new_player(permissions=CLIPBOARD)
    page = open_analyse(player)
    player.button("Paste").click()
    expect(page.get_by_role("dialog")).to_contain_text("nothing to paste")
    player.button("Close").click()
    page.evaluate("navigator.clipboard.writeText('3x2x2\\nHHH\\n121')")
    player.button("Paste").click()
    expect(page.locator("#summary")).to_have_text("1 safe square and 2 certain mines.")
    page.evaluate("navigator.clipboard.writeText('3x2x1\\nHHH\\n111')")
    player.press("Control+v")
    expect(page.locator("#summary")).to_have_text("2 safe squares and 1 certain mine.")


@pytest.mark.parametrize("by_key", [True, False])
def test_a_spreadsheets_cells_are_pasted_as_text_and_not_as_their_picture(new_player, by_key):
    player = new_player(permissions=CLIPBOARD)
    page = open_analyse(player)
    page.evaluate(
        """async (text) => navigator.clipboard.write([new ClipboardItem({
            "text/plain": new Blob([text], {type: "text/plain"}),
            "image/png": await new Promise((done) => document.createElement("canvas").toBlob(done))})])""",
        "x\tx\tx\n1\t2\t1",
    )
    if by_key:
        player.press("Control+v")
    else:
        page.locator("#paste").click()
    expect(page.locator("#reading")).to_contain_text("Read x as covered: 3x2")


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
    phone.page.get_by_role("button", name="Game 3 Won in 2.500 s").tap()
    phone.page.wait_for_url("**/review")
    expect(phone.page.locator("#verdict")).not_to_be_empty()


def test_slow_work_shows_that_it_is_busy_and_can_be_cancelled(desktop):
    desktop.intercept("**/api/v1/analysis", lambda _route: None, times=1)
    desktop.intercept("**/api/v1/files*", lambda _route: None, times=1)
    page = open_analyse(desktop)
    type_position(desktop, "3x2x2\nHHH\n121")
    with page.expect_event("requestfailed"):
        desktop.button("Cancel").click()
    expect(page.get_by_text("Reading…")).to_be_hidden()
    desktop.button("Read it").press("Enter")
    page.locator("#busy").get_by_role("button", name="Cancel").press("Enter")
    expect(page.locator("#summary")).to_have_text("Cancelled.")
    desktop.button("Try again").click()
    expect(page.locator("#summary")).to_have_text("1 safe square and 2 certain mines.")


def test_a_cut_link_says_so(phone):
    path = phone.server.api("POST", "links/position", {"rows": ["HHH", "121"], "mines": 2})["path"]
    for address in (path[:-4], path[:-4].replace("analysis", "open")):
        phone.page.goto(phone.server.url + address)
        expect(phone.page.get_by_text("was cut short")).to_be_in_viewport()
        expect(phone.page.get_by_text("Working…").locator("visible=true")).to_have_count(0)


def test_the_old_address_of_the_file_opener_leads_here(desktop):
    desktop.page.goto(f"{desktop.server.url}/open")
    expect(desktop.page.get_by_label("Choose a file")).to_be_attached()
    desktop.page.wait_for_url("**/analysis")


@pytest.mark.parametrize("path", ["/guide", "/classic/beginner", "/analysis"])
def test_a_file_dropped_on_any_page_goes_to_its_place(desktop, tmp_path, path):
    page = desktop.page

    def drop_file(name, data):
        (tmp_path / name).write_bytes(data)
        drop(desktop, tmp_path / name)

    page.goto(desktop.server.url + path, wait_until="networkidle")
    drop_file("<i>.mbf", b"\1\2\3")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("<i>.mbf: ")
    drop_file("no-extension", zip_up({"a.evf": make_replay(1)}))
    expect(page.get_by_role("dialog")).to_contain_text("1 replay imported")
    desktop.button("Close").click()
    drop_file("stuck.mine", b"3x2x2\nHHH\n121")
    expect(page.locator("#summary")).to_have_text("1 safe square and 2 certain mines.")


def test_a_dropped_export_is_imported_once_the_player_agrees(desktop, new_device, tmp_path):
    friend, page = new_device(), desktop.page
    friend.post("replays", content=make_replay(2)).raise_for_status()
    (tmp_path / "download").write_bytes(friend.get("export").content)
    page.goto(desktop.server.url, wait_until="networkidle")
    drop(desktop, tmp_path / "download")
    expect(page.get_by_role("dialog")).to_contain_text("download looks like an export")
    assert desktop.server.api("GET", "player")["games"] == 0
    desktop.button("Import it").click()
    expect(page.get_by_role("dialog")).to_contain_text("Added 1 game.")
    assert violations(page) == []


def test_a_drop_with_no_connection_says_so_and_works_later(desktop, tmp_path):
    page = desktop.page
    (path := tmp_path / "stuck.mine").write_text("3x2x2\nHHH\n121")
    page.goto(f"{desktop.server.url}/guide", wait_until="networkidle")
    page.context.set_offline(True)
    drop(desktop, path)
    expect(page.get_by_role("alertdialog")).to_contain_text("Check the connection")
    desktop.button("Close").click()
    page.context.set_offline(False)
    drop(desktop, path)
    expect(page.locator("#verdict")).to_have_text("Yes, there is a safe move")
