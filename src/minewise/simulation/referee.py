"""Plays one bot's games: shows it each position, checks its answer, and judges its loss."""

import random
import reprlib
import sys
import time
from collections.abc import Callable
from typing import NamedTuple

from minewise.core.errors import InvalidBoardError, MinewiseError
from minewise.core.game import GameState, Status
from minewise.core.grid import Bits, Square, to_square
from minewise.core.position import Position
from minewise.core.visible import position_of
from minewise.library.playing import Game, state_of
from minewise.simulation.boards import Boards
from minewise.solver.certainties import Certainties, find_certainties
from minewise.solver.errors import WorkLimitError
from minewise.solver.solution import Solution, solve

Bot = Callable[[Position], Square]
Watcher = Callable[[int, Bits], None]
"""A function that is told a game's number, with its open squares as the bot thinks and none as it answers."""


class BotError(MinewiseError):
    """A bot could not be loaded, or it raised, stalled, crashed or returned no square that it could open."""


class BotGame(NamedTuple):
    won: bool
    avoidable: bool
    """Whether it was lost while a square was safe, or on a certain mine."""
    squares: list[Square]
    """What the bot opened, after the start."""
    seconds: float


class OwnBot:
    """The bot named `minewise`, for one game. It opens all that is safe before it solves again."""

    def __init__(self) -> None:
        self._safe: list[Square] = []

    def __call__(self, position: Position) -> Square:
        while self._safe:
            if (square := self._safe.pop()) not in position.numbers:
                return square
        solution = solve(position)
        self._safe = sorted(solution.safe)
        assert solution.best is not None
        return solution.best


def play(boards: Boards, number: int, bot: Bot, watch: Watcher) -> BotGame:
    """Have the bot play one game. Raises `BotError`, with what the bot did as its whole message."""
    game = Game(boards.deal(number))
    game.open(boards.start)
    _seed_generators(f"bot {boards.seed}/{number}")
    squares, seconds = [], 0.0
    while game.status is Status.PLAYING:
        position, before = game.position, state_of(game)
        watch(number, before.opened)
        started = time.perf_counter()
        try:
            answer = bot(position)
            seconds += time.perf_counter() - started
            # An answer can be a generator, and so still be the bot's own code.
            square = _read_square(answer, before)
        except BotError:
            raise
        except BaseException as error:
            raise BotError(f"raised {describe_error(error)}") from None
        watch(number, 0)
        squares.append(square)
        game.open(square)
    won = game.status is Status.WON
    return BotGame(won, not won and _was_avoidable(position_of(before), squares[-1]), squares, seconds)


def describe_error(error: BaseException) -> str:
    """The error's name, and after a blank line its traceback without the frame that caught it."""
    from traceback import format_exception

    frames = error.__traceback__ and error.__traceback__.tb_next
    return f"{type(error).__name__}\n\n{''.join(format_exception(type(error), error, frames)).rstrip()}"


def _read_square(answer: Square, state: GameState) -> Square:
    try:
        square = to_square(answer)
    except InvalidBoardError:
        raise BotError(f"returned {reprlib.repr(answer)}, which is not a square (x, y)") from None
    if square not in state.rules.grid:
        raise BotError(f"returned {square}, which is off the board")
    if state.rules.grid.bit(square) & state.opened:
        raise BotError(f"returned {square}, which is already open")
    return square


def _seed_generators(seed: str) -> None:
    """Seed the random generators, so that a bot that draws on them plays a game alike in any process."""
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(random.Random(f"numpy {seed}").getrandbits(32))


def _was_avoidable(position: Position, square: Square) -> bool:
    certain: Solution | Certainties
    try:
        certain = solve(position)
    except WorkLimitError:
        certain = find_certainties(position)
    return bool(certain.safe) or square in certain.mines
