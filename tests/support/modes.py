"""Steps that the browser tests of every mode take."""

from playwright.sync_api import expect


def begin(player, path, act=None):
    player.visit(path)
    return player.begin(tuple(player.saved()["start"] or (4, 4)), act)


def assert_survives_a_reload(player):
    before = player.saved()["rows"], player.page.locator("#panel").text_content()
    player.page.reload()
    assert player.ready().rows() == before[0]
    expect(player.page.locator("#panel")).to_have_text(before[1])
