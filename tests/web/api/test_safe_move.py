"""Asked for a safe move, the analysis proves a safe square, where a hint might offer a simpler mine."""

import pytest

ROWS = ["HHHHH_FFFH", "11211_2332"]
"""One number at the right proves a mine that has no flag yet. The safe squares at the left need two."""


@pytest.mark.parametrize("cut", [[], ["top"]])
def test_a_player_who_flags_is_still_given_a_safe_square(client, cut):
    position = {"rows": ROWS, "mines": 0, "counted": False, "cut": cut}
    usual, asked = (
        client.post("analysis", json=position | {"safe_first": first}).json() for first in (False, True)
    )
    assert (usual["hint"]["verdict"], asked["hint"]["verdict"]) == ("mine", "safe")
    x, y = asked["hint"]["square"]
    assert (asked["certain"], asked["certain"][y][x]) == (usual["certain"], 0)
