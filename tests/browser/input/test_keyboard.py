import re

import pytest
from playwright.sync_api import expect

MINE, NUMBER, SAFE = (3, 4), (2, 4), (3, 5)
BLANK = ["H" * 9] * 9


def take_up_keys(player):
    """Waits for the help, since keys within one frame are read out together."""
    expect(player.page.locator("#live")).to_contain_text("H hints. Esc pauses.")
    player.press("ArrowLeft")


def outline(player):
    return player.page.locator("[role=gridcell]:focus").evaluate(
        "cell => getComputedStyle(cell).outlineStyle"
    )


def test_a_whole_game_by_keys(desktop):
    def open_by_keys(square):
        desktop.walk(square)
        desktop.press("Enter")

    desktop.visit("/classic/beginner")
    layout = desktop.begin(act=open_by_keys)
    expect(desktop.page.locator("#live")).to_have_text(re.compile(r"^empty\. \d+ opened\.$"))
    desktop.clear(layout, open_by_keys)
    expect(desktop.page.get_by_role("dialog", name="Board cleared")).to_be_focused()
    expect(desktop.button("Play again")).to_be_enabled()
    desktop.press("Space", "Enter")
    expect(desktop.page.get_by_role("dialog")).to_be_visible()
    desktop.button("Play again").press("Enter")
    assert desktop.rows() == BLANK
    expect(desktop.page.locator("[role=gridcell]:focus")).to_have_count(1)


def test_flag_chord_and_what_is_read_out(player):
    live = player.page.locator("#live")
    take_up_keys(player)
    player.walk(MINE)
    player.press("f")
    expect(live).to_have_text("flagged. 9 mines left.")
    # A new name under the focus would have some screen readers say it twice.
    expect(player.cell(MINE)).to_have_accessible_name("covered")
    expect(player.cell(NUMBER)).to_have_accessible_name("1, needs 0, 3 covered")
    player.press("Enter")
    expect(live).to_have_text("Remove the flag to open it.")
    player.press("f")
    player.shows(MINE, "covered")
    player.press("f", "a", "n")
    expect(player.cell(MINE)).to_have_accessible_name("flagged")
    # Keys within one frame are read out together.
    expect(live).to_contain_text(
        "covered below right, below, below left. flagged right. 1 above, above right, left."
    )
    player.press("Space")
    expect(live).to_have_text("1, done. 3 opened.")
    expect(player.cell(SAFE)).to_have_accessible_name(re.compile("^1, needs 0, . covered$"))


def test_keys_find_the_work_and_read_a_row_and_a_step_is_told_only_by_the_focus(player):
    live = player.page.locator("#live")
    take_up_keys(player)
    player.walk(NUMBER)
    player.press("k")
    assert player.cursor() == (1, 4)
    player.press("j", "ArrowRight")
    assert player.cursor() == MINE
    expect(live).to_contain_text("Esc pauses.")
    player.press("l")
    expect(live).to_have_text("3 ones, 6 covered.")


def test_a_game_opens_with_the_focus_on_its_board_and_no_cursor_in_view(desktop):
    desktop.visit("/classic/beginner")
    expect(desktop.cell((4, 4))).to_be_focused()
    desktop.press("Space")
    assert (outline(desktop), desktop.rows()) == ("none", BLANK)
    desktop.press("Enter")
    desktop.shows((4, 4), "open")


def test_a_cursor_that_nobody_saw_makes_no_move_in_a_game_under_way(player):
    player.press("Enter")
    assert (outline(player), player.saved()["clicks"]) == ("solid", 1)


def test_flag_mode_by_keys(player):
    player.press("ArrowLeft")
    player.walk(MINE)
    tabs = 0
    while player.page.evaluate("document.activeElement.id") != "flag-mode":
        player.press("Tab")
        tabs += 1
        assert tabs < 20
    player.press("Space")
    expect(player.button("Flag mode")).to_have_attribute("aria-pressed", "true")
    player.press(*["Shift+Tab"] * tabs, "Enter")
    player.shows(MINE, "flag")


@pytest.mark.parametrize("keys", [[], ["d"]])
def test_space_restarts_after_a_move_by_mouse(player, keys):
    player.press(*keys)
    player.click(MINE, button="right")
    player.press("Space")
    assert player.rows() == BLANK


def test_a_key_places_a_question_mark(player):
    player.press("ArrowLeft")
    player.walk(MINE)
    for key, state in (("q", "question"), ("?", "covered")):
        player.press(key)
        player.shows(MINE, state)


def test_a_game_that_opens_at_once_shows_no_cover(desktop, layout):
    desktop.page.add_init_script("addEventListener('focusin', (e) => (window.tookFocus ||= !e.target.role))")
    assert desktop.visit("/classic/beginner").page.evaluate("window.tookFocus") is False


@pytest.mark.parametrize("keys", [["F2"], ["Shift+Tab", "Enter"]])
def test_restart_and_undo_by_keys(player, keys):
    before = player.rows()
    player.press(*keys)
    assert player.rows() == BLANK
    player.press("u")
    assert player.rows() == before


def test_escape_hides_the_board_and_gives_the_cursor_back(player):
    take_up_keys(player)
    cursor = player.cursor()
    player.press("Escape", "ArrowLeft", "f", "n")
    expect(player.page.get_by_role("gridcell")).to_have_count(0)
    expect(player.page.locator("#live")).to_contain_text("Esc pauses.")
    player.press("Escape")
    expect(player.page.locator("#live")).to_have_text("Resumed.")
    assert (player.cursor(), player.saved()["clicks"]) == (cursor, 1)


def test_keys_with_ctrl_or_in_a_form_make_no_move(player):
    player.press("ArrowLeft", "Control+f", "Meta+f", "Control+Enter")
    player.open_settings("Look")
    player.page.get_by_role("switch", name="Sound").focus()
    player.press("f", "Space", "F2", "Escape")
    assert player.saved()["clicks"] == 1


@pytest.mark.parametrize(
    "events",
    [{"click": 0}, {"mousedown": 0, "mouseup": 0, "click": 0}, {"mousedown": 0, "mouseup": 0, "click": 1}],
    ids=["a click alone", "WebKit", "Chromium"],
)
def test_a_screen_readers_press_acts_once(player, events):
    player.button("Flag mode").click()
    x, y = player.point(MINE)
    for name, detail in events.items():
        player.cell(MINE).dispatch_event(name, {"detail": detail, "clientX": x, "clientY": y})
    assert (player.saved()["clicks"], player.squares("F"), player.cursor()) == (2, [MINE], MINE)


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_after_escape_the_resume_button_takes_the_keys(player, key):
    player.click(MINE, button="right")
    player.press("Escape", key)
    expect(player.page.get_by_role("grid")).to_be_visible()
    player.shows(MINE, "flag")
