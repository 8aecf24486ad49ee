"""A board on which the fatal move is known to be a mistake."""

from tests.support.api import Tab, move

LAYOUT = ["*..*...*.", ".*.*.*..*", ".........", "........."]
"""The start opens the wall 1 1 2 1 2 1 1 1 1, whose 1-2-1 shows the mines on the second row."""
START, FATAL = (0, 3), (3, 1)


def lose_by_a_mistake(client, after_ms=1000):
    tab = Tab(client)
    tab.claim({"mode": "practice", "layout": LAYOUT}).raise_for_status()
    game = tab.play(move("open", START), move("open", FATAL, after_ms))
    assert game["result"]["cause"] == "mistake"
    return tab


FLAG_LAYOUT = ["*..*.", "...*.", ".....", "....."]
WRONG_FLAG, PRESSED = (1, 0), (0, 1)


def lose_by_a_wrong_flag(client):
    """One number shows a safe square, while the player presses another beside a flag that is a guess."""
    tab = Tab(client)
    tab.claim({"mode": "practice", "layout": FLAG_LAYOUT}).raise_for_status()
    game = tab.play(move("open", START), move("flag", WRONG_FLAG, 3700), move("chord", PRESSED, 4000))
    assert game["result"]["cause"] == "mistake"
    return tab
