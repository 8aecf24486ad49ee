"""A Beginner board with every kind of guess on it, once `START` is open.

HH100001H
H2100124H
H10001HHH
H11101232
HHH100000
HHH200000
HHH100000
HH2100011
HH100001H
"""

from tests.support.api import BEGINNER_SETUP, Tab, move
from tests.support.seeding import seed_game

ROWS = [
    ".*......*",
    "*........",
    "......***",
    ".........",
    "..*......",
    ".........",
    "..*......",
    ".........",
    ".*......*",
]
START = (4, 4)
TOSS_MINE, TOSS_SAFE = (8, 0), (8, 1)
"""A 50/50 that no number can settle."""
EASY, HARD = (0, 0), (1, 5)
"""Safe by single numbers, and by more."""
LUCKY, UNLUCKY = (1, 7), (1, 8)
"""Needless guesses."""
CERTAIN_MINE = (8, 8)
FAIR, STRICT = BEGINNER_SETUP | {"fair": True}, BEGINNER_SETUP | {"fair": True, "strict": True}


def begin(client, setup, rows=ROWS, start=START):
    tab = Tab(client)
    tab.claim(setup).raise_for_status()
    batch = {"tab": tab.name, "first": 0, "moves": [move("open", start)], "deal": {"layouts": [rows]}}
    client.post(f"games/{tab.id}/moves", json=batch).raise_for_status()
    return tab


def seed_fair(database, strict=False):
    return seed_game(database, ROWS, START, fair=True, strict=strict)[0]
