"""The game beside its efficient way, and the places where clicks were lost."""

import re

from playwright.sync_api import expect

from tests.browser.coach.test_review_screen import EXPERT
from tests.support.seeding import seed_game

CELLS = "cells => cells.map(cell => cell.dataset.state)"


def review_win_without_flags(player, database):
    """Every square is clicked in turn, open or not, in blocks of 5 by 4."""
    game_id, layout = seed_game(database, EXPERT)
    squares = sorted(layout.grid.squares(layout.safe_bits), key=lambda at: (at[1] // 4, at[0] // 5))
    moves = [{"kind": "open", "x": x, "y": y, "clock_ms": 900} for x, y in squares]
    player.server.api("POST", f"games/{game_id}/moves", {"tab": "seed", "first": 1, "moves": moves})
    player.page.goto(f"{player.server.url}/review/{game_id}")
    zini = player.server.api("GET", f"games/{game_id}/figures")["zini"]
    return layout, zini, player.server.api("GET", f"games/{game_id}/review")["film"]["efficiency"]


def states(page, pane):
    return page.locator(f".pane.{pane} [role=gridcell]").evaluate_all(CELLS)


def test_the_keys_step_both_boards_until_the_way_has_cleared_its_own_in_zini_clicks(desktop, database):
    layout, zini, comparison = review_win_without_flags(desktop, database)
    page = desktop.page
    expect(page.locator("#clicks-lost p")).to_contain_text(f"The efficient way does it in {zini}.")
    desktop.button("Watch the efficient way").click()
    expect(page.locator("#both-ways .run")).to_have_attribute("aria-pressed", "false")
    page.keyboard.press("Enter")
    expect(page.locator(".played .tally b")).not_to_have_text("0")
    slider = page.get_by_role("slider", name="Clicks")
    slider.fill(f"{zini - 1}")
    assert states(page, "efficient").count("open") < layout.safe_bits.bit_count()
    page.locator("#both-ways .run").press("ArrowRight")
    assert states(page, "efficient").count("open") == layout.safe_bits.bit_count()
    expect(page.locator("#both-ways [aria-live]")).to_have_text(
        re.compile(
            rf"^Click {zini} of {comparison['clicks']}\. As played: Row .* Efficient way: Row .* Opens"
        )
    )
    left, right = (
        page.locator(f".pane.{pane} .static-board").bounding_box() for pane in ("played", "efficient")
    )
    assert (left["y"], left["width"]) == (right["y"], right["width"])
    slider.press("End")
    assert states(page, "played").count("open") == layout.safe_bits.bit_count()
    page.keyboard.press("Escape")
    expect(desktop.button("Watch the efficient way")).to_be_focused()


def test_a_place_plays_only_its_clicks_from_one_position_and_in_view_on_a_phone(phone, database):
    place = review_win_without_flags(phone, database)[2]["places"][1]
    page = phone.page
    page.emulate_media(reduced_motion="no-preference")
    page.locator("#clicks-lost li button").nth(1).tap()
    expect(page.locator("#way-text")).to_have_text(place["text"])
    page.locator("#both-ways select").select_option("16")
    expect(page.locator(".played .tally")).to_have_text(f"{place['clicks']} of {place['clicks']}")
    expect(page.locator(".efficient .tally b")).to_have_text(f"{len(place['way'])}")
    expect(page.locator("#both-ways .run")).to_have_attribute("aria-pressed", "false")
    ringed = page.locator("#both-ways [data-note*=click-]").all()
    assert ringed
    for part in [*ringed, page.locator("#both-ways .steps")]:
        expect(part).to_be_in_viewport(ratio=0.99)
    assert ringed[0].bounding_box()["width"] >= 18
    page.get_by_role("slider", name="Clicks").fill("0")
    assert states(page, "played") == states(page, "efficient")
