"""Expert on a phone: big squares, the small map, and what the device remembers."""

from playwright.sync_api import expect

from minewise.core.grid import Grid
from minewise.core.layout import Layout


def side(player):
    return player.cell((0, 0)).bounding_box()["width"]


def test_one_press_gives_one_tap_a_move_and_is_remembered_for_that_size(phone):
    page = phone.visit("/classic/expert").page
    expect(page.locator("#notice")).to_contain_text("press Big squares")
    assert side(phone) == 22
    phone.button("Big squares").tap()
    expect(page.locator("#pad")).to_be_hidden()
    phone.tap((15, 8))
    phone.shows((15, 8), "open")

    phone.visit("/classic/intermediate")
    expect(page.locator("#notice")).to_be_hidden()
    assert side(phone) < 28
    assert side(phone.visit("/classic/expert")) == 40
    box = page.locator("#map").bounding_box() or phone.until(page.locator("#map").bounding_box)
    page.touchscreen.tap(box["x"] + 1, box["y"] + 1)
    expect(phone.cell((0, 15))).to_be_in_viewport()
    phone.button("Big squares").tap()
    expect(page.locator("#map")).to_be_hidden()
    assert side(phone.visit("/classic/expert")) == 22


def test_the_view_follows_an_opening_off_the_screen(phone, server):
    phone.page.emulate_media(reduced_motion="no-preference")
    wall = [(x, y) for x in (12, 25) for y in range(16)]
    rows = Layout(Grid(30, 16), Grid(30, 16).bits(wall)).rows
    with server.client() as client:
        path = client.post("links/practice", json={"layout": rows}).json()["path"]
    phone.visit(path).button("Big squares").tap()
    expect(phone.cell((24, 8))).not_to_be_in_viewport()
    phone.tap((16, 8))
    expect(phone.cell((24, 8))).to_be_in_viewport()
    expect(phone.cell((16, 8))).to_be_in_viewport()


def test_the_bar_is_mirrored_for_the_left_hand_and_a_flag_vibrates(phone, server, layout):
    phone.page.add_init_script("navigator.vibrate = (ms) => (window.buzzed = ms)")
    assert phone.visit("/classic/beginner").button("Flag mode").bounding_box()["x"] > 100
    server.api("PATCH", "settings", {"left_hand": True})
    assert phone.visit("/classic/beginner").button("Flag mode").bounding_box()["x"] < 10
    phone.button("Flag mode").tap()
    phone.tap((3, 4))
    assert phone.page.evaluate("window.buzzed") > 0


def test_small_squares_have_one_button_for_each_purpose_and_arrows_in_one_order(phone, server):
    def buttons():
        shown = phone.page.locator("#dock .button").filter(visible=True).all()
        placed = sorted(
            (box["y"], box["x"], at) for at, one in enumerate(shown) if (box := one.bounding_box())
        )
        return [shown[at].get_attribute("aria-label") or shown[at].text_content() for *_, at in placed]

    arrows = ["Move left", "Move up", "Move down", "Move right"]
    phone.visit("/classic/expert")
    assert buttons() == [*arrows, "Flag", "Open", "Menu", "Start screen", "Big squares", "Hint"]
    server.api("PATCH", "settings", {"left_hand": True})
    phone.visit("/classic/expert")
    assert buttons()[:6] == ["Open", "Flag", *arrows]


def test_flag_mode_ends_when_its_switch_gives_way_to_the_pad(phone):
    phone.visit("/classic/expert").button("Big squares").tap()
    phone.button("Flag mode").tap()
    phone.button("Big squares").tap()
    phone.tap((4, 4))
    phone.tap((4, 4))
    phone.shows((4, 4), "open")


def test_a_set_size_of_square_holds_on_every_board_and_ends_a_zoom(desktop, server):
    desktop.visit("/classic/expert").press("+")
    server.api("PATCH", "settings", {"square_px": 16})
    assert [side(desktop.visit(f"/classic/{board}")) for board in ("expert", "beginner")] == [16, 16]
