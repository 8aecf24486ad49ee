"""The lessons' boards, written as text."""

from minewise.core.game import GameState, Rules
from minewise.core.layout import Layout


def read_game(picture: str) -> GameState:
    """A game from its rows: o is open, . is safe and * a mine, both covered, and F is a flagged mine."""
    rows = picture.split()
    layout = Layout.from_rows(row.replace("o", ".").replace("F", "*") for row in rows)
    grid = layout.grid
    opened, flags = (
        grid.bits((x, y) for x, y in grid.squares(grid.everything) if rows[y][x] == sign) for sign in "oF"
    )
    return GameState(Rules(grid, len(layout.mines)), layout, opened, flags)
