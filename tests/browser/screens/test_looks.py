import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, TABLET
from tests.support.looks import weigh_cold_visit


@pytest.mark.parametrize(
    "device",
    [
        DESKTOP,
        TABLET,
        PHONE,
        *(PHONE | {"viewport": {"width": w, "height": h}} for w, h in [(320, 568), (844, 390)]),
    ],
    ids=lambda device: "{width}x{height}".format(**device["viewport"]),
)
def test_everything_fits_on_whole_pixels(new_player, device):
    player = new_player(device)
    page, window = player.page, device["viewport"]
    page.goto(player.server.url)
    assert page.evaluate("document.documentElement.scrollWidth") == window["width"]
    for board in ("beginner", "expert", "4x60x30"):
        player.visit(f"/classic/{board}")
        assert all(side == int(side) for side in player.cell((1, 1)).bounding_box().values())
        for control in page.locator("#frame, #dock .button, #face").filter(visible=True).all():
            box = control.bounding_box()
            assert min(box["width"], box["height"]) >= 44
            assert 0 <= box["x"] <= window["width"] - box["width"]
            assert 0 <= box["y"] <= window["height"] - box["height"]


def test_nothing_shifts_during_a_game_and_nothing_gives_a_square_away(player):
    def boxes():
        return [player.page.locator(part).bounding_box() for part in ("#board", "#face", "#flag-mode")]

    before = boxes()
    covered = player.page.locator("#board [data-state=covered]").evaluate_all(
        "(all) => all.map((cell) => cell.outerHTML.replace(/\\d+| (tabindex|class|data-edge)=\"\\w*\"/g, ''))"
    )
    assert len(set(covered)) == 1
    player.click((3, 4))
    expect(player.page.get_by_role("dialog")).to_be_visible()
    assert boxes() == before


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_motion_follows_the_systems_setting(new_player, layout, motion, moves):
    player = new_player(reduced_motion=motion).visit("/classic/beginner")
    player.click((3, 5), button="right")
    motion = player.cell((3, 5)).evaluate("(cell) => getComputedStyle(cell, '::before').animationName")
    assert (motion != "none") == moves


def test_the_typeface_loads_and_its_digits_are_equally_wide(desktop):
    desktop.page.goto(desktop.server.url)
    widths = desktop.page.evaluate(
        """async () => {
            const pen = document.createElement("canvas").getContext("2d");
            pen.font = "800 90px Baloo";
            const [face] = await document.fonts.load(pen.font);
            return face && [..."0123456789"].map((digit) => pen.measureText(digit).width);
        }"""
    )
    assert len(set(widths)) == 1


def test_a_cold_visit_to_a_playable_board_is_within_60_kb(desktop):
    assert 10_000 < sum(weigh_cold_visit(desktop)) <= 60_000
