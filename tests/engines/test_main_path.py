"""One game from the start screen to its review, in the two engines that the other browser tests leave out."""

import pytest

from tests.support.seeding import seed_game
from tests.support.webdriver import LEFT, RIGHT, firefox, webkit

pytestmark = pytest.mark.slow

ARROW_RIGHT = "\ue014"
READY = "document.querySelector('#board[aria-busy=false]') !== null"
STATES = "[...document.querySelectorAll('#board [role=gridcell]')].map((it) => it.dataset.state)"
SAVED = "!Object.keys(localStorage).some((key) => key.includes(':outbox:'))"


def cell(square):
    return f'[role=gridcell][data-x="{square[0]}"][data-y="{square[1]}"]'


def state_of(square):
    return f"document.querySelector('{cell(square)}').dataset.state"


def colour_of(square):
    return f"getComputedStyle(document.querySelector('{cell(square)}')).backgroundColor"


@pytest.fixture(params=[firefox, webkit])
def window(request, tmp_path):
    with request.param(tmp_path) as opened:
        yield opened


def test_a_game_is_played_reloaded_won_and_reviewed(window, server, database):
    window.visit(server.url)
    window.click("[name=board][value=expert]")
    window.click("#play")
    window.until(READY)
    window.click(cell((4, 4)))
    window.until(f"{state_of((4, 4))} === 'open' && {SAVED}")

    game_id, layout = seed_game(database)
    window.visit(f"{server.url}/classic/beginner")
    window.until(READY)
    # A colour that an engine cannot read leaves the squares transparent.
    assert window.evaluate(colour_of((8, 8))) == "rgb(155, 178, 242)"
    window.click(cell((3, 4)), RIGHT)
    window.until(f"{state_of((3, 4))} === 'flag'")
    window.click(cell((2, 4)), LEFT, RIGHT)
    window.until(" && ".join(f"{state_of((x, 5))} === 'open'" for x in (1, 2, 3)))
    window.click(cell((4, 5)))
    window.press(ARROW_RIGHT, "s", "f")
    window.until(f"{state_of((5, 6))} === 'flag'")

    before = window.evaluate(STATES)
    window.reload()
    window.until(READY)
    assert window.evaluate(STATES) == before
    for square in layout.grid.squares(layout.safe_bits):
        if window.evaluate(state_of(square)) == "covered":
            window.click(cell(square))
    window.until(f"document.querySelector('#result').open && {SAVED}")
    assert server.api("GET", f"games/{game_id}")["status"] == "won"

    window.click("#result [data-do=review]")
    window.until("document.querySelector('#accuracy')?.textContent.includes('%')")
    assert window.evaluate("document.querySelectorAll('.static-board [role=gridcell]').length") == 81

    window.click("#open-settings")
    window.until("document.querySelector('#settings[open] .trial [data-state=flag]') !== null")
    window.click("#tab-keys")
    window.click("[data-action=flag] button")
    window.press("g")
    window.until("document.querySelector('[data-action=flag] button').textContent === 'G'")
