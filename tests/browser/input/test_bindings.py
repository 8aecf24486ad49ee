"""Choosing keys, and keys that act under the pointer."""

from playwright.sync_api import expect

from minewise.play.players.keys import ACTIONS

MINE, NUMBER, SAFE = (3, 4), (2, 4), (2, 5)


def prompt(player):
    return player.page.get_by_role("tabpanel").get_by_role("status")


def saves(player, keys):
    player.until(lambda: player.server.api("GET", "settings")["keys"] == keys)


def test_a_clash_is_explained_and_the_moved_key_works_and_is_named_everywhere(player):
    hint = player.page.locator("#hint")
    expect(hint).to_have_attribute("title", "Hint (H)")
    player.open_settings("Keys")
    player.button("F, for Flag").press("Enter")
    player.press("h")
    expect(prompt(player)).to_have_text("H is the key for Hint. Move it to Flag? Hint would have no key.")
    player.press("Enter")
    expect(player.button("H, for Flag")).to_be_focused()
    expect(hint).to_have_attribute("title", "Hint")
    player.button("Add a key for Hint").press("Space")
    player.press("y")
    saves(player, {"flag": ["h"], "hint": ["y"]})

    player.visit("/classic/beginner")
    expect(hint).to_have_attribute("aria-keyshortcuts", "Y")
    player.press("ArrowLeft")
    expect(player.page.locator("#live")).to_contain_text("H flags.")
    player.walk(MINE)
    player.press("h", "f")
    assert player.squares("F") == [MINE]
    player.press("y")
    expect(player.page.locator("#live")).to_contain_text("Press Y for more.")


def test_keys_are_removed_refused_and_restored(player):
    player.open_settings("Keys")
    player.button("C, for Open around a number").click()
    player.press("Control+x")
    expect(prompt(player)).to_contain_text("belong to the browser")
    player.press("w")
    expect(prompt(player)).to_have_text("W is the key for Move up. Move it to Open around a number?")
    player.press("Escape")
    expect(player.button("C, for Open around a number")).to_be_focused()
    player.button("Space, for Open").click()
    player.press("Delete")
    player.button("C, for Open around a number").click()
    player.press("Space")
    saves(player, {"open": ["enter"], "chord": [" "]})
    player.button("Restore default keys").click()
    saves(player, {})
    expect(player.button("Space, for Open")).to_be_visible()


def test_the_server_and_the_page_know_the_same_actions(player):
    module = player.page.locator("link[href$='joined/common.js']").get_attribute("href")
    known = player.page.evaluate("path => import(path).then(keys => Object.keys(keys.DEFAULT_KEYS))", module)
    assert known == [action for section in ACTIONS.values() for action in section]


def test_keys_act_under_the_pointer_until_the_cursor_moves(desktop, layout):
    desktop.server.api("PATCH", "settings", {"keys_at_pointer": True})
    player = desktop.visit("/classic/beginner")
    player.button("Flag mode").dblclick()
    for square, key in ((MINE, "f"), ((8, 7), "Space"), (NUMBER, "c")):
        player.hover(square)
        player.press(key)
    assert player.squares("F") == [MINE]
    assert not {SAFE, (8, 7)} & set(player.squares("H"))
    player.page.mouse.move(1, 1)
    player.press("Space", "f")
    assert player.saved()["clicks"] == 4
    player.hover((8, 8))
    player.press("ArrowDown")
    player.walk((0, 5))
    player.press("f")
    assert player.squares("F") == [MINE, (0, 5)]


def test_without_the_setting_keys_ignore_the_pointer(player):
    player.hover(MINE)
    player.press("f")
    assert player.squares("F") == []


def test_a_focused_button_keeps_enter_whatever_it_is_bound_to(desktop, layout):
    desktop.server.api("PATCH", "settings", {"keys": {"restart": ["enter"]}})
    desktop.visit("/classic/beginner").button("Flag mode").press("Enter")
    expect(desktop.button("Flag mode")).to_have_attribute("aria-pressed", "true")
    assert desktop.squares("0")
