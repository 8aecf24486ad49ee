import re

import pytest
from playwright.sync_api import expect

MINE, NUMBER, SAFE = (3, 4), (2, 4), (3, 5)


def test_a_whole_game_from_the_start_screen(desktop):
    page = desktop.page
    page.goto(desktop.server.url)
    desktop.button("Play").click()
    layout = desktop.ready().begin()
    desktop.clear(layout)
    dialog = page.get_by_role("dialog", name="Board cleared")
    expect(dialog).to_contain_text("Personal best!")
    game = desktop.saved()
    assert desktop.rows() == game["rows"]
    assert set(desktop.squares("F")) == layout.mines
    expect(page.locator("#mines")).to_have_text("0")
    expect(page.locator("#face")).to_have_attribute("data-face", "won")
    desktop.button("Details").click()
    expect(dialog.get_by_text("NF")).to_be_visible()
    result, time = game["result"], f"{game['clock_ms'] / 1000:.3f}\xa0s"
    figures = dialog.locator("[data-figure]").all_text_contents()
    assert figures[:2] == [time, str(result["3bv"])]
    assert float(figures[2]) == pytest.approx(result["3bv_per_second"], abs=0.006)
    assert figures[3:6] == [str(result["openings"]), str(result["islands"]), str(game["clicks"])]
    assert int(figures[6].rstrip("%")) == pytest.approx(100 * result["efficiency"], abs=0.6)
    desktop.link("Start screen").click()
    expect(page.get_by_text("Best time")).to_be_visible()


def test_a_loss_shows_the_mines_and_offers_the_same_board(player, layout):
    player.click((0, 5), button="right")
    player.click(SAFE, button="right")
    player.click(MINE)
    expect(player.page.get_by_role("dialog", name="You hit a mine")).to_be_visible()
    assert (player.squares("X"), player.squares("W"), player.squares("F")) == ([MINE], [SAFE], [(0, 5)])
    assert set(player.squares("*")) == layout.mines - {MINE, (0, 5)}
    player.from_details("Retry board")
    player.shows(MINE, "covered")
    assert player.layout() == layout
    player.clear(layout)
    expect(player.page.get_by_role("dialog")).to_contain_text("A second go at the same board sets no record.")


def test_right_click_cycles_the_marks_and_a_flag_blocks_opening(player):
    player.click(MINE, button="right")
    player.click(MINE)
    player.shows(MINE, "flag")
    expect(player.page.locator("#mines")).to_have_text("9")
    for state in ("question", "covered"):
        player.click(MINE, button="right")
        player.shows(MINE, state)


def test_without_question_marks_a_right_click_toggles(player):
    player.button("Settings").click()
    player.page.get_by_role("switch", name="Question marks").uncheck()
    player.button("Done").click()
    player.until(lambda: not player.server.api("GET", "settings")["question_marks"])
    player.visit("/classic/beginner")
    for state in ("flag", "covered"):
        player.click(MINE, button="right")
        player.shows(MINE, state)


def both_buttons(player):
    player.hover(NUMBER)
    player.page.mouse.down()
    player.page.mouse.down(button="right")
    player.page.mouse.up(button="right")
    # The second release must not open this mine.
    player.hover((0, 5))
    player.page.mouse.up()


@pytest.mark.parametrize(
    "chord",
    [
        lambda player: player.click(NUMBER),
        lambda player: player.click(NUMBER, click_count=2),
        lambda player: player.click(NUMBER, button="middle"),
        lambda player: (player.button("Flag mode").click(), player.click(NUMBER)),
        both_buttons,
    ],
    ids=["click", "double click", "middle", "flag mode", "both buttons"],
)
def test_chording(player, chord):
    player.click(MINE, button="right")
    chord(player)
    player.shows(SAFE, "open")
    assert player.saved()["status"] == "playing"


def test_flag_slide_and_chord_counts_two_clicks(player):
    player.hover(MINE)
    player.page.mouse.down(button="right")
    player.shows(MINE, "flag")
    player.page.mouse.down()
    player.hover(NUMBER)
    player.page.mouse.up()
    player.page.mouse.up(button="right")
    player.shows(SAFE, "open")
    assert player.saved()["clicks"] == 1 + 2


def test_a_chord_on_a_wrong_flag_marks_it_and_says_why(player):
    player.click((8, 7), button="right")
    player.click(SAFE, button="right")
    player.click(NUMBER)
    expect(player.page.get_by_role("dialog", name="You hit a mine")).to_contain_text(
        "the number you pressed trusted this flag"
    )
    expect(player.page.locator("#board [data-note~=mark-wrong_flag]")).to_have_count(1)
    expect(player.cell(SAFE)).to_have_css("outline-style", "dashed")
    assert set(player.squares("W")) == {SAFE, (8, 7)}


def test_the_pressed_look_follows_the_pointer_and_never_sticks(player):
    page, pressed = player.page, player.page.locator(".pressed")
    before = player.rows()
    player.hover(MINE)
    page.mouse.down()
    expect(page.locator("#face")).to_have_attribute("data-face", "pressing")
    player.hover(SAFE)
    expect(pressed).to_have_attribute("data-y", "5")
    page.mouse.move(5, 5)
    page.mouse.up()
    player.hover(MINE)
    page.mouse.down()
    page.evaluate("dispatchEvent(new Event('blur'))")
    expect(pressed).to_have_count(0)
    page.mouse.up()
    assert player.rows() == before
    assert page.evaluate("getSelection().toString()") == ""


def test_flags_start_the_clock_and_the_counter_goes_negative(desktop):
    desktop.visit("/classic/4x4x1")
    expect(desktop.page.locator("#clock")).to_have_text("0")
    desktop.button("Flag mode").click()
    desktop.click((0, 0))
    assert desktop.page.locator("#clock").text_content() != "0"
    desktop.click((1, 0))
    expect(desktop.page.locator("#mines")).to_have_text("-1")
    desktop.click((1, 0))
    desktop.shows((1, 0), "covered")


def test_a_restart_can_be_undone(player):
    player.click(MINE, button="right")
    before = player.rows()
    player.button("New game").click()
    assert player.rows() == ["H" * 9] * 9
    player.click((8, 8), button="right")
    player.button("Undo").click()
    assert player.rows() == before
    player.click(NUMBER)
    player.shows(SAFE, "open")
    assert player.saved()["rows"] == player.rows()


def test_a_double_click_on_resume_opens_nothing(player):
    before = player.saved()["clicks"]
    player.button("Pause").click()
    expect(player.page.get_by_role("grid")).to_have_count(0)
    player.button("Resume").dblclick()
    expect(player.page.get_by_role("grid")).to_be_visible()
    assert player.saved()["clicks"] == before


def test_the_largest_board_scrolls_and_plays_at_one_click_a_square(desktop):
    desktop.visit("/classic/100x100x2000")
    layout = desktop.begin((50, 50))
    desktop.page.mouse.wheel(5000, 5000)
    corner = max(square for square in desktop.covered_safe(layout) if square[1] == 99)
    expect(desktop.cell(corner)).to_be_in_viewport()
    desktop.click(corner)
    desktop.shows(corner, "open")


def test_zoomed_out_the_first_click_only_selects(desktop):
    desktop.visit("/classic/60x60x600")
    for _ in range(3):
        desktop.button("Zoom out").click()
    desktop.click((11, 4))
    expect(desktop.page.locator("#selection")).to_have_text("Row 5, column 12: covered")
    desktop.click((11, 4))
    desktop.shows((11, 4), "open")
    desktop.press("0")
    expect(desktop.page.locator("#pad")).to_be_hidden()


def test_the_custom_form_gives_the_range_and_is_remembered(desktop):
    page = desktop.page
    page.goto(desktop.server.url)
    page.get_by_role("radio", name=re.compile("Custom")).check()
    for name, bad, good, limits in [
        ("Width", "", "12", "4 to 100"),
        ("Height", "2.5", "10", "4 to 100"),
        ("Mines", "-1", "30", "1 to 111"),
        ("Mines", "112", "30", "1 to 111"),
    ]:
        page.get_by_role("spinbutton", name=name).fill(bad)
        desktop.button("Play").click()
        expect(page.locator("#range")).to_have_text(f"{name} must be a whole number from {limits}.")
        page.get_by_role("spinbutton", name=name).fill(good)
    expect(page.locator("#density")).to_have_text("25.0% of the squares are mines.")
    desktop.button("Play").click()
    assert desktop.ready().rows() == ["H" * 12] * 10
    page.get_by_role("link", name="Start screen").click()
    expect(page.get_by_role("spinbutton", name="Mines")).to_have_value("30")


def press_and_release(player, square, **options):
    x, y = player.point(square)
    devtools = player.page.context.new_cdp_session(player.page)
    for phase in ("mousePressed", "mouseReleased"):
        devtools.send("Input.dispatchMouseEvent", {"type": phase, "x": x, "y": y, "clickCount": 1, **options})


def test_a_pen_opens_and_its_barrel_button_flags(player):
    press_and_release(player, (3, 4), pointerType="pen", button="right")
    press_and_release(player, (3, 5), pointerType="pen", button="left")
    player.shows((3, 4), "flag")
    player.shows((3, 5), "open")
    assert player.saved()["clicks"] == 3


def test_the_back_button_leaves_only_a_game_that_is_not_running(desktop, layout):
    desktop.page.goto(desktop.server.url)
    desktop.visit("/classic/beginner")
    press_and_release(desktop, (3, 4), button="back")
    desktop.click((3, 5))
    assert desktop.saved()["clicks"] == 2
    desktop.press("Escape")
    press_and_release(desktop, (3, 4), button="back")
    desktop.page.wait_for_url(desktop.server.url + "/")
