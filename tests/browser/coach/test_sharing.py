from playwright.sync_api import expect

from minewise.core.layout import Layout
from minewise.core.moves import Move, MoveKind
from minewise.formats import replay_game, write_contents
from tests.support.looks import violations
from tests.support.seeding import BEGINNER
from tests.support.server import Server

LAYOUT = Layout.from_rows(BEGINNER)


def pick(player, name, data):
    player.page.goto(f"{player.server.url}/open")
    player.page.set_input_files(".drop [type=file]", {"name": name, "mimeType": "text/plain", "buffer": data})


def test_a_replay_file_is_reviewed_and_its_names_stay_text(desktop):
    moves = [Move(MoveKind.OPEN, (0, 0)), Move(MoveKind.OPEN, (3, 4), 900)]
    name = "<img src=x>"
    pick(desktop, "wrong-extension.txt", write_contents(replay_game(LAYOUT, moves, player=name), "evf"))
    expect(desktop.page.locator("#verdict")).to_contain_text("Avoidable")
    expect(desktop.page.locator("header p")).to_contain_text(name)
    expect(desktop.page.get_by_text("not verified")).to_be_visible()


def test_a_board_dropped_on_the_start_screen_is_played_beside_the_waiting_game(desktop, layout):
    page = desktop.page
    page.goto(desktop.server.url)
    transfer = page.evaluate_handle(
        "(text) => { const all = new DataTransfer(); all.items.add(new File([text], 'b')); return all; }",
        "\r\n".join(BEGINNER),
    )
    page.locator("body").dispatch_event("drop", {"dataTransfer": transfer})
    assert desktop.ready().begin((8, 0)) == LAYOUT
    page.get_by_role("link", name="Start screen").click()
    expect(page.get_by_role("link", name="Continue Beginner")).to_be_visible()
    page.get_by_role("link", name="Continue Practice Beginner").click()
    desktop.ready().clear(LAYOUT)
    expect(page.get_by_role("dialog")).to_contain_text("sets no record")


def test_a_damaged_file_is_named_with_the_cause(desktop):
    pick(desktop, "board.mbf", write_contents(LAYOUT, "mbf")[:-3])
    expect(desktop.page.get_by_role("alert")).to_contain_text("board.mbf: Cannot read this as MBF.")
    assert violations(desktop.page) == []


def test_a_challenge_opens_on_another_install(new_player, layout, tmp_path):
    player = new_player(permissions=["clipboard-read", "clipboard-write"]).visit("/classic/beginner")
    player.clear(layout)
    player.button("Challenge a friend").click()
    expect(player.button("Copied")).to_be_visible()
    link = player.page.evaluate("navigator.clipboard.readText()")
    time = player.saved()["clock_ms"] / 1000
    friend = new_player()
    friend.server = Server(tmp_path / "other.db")
    try:
        friend.visit(link.removeprefix(player.server.url))
        expect(friend.page.locator("#tip")).to_contain_text(f"in {time:.3f} s")
        expect(friend.cell((0, 0))).to_contain_class("start")
        friend.clear(friend.begin((0, 0)))
        expect(friend.page.get_by_role("dialog")).to_contain_text("than your friend")
    finally:
        friend.server.stop()


def test_the_analysis_board_follows_mouse_and_keys_and_has_a_link(desktop, new_player):
    page, summary = desktop.page, desktop.page.locator("#summary")
    page.goto(f"{desktop.server.url}/analysis")
    for name, value in (("Mines", "2"), ("Width", "3"), ("Height", "2")):
        page.get_by_role("spinbutton", name=name).fill(value)
        desktop.press("Tab")
    desktop.hover((0, 1))
    page.mouse.down()
    desktop.hover((1, 1))
    desktop.hover((2, 1))
    page.mouse.up()
    expect(summary).to_contain_text("No layout fits")
    desktop.click((1, 1))
    desktop.press("5")
    expect(desktop.cell((1, 1))).to_have_attribute("data-note", "fault")
    desktop.press("2")
    expect(summary).to_have_text("1 safe square and 2 certain mines.")
    expect(page.locator(".advice")).to_contain_text("Row 1, column 2 is safe.")
    assert violations(page) == []
    other = new_player()
    other.page.goto(page.url)
    expect(other.page.locator("#summary")).to_have_text("1 safe square and 2 certain mines.")


def test_the_analysis_board_takes_taps_and_pasted_text(phone):
    page = phone.page
    page.goto(f"{phone.server.url}/analysis")
    page.get_by_label("Or paste a position").fill("3x2x1\nHHH\n11")
    phone.button("Read it").tap()
    expect(page.locator(".refusal")).to_contain_text("Line 3")
    page.get_by_label("Or paste a position").fill("My position\n3 x 2 x 1\nh,h,h\n1,1,h\n")
    phone.button("Read it").tap()
    expect(phone.cell((0, 0))).to_have_text("50")
    page.get_by_role("radio", name="1").tap()
    phone.cell((2, 1)).tap()
    expect(page.locator("#summary")).to_have_text("2 safe squares and 1 certain mine.")
