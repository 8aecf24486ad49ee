import pytest
from playwright.sync_api import expect

MINE, NUMBER, SAFE = (3, 4), (2, 4), (3, 5)
BLANK = ["H" * 9] * 9


def take_up_keys(player):
    """Waits for the help, since keys within one frame are read out together."""
    player.press("ArrowLeft")
    expect(player.page.locator("#live")).to_contain_text("Esc pauses.")


def test_a_whole_game_by_keys(desktop):
    def open_by_keys(square):
        desktop.walk(square)
        desktop.press("Enter")

    desktop.visit("/classic/beginner").press("Tab", "Tab")
    layout = desktop.begin(act=open_by_keys)
    expect(desktop.page.locator("#live")).to_contain_text("Row 5, column 5: empty. Opened")
    desktop.clear(layout, open_by_keys)
    expect(desktop.page.get_by_role("heading", name="Board cleared")).to_be_focused()
    expect(desktop.button("Play again")).to_be_enabled()
    desktop.press("Space", "Enter")
    expect(desktop.page.get_by_role("dialog")).to_be_visible()
    desktop.press("Tab", "Enter")
    assert desktop.rows() == BLANK
    expect(desktop.page.locator("[role=gridcell]:focus")).to_have_count(1)


def test_flag_chord_and_what_is_read_out(player):
    live = player.page.locator("#live")
    take_up_keys(player)
    player.walk(MINE)
    player.press("f")
    expect(live).to_have_text("Row 5, column 4: flagged. 9 mines left.")
    player.press("Enter")
    expect(live).to_have_text("Row 5, column 4: flagged. Remove the flag to open it.")
    player.press("f")
    player.shows(MINE, "covered")
    player.press("f", "a", "n")
    # Keys within one frame are read out together.
    expect(live).to_contain_text(
        "Around row 5, column 3; above left: empty; above: 1; above right: 1; left: 1; right: flagged; "
        "below left: covered; below: covered; below right: covered."
    )
    player.press("Space")
    expect(live).to_have_text("Row 5, column 3: 1. Opened 3 squares.")
    expect(player.cell(SAFE)).to_have_accessible_name("Row 6, column 4: 1")


def test_flag_mode_by_keys(player):
    player.press("ArrowLeft")
    player.walk(MINE)
    player.press(*["Tab"] * 9, "Space")
    expect(player.button("Flag mode")).to_have_attribute("aria-pressed", "true")
    player.press(*["Shift+Tab"] * 9, "Enter")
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
    desktop.page.add_init_script("addEventListener('focusin', () => { window.tookFocus = true; })")
    assert desktop.visit("/classic/beginner").page.evaluate("window.tookFocus") is None


@pytest.mark.parametrize("keys", [["F2"], ["Tab", "Enter"]])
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
    expect(player.page.locator("#live")).to_have_text("Paused.")
    player.press("Escape")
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
