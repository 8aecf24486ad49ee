from playwright.sync_api import expect

from minewise.core.layout import Layout
from minewise.core.moves import Move, MoveKind
from minewise.formats import replay_game, write_contents
from tests.support.bringing import pick
from tests.support.looks import violations
from tests.support.seeding import BEGINNER
from tests.support.server import Server

LAYOUT = Layout.from_rows(BEGINNER)


def test_a_replay_file_is_reviewed_and_its_names_stay_text(desktop):
    moves = [Move(MoveKind.OPEN, (0, 0)), Move(MoveKind.OPEN, (3, 4), 900)]
    name = "<img src=x>"
    pick(desktop, "wrong-extension.txt", write_contents(replay_game(LAYOUT, moves, player=name), "evf"))
    desktop.page.wait_for_url("**/review")
    expect(desktop.page.locator("#verdict")).to_contain_text("Avoidable")
    expect(desktop.page.locator("header p")).to_contain_text(name)
    expect(desktop.page.get_by_text("sets no best time")).to_be_visible()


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
    expect(desktop.page.get_by_role("dialog")).to_contain_text("board.mbf: Cannot read this as MBF.")
    assert violations(desktop.page) == []


def test_a_challenge_opens_on_another_install(new_player, layout, tmp_path):
    player = new_player(permissions=["clipboard-read", "clipboard-write"]).visit("/classic/beginner")
    player.clear(layout)
    player.from_details("Challenge a friend")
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
