"""Dealing and playing in a few lines: the friendly face of `dealer` and `core`."""

import reprlib
from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, replace
from operator import index
from random import Random
from typing import Literal, Self

from minewise.core.errors import InvalidBoardError, MinewiseError
from minewise.core.game import GameState, Guessing, Rules, Status, apply_move, needs_layout, rewind
from minewise.core.grid import Square, to_square
from minewise.core.layout import Layout, check_layout
from minewise.core.moves import Move, MoveKind
from minewise.core.position import Position
from minewise.core.size import Size
from minewise.core.svg import draw_svg
from minewise.core.visible import position_of, visible_rows
from minewise.dealer.bbbv import deal_by_bbbv
from minewise.dealer.fair import needs_ruling, rule_on
from minewise.dealer.grade import Grade
from minewise.dealer.no_guess import deal_no_guess
from minewise.dealer.ordinary import deal_ordinary
from minewise.solver.sampling import to_random

SizeLike = str | tuple[int, int, int]
"""`beginner`, `intermediate`, `expert`, `WIDTHxHEIGHTxMINES`, or those three numbers."""
First = Literal["opening", "safe"]
"""Whether mines are kept off the first open and its neighbours, or off that square alone."""


@dataclass(frozen=True)
class Board:
    """A layout with the square to open first."""

    layout: Layout
    start: Square
    """The first open. On a board from `deal`, it has no mine on it, and by default none beside it."""
    grade: Grade | None = None
    """How hard the board is. None unless it was dealt to need no guess."""

    def __post_init__(self) -> None:
        check_layout(self.layout)
        # A start that has been through JSON is a list, which would never equal the first open.
        object.__setattr__(self, "start", to_square(self.start))
        self.layout.grid.index(self.start)


def deal(
    size: SizeLike,
    *,
    no_guess: bool = False,
    grade: Grade | str | None = None,
    start: Square | None = None,
    seed: int | Random | None = None,
    first: First = "opening",
    bbbv: tuple[int, int] | None = None,
) -> Board:
    """Deal a board around `start`, by default the middle. Asking for a grade implies `no_guess`.

    `bbbv` is the least and the most 3BV that an ordinary board may have.
    Raises `InvalidBoardError` for a bad size, start or range, and `NoBoardError` if no such board is found.
    """
    parsed = to_size(size)
    check_first(first, no_guess or grade is not None)
    start = parsed.grid.middle if start is None else to_square(start)
    random = to_random(seed)
    if bbbv is not None:
        if no_guess or grade is not None:
            raise MinewiseError("A range of 3BV is for ordinary boards, and not for no-guess ones.")
        return Board(deal_by_bbbv(parsed, start, *_to_range(bbbv), random, opening=first == "opening"), start)
    if not no_guess and grade is None:
        return Board(
            deal_ordinary(parsed.grid, parsed.mines, start, random, opening=first == "opening"), start
        )
    dealt = deal_no_guess(parsed.grid, parsed.mines, start, random, None if grade is None else Grade(grade))
    return Board(dealt.layout, start, dealt.grade)


class Game:
    """A game of Minesweeper. Moves after its end change nothing.

    Given a size, it deals around the first open, with the options of `deal`. Given a `Board`, its start
    must be opened first. Given a `Layout`, any square may be, and may be a mine.

    With `fair`, a guess that has to be made is safe: the mines are drawn again if need be. With `strict` too,
    or with `strict` on a no-guess board, any other guess loses. `seed` also decides those draws.
    """

    def __init__(
        self,
        board: SizeLike | Board | Layout,
        *,
        no_guess: bool = False,
        grade: Grade | str | None = None,
        seed: int | Random | None = None,
        first: First = "opening",
        fair: bool = False,
        strict: bool = False,
    ) -> None:
        needs_no_guess = no_guess or grade is not None
        check_first(first, needs_no_guess)
        is_graded = isinstance(board, Board) and board.grade is not None
        guessing = Guessing.of(fair=fair, strict=strict, no_guess=needs_no_guess or (is_graded and not fair))
        self._first = first
        self._moves: list[Move] = []
        self._no_guess = no_guess
        self._grade = None if grade is None else Grade(grade)
        self._seed = seed
        if isinstance(board, Board | Layout):
            if needs_no_guess or (seed is not None and guessing is Guessing.CHANCE) or first != "opening":
                raise TypeError(
                    "no_guess, grade, seed and first do not apply to a board that is already dealt."
                )
            layout, start = (board.layout, board.start) if isinstance(board, Board) else (board, None)
            self._state = GameState(
                Rules(layout.grid, layout.mine_bits.bit_count(), start, guessing=guessing), layout
            )
        else:
            size = to_size(board)
            self._state = GameState(Rules(size.grid, size.mines, guessing=guessing))

    @property
    def status(self) -> Status:
        return self._state.status

    @property
    def mines_left(self) -> int:
        """The mines less the flags."""
        return self._state.mines_left

    @property
    def position(self) -> Position:
        """What the player sees, for the solver."""
        return position_of(self._state)

    @property
    def layout(self) -> Layout | None:
        """Where the mines are now, or None before the deal."""
        return self._state.layout

    @property
    def forgiven(self) -> int:
        """How many guesses a mine was moved away from."""
        return self._state.guesses_forgiven

    def open(self, square: Square) -> None:
        """Open a square, unless it is flagged. If the deal fails, the game stays as it was."""
        move = Move(MoveKind.OPEN, to_square(square), self._state.clock_ms)
        if needs_layout(self._state, move):
            rules = self._state.rules
            size = (rules.grid.width, rules.grid.height, rules.mines)
            random = to_random(self._seed)
            board = deal(
                size,
                no_guess=self._no_guess,
                grade=self._grade,
                start=square,
                seed=random,
                first=self._first,
            )
            # Later draws go on from the deal's, as a fresh start from its seed would echo them.
            self._state, self._seed = replace(self._state, layout=board.layout), random
        self._play(move)

    def flag(self, square: Square) -> None:
        self._play(Move(MoveKind.FLAG, to_square(square), self._state.clock_ms))

    def unflag(self, square: Square) -> None:
        self._play(Move(MoveKind.UNMARK, to_square(square), self._state.clock_ms))

    def chord(self, square: Square) -> None:
        """Open the unflagged neighbours of a number that has as many flags around it as it shows."""
        self._play(Move(MoveKind.CHORD, to_square(square), self._state.clock_ms))

    def copy(self) -> Self:
        """A game that goes on by itself from here, on the same mines."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _moves=self._moves.copy())
        if self.layout is None or self._state.rules.guessing is not Guessing.CHANCE:
            twin._seed = copy(self._seed)
        return twin

    __copy__ = copy

    def _play(self, move: Move) -> None:
        if self._state.status is Status.PLAYING:
            state = self._state
            if needs_ruling(state, move):
                self._seed = to_random(self._seed)
                state = rule_on(state, move, self._seed)
            self._state = apply_move(state, move)
            self._moves.append(move)

    def __str__(self) -> str:
        return "\n".join(visible_rows(self._state))

    def _repr_svg_(self) -> str:
        return draw_svg(visible_rows(self._state))


def replay(layout: Layout, moves: Iterable[Move], guessing: Guessing = Guessing.CHANCE) -> Game:
    """A game that was played on this layout at the last, so that no mine moves."""
    game = Game(layout)
    for move in moves:
        game._play(move)
    game._state = replace(game._state, rules=replace(game._state.rules, guessing=guessing))
    return game


def state_of(game: Game) -> GameState:
    return game._state


def history_of(game: Game) -> tuple[GameState, list[Move]]:
    """The state before the first move, with the layout, and the moves."""
    return rewind(game._state), game._moves


def check_first(first: str, no_guess: bool = False) -> None:
    if first not in ("opening", "safe"):
        raise MinewiseError(f"The first open must be 'opening' or 'safe', not {first!r}.")
    if no_guess and first == "safe":
        raise MinewiseError("A no-guess board always starts with an opening, so first='safe' does not apply.")


def to_size(size: SizeLike) -> Size:
    if isinstance(size, str):
        return Size.parse(size)
    try:
        width, height, mines = map(index, size)
    except (TypeError, ValueError):
        raise InvalidBoardError(
            f"A size is text such as 'expert', or three whole numbers, (width, height, mines), "
            f"not {reprlib.repr(size)}."
        ) from None
    return Size(width, height, mines)


def _to_range(bbbv: tuple[int, int]) -> tuple[int, int]:
    try:
        least, most = map(index, bbbv)
    except (TypeError, ValueError):
        raise InvalidBoardError(
            f"A range of 3BV is two whole numbers, (least, most), not {reprlib.repr(bbbv)}."
        ) from None
    return least, most
