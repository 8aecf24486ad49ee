"""Nothing overlaps, is cut off, scrolls sideways or fails axe-core, on any screen at any size.

`SCREENSHOTS` names a folder that gets a picture of each screen at each size.
"""

import os

import pytest

from tests.support.layout import Inspector, list_faults
from tests.support.screens.table import SCREENS
from tests.support.screens.visit import Visit

SMALL_PHONE = {"viewport": {"width": 390, "height": 664}}


@pytest.mark.parametrize("name", SCREENS)
def test_it_holds_at_every_size(new_player, database, school, name):
    visit = Visit(new_player(SMALL_PHONE), database, school)
    visit.open(SCREENS[name])
    folder = os.environ.get("SCREENSHOTS")
    faults = Inspector(visit.page, folder and f"{folder}/{name}").find_faults()
    assert visit.page.locator(SCREENS[name].shows).count(), "The screen changed while it was looked at."
    if faults:
        pytest.fail(list_faults(faults), pytrace=False)
