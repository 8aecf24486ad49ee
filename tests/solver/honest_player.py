"""Plays by the real rules and sees only positions, as a check on self-play's shortcuts."""

from minewise import Game, Layout, Logic, Status, deduce
from minewise.core.grid import Square


def clears(layout: Layout, start: Square, logic: Logic = Logic.FULL) -> bool:
    game = Game(layout)
    squares = {start}
    while squares and game.status is Status.PLAYING:
        for square in squares:
            game.open(square)
        squares = {square for step in deduce(game.position, logic) for square in step.safe}
    assert game.status is not Status.LOST
    return game.status is Status.WON
