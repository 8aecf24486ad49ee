"""A click puzzle, and how the page gets it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, cast

from minewise.core.game import GameState, apply_move
from minewise.core.grid import Square
from minewise.core.layout import Layout
from minewise.core.moves import Move, MoveKind
from minewise.core.visible import visible_rows
from minewise.text.fields import Text
from minewise.text.messages import Message, say
from minewise.training.clicks.search import find_fewest_clicks

Kind = Literal["open", "flag", "chord"]


@dataclass(frozen=True)
class ClickPuzzle:
    """A game to finish, in which what is in view proves every covered square."""

    game: GameState

    @property
    def layout(self) -> Layout:
        assert self.game.layout is not None
        return self.game.layout

    @property
    def squares(self) -> int:
        """How many are left to open."""
        return (self.layout.safe_bits & ~self.game.opened).bit_count()

    @cached_property
    def best_way(self) -> list[Move]:
        return find_fewest_clicks(self.game)

    @property
    def clicks(self) -> int:
        return len(self.best_way)

    @property
    def without_chords(self) -> int:
        """The fewest clicks for a player who only opens squares."""
        return len(find_fewest_clicks(self.game, 0))

    @cached_property
    def with_every_flag(self) -> int:
        """The fewest clicks for a player who first flags every mine."""
        flagged = replace(self.game, flags=self.layout.mine_bits)
        return self.game.mines_left + len(find_fewest_clicks(flagged))


@dataclass(frozen=True)
class BestClick:
    kind: Kind
    square: Square
    text: Text


@dataclass(frozen=True)
class ClickPuzzleView:
    rows: list[str]
    layout: list[str]
    """The only one that fits the rows and the mine count. A move is proved exactly if it is right here."""
    task: Text
    best_way: list[BestClick]
    """One shortest way. Any other of its length solves the puzzle too."""
    comparison: Text
    """What the plainer ways take."""


def show_click_puzzle(puzzle: ClickPuzzle) -> ClickPuzzleView:
    game, clicks = puzzle.game, []
    for move in puzzle.best_way:
        assert move.square is not None
        before, game = game, apply_move(game, move)
        squares = (game.opened ^ before.opened).bit_count()
        words = _word_click(move.kind, puzzle.layout.number(move.square), squares)
        clicks.append(BestClick(cast(Kind, move.kind.value), move.square, words))
    task = say("clicks.task", clicks=puzzle.clicks)
    return ClickPuzzleView(visible_rows(puzzle.game), puzzle.layout.rows, task, clicks, _compare(puzzle))


def _word_click(kind: MoveKind, number: int, squares: int) -> Message:
    if kind is MoveKind.FLAG:
        return say("clicks.flag")
    if kind is MoveKind.CHORD:
        return say("clicks.chord", number=number, squares=squares)
    return say("clicks.blank", squares=squares) if squares > 1 else say("clicks.open")


def _compare(puzzle: ClickPuzzle) -> Message:
    if not puzzle.game.mines_left:
        return say("clicks.compare.chords", plain=puzzle.without_chords)
    if puzzle.clicks == puzzle.without_chords:
        return say("clicks.compare.flagless", flagged=puzzle.with_every_flag)
    return say("clicks.compare.flags", plain=puzzle.without_chords, flagged=puzzle.with_every_flag)
