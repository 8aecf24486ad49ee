"""The table behind the browser's test of every screen leaves no page and no dialog out."""

from tests.support.screens.inventory import find_unvisited_dialogs, find_unvisited_routes
from tests.support.screens.table import SCREENS


def without(*prefixes):
    return [screen for name, screen in SCREENS.items() if not name.startswith(prefixes)]


def test_every_page_and_dialog_is_visited():
    assert find_unvisited_routes(SCREENS.values()) == []
    assert find_unvisited_dialogs(SCREENS.values()) == []


def test_a_page_that_is_left_out_is_named():
    assert set(find_unvisited_routes(without("race-big", "statistics"))) == {
        "/groups/{group_id}/races/{race_id}/screen",
        "/statistics",
    }


def test_a_dialog_that_is_left_out_is_named():
    left_out = without("groups-new-race", "groups-farewell", "player-delete", "game-paused", "errors")
    assert set(find_unvisited_dialogs(left_out)) == {
        "#new-race",
        "#farewell",
        "#deleting",
        "[data-cover=paused]",
        "dialog:not([id])",
    }
