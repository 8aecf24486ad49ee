"""Pieces of positions, as a cropped and scribbled screenshot would show them."""

from dataclasses import replace
from random import Random

from minewise import Position
from minewise.core.grid import Grid
from minewise.core.sides import Side


def take_piece(position: Position, xs: range, ys: range) -> Position:
    """Those columns and rows, cut wherever the board goes on. It keeps the whole board's mine count."""
    goes_on = {
        Side.TOP: ys.start > 0,
        Side.RIGHT: xs.stop < position.width,
        Side.BOTTOM: ys.stop < position.height,
        Side.LEFT: xs.start > 0,
    }
    moved = {(x, y): (x - xs.start, y - ys.start) for x in xs for y in ys}
    return Position(
        Grid(len(xs), len(ys)),
        position.mine_count,
        {moved[square]: number for square, number in position.numbers.items() if square in moved},
        frozenset(moved[square] for square in position.flags if square in moved),
        frozenset(moved[square] for square in position.known_mines if square in moved),
        cut=frozenset(side for side, is_cut in goes_on.items() if is_cut),
    )


def obscure(piece: Position, random: Random) -> Position:
    """The piece, perhaps with squares hidden, a true wall doubted, or the count unknown."""
    share = random.choice([0, 0.05, 0.2])
    hidden = frozenset(
        square for square in piece.grid.squares(piece.grid.everything) if random.random() < share
    )
    return replace(
        piece,
        mine_count=random.choice([piece.mine_count, piece.mine_count, None]),
        numbers={square: number for square, number in piece.numbers.items() if square not in hidden},
        flags=piece.flags - hidden,
        known_mines=piece.known_mines - hidden,
        cut=piece.cut | {side for side in Side if random.random() < 0.1},
        hidden=hidden,
    )
