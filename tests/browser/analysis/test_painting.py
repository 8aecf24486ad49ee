"""Painting a position on Analyse, whole or as a piece."""

from playwright.sync_api import expect

from tests.support.bringing import CLIPBOARD, open_analyse, paint_blank, type_position
from tests.support.browser import PHONE
from tests.support.looks import violations


def edge(player, side):
    return player.page.get_by_role("button", name=f"{side} edge")


def open_position(player, rows, **fields):
    position = {"rows": rows, "mines": 0, "counted": False} | fields
    player.page.goto(player.server.url + player.server.api("POST", "links/position", position)["path"])
    expect(player.cell((0, 0))).to_be_visible()
    return player.page


def test_the_board_follows_mouse_and_keys_and_has_a_link(new_player):
    desktop = new_player(permissions=CLIPBOARD)
    page, summary = desktop.page, desktop.page.locator("#summary")
    paint_blank(desktop)
    for name, value in (("Mines", "2"), ("Width", "3"), ("Height", "2")):
        page.get_by_role("spinbutton", name=name).fill(value)
        desktop.press("Tab")
    desktop.hover((0, 1))
    page.mouse.down()
    desktop.hover((1, 1))
    desktop.hover((2, 1))
    page.mouse.up()
    expect(summary).to_contain_text("No layout fits")
    desktop.press("Control+z")
    assert desktop.rows() == ["HHH", "HHH"]
    for x in range(3):
        desktop.click((x, 1))
    desktop.press("ArrowLeft", "5")
    expect(desktop.cell((1, 1))).to_have_attribute("data-note", "mark-fault")
    desktop.press("2")
    expect(summary).to_have_text("1 safe square and 2 certain mines.")
    expect(page.locator(".advice .pointing")).to_contain_text("its only other square is a mine.")
    desktop.button("Next").click()
    expect(page.locator(".advice .unseen")).to_contain_text("row 1, column 2 is safe.")
    assert violations(page) == []
    desktop.button("Copy link").click()
    expect(desktop.button("Copied")).to_be_visible()
    other = new_player()
    other.page.goto(page.evaluate("navigator.clipboard.readText()"))
    expect(other.page.locator("#summary")).to_have_text("1 safe square and 2 certain mines.")


def test_a_blank_board_is_only_covered_and_presets_and_the_blank_brush_can_be_undone(phone):
    page = phone.page
    paint_blank(phone, "Expert")
    expect(page.locator("#verdict")).to_have_text("Paint what you see")
    assert (phone.rows(), page.get_by_role("grid").inner_text().strip()) == (["H" * 30] * 16, "")
    expect(page.locator("#brushes").get_by_text("Blank")).to_be_in_viewport()
    page.get_by_role("radio", name="Blank").tap()
    phone.tap((1, 1))
    expect(page.locator("#summary")).to_have_text("8 safe squares.")
    phone.button("Beginner").tap()
    expect(page.get_by_role("gridcell")).to_have_count(81)
    phone.button("Undo").tap()
    expect(page.get_by_role("spinbutton", name="Mines")).to_have_value("99")
    phone.button("Undo").tap()
    phone.shows((1, 1), "covered")
    expect(phone.button("Undo")).to_be_disabled()


def test_an_edit_that_is_undone_while_the_answer_is_awaited_leaves_all_in_order(desktop):
    held = []
    paint_blank(desktop)
    desktop.intercept("**/api/v1/analysis", lambda route: held.append(route), times=1)
    desktop.click((0, 0))
    desktop.until(lambda: held)
    assert desktop.page.locator("#answer").get_attribute("data-tone") != "fault"
    desktop.click((5, 5))
    desktop.press("Control+z")
    held[0].continue_()
    expect(desktop.page.locator("#verdict")).to_have_text("No, you have to guess")
    expect(desktop.button("Copy link")).to_be_enabled()


def test_odds_are_small_percentages_that_come_when_nothing_is_safe(phone):
    page = open_analyse(phone)
    type_position(phone, "My position\n5 x 2 x 2\nh,h,h,h,h\n1,h,h,h,h\n")
    expect(page.locator("#verdict")).to_have_text("No, you have to guess")
    expect(phone.cell((0, 0))).to_have_attribute("data-state", "covered")
    label = phone.cell((0, 0)).locator("span")
    expect(label).to_have_text("33")
    assert label.evaluate("(label) => getComputedStyle(label, '::after').content") == '"%"'
    assert label.bounding_box()["height"] < phone.cell((0, 0)).bounding_box()["height"] / 2
    expect(phone.cell((4, 0))).to_have_text("")
    expect(page.locator("#caveat")).to_contain_text("Away from the numbers")
    phone.button("Odds").tap()
    expect(phone.cell((0, 0))).to_have_text("")


def test_a_count_can_be_given_and_taken_away(desktop):
    page = open_position(desktop, ["HHHHH", "11211"])
    mines = page.get_by_role("spinbutton", name="Mines")
    expect(page.locator("#caveat")).to_contain_text("no mine count")
    for count, where, words in (("3", "#summary", "total is too high"), ("", "#caveat", "no mine count")):
        mines.fill(count)
        mines.blur()
        expect(page.locator(where)).to_contain_text(words)


def test_one_tap_cuts_an_edge_and_an_estimate_names_its_density(phone):
    page = open_position(phone, ["HHH", "111"], mines=1, counted=True)
    expect(page.locator("#summary")).to_have_text("2 safe squares and 1 certain mine.")
    for side in ("Left", "Right", "Bottom"):
        edge(phone, side).tap()
        expect(edge(phone, side)).to_have_accessible_name(f"{side} edge: cut, so the board may go on")
    expect(page.locator("#verdict")).to_have_text("No safe move in view")
    expect(page.locator(".advice")).to_contain_text("20% of its squares are mines")
    assert violations(page) == []
    page.reload()
    expect(edge(phone, "Left").locator("i").first).to_be_visible()
    expect(edge(phone, "Top").locator("i").nth(1)).to_be_hidden()


def test_a_phone_has_edges_for_a_thumb_and_shows_a_typed_positions_proof_with_its_board(new_player):
    phone = new_player(PHONE | {"viewport": {"width": 390, "height": 664}})
    rows = ["0001HHHHH", "0001HHHHH", "1112HHHHH", *["HHHHHHHHH"] * 6]
    page = open_position(phone, rows, mines=10, counted=True)
    expect(page.locator(".advice")).to_be_in_viewport(ratio=0.99)
    for side in ("Top", "Right", "Bottom", "Left"):
        expect(edge(phone, side)).to_be_in_viewport(ratio=0.95)
        box = edge(phone, side).bounding_box()
        assert min(box["width"], box["height"]) >= 44
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_proof_shows_the_squares_beyond_a_cut_that_it_counts(desktop):
    page = open_position(desktop, ["HHH", "14H"], cut=["bottom"])
    expect(page.locator(".advice")).to_be_visible()
    while (
        desktop.button("Next").is_visible() and "beyond the cut" not in page.locator(".advice").inner_text()
    ):
        desktop.button("Next").press("Enter")
    expect(page.locator(".advice")).to_contain_text("beyond the cut")
    expect(edge(desktop, "Bottom").locator("[data-note~=mark-unseen]").first).to_be_visible()
    expect(edge(desktop, "Top").locator("[data-note]")).to_have_count(0)


def test_a_hidden_square_proves_nothing(desktop):
    page = open_position(desktop, ["HHH", "121"], mines=2, counted=True)
    expect(page.locator("#verdict")).to_have_text("Yes, there is a safe move")
    page.get_by_role("radio", name="Hidden").click()
    desktop.click((0, 1))
    expect(page.locator("#verdict")).to_have_text("No safe move in view")
    page.reload()
    expect(desktop.cell((0, 1))).to_have_accessible_name("hidden")


def test_text_that_may_be_a_piece_has_two_answers_apart(phone):
    page = open_analyse(phone)
    type_position(phone, "xxx\n111")
    if_whole = page.get_by_role("group", name="If this is the whole board")
    expect(page.locator("#summary")).to_have_text(
        "True in either case, whole or a piece: nothing is certain."
    )
    expect(if_whole).to_contain_text("2 more safe squares and 1 more certain mine.")
    expect(phone.cell((0, 0))).to_have_accessible_name("covered, safe only if this is the whole board")
    expect(page.locator("[role=gridcell][data-note~=found-safe]")).to_have_count(0)
    assert violations(page) == []
    phone.button("It is whole").tap()
    expect(page.locator("#summary")).to_have_text("2 safe squares and 1 certain mine.")
    expect(if_whole).to_be_hidden()
