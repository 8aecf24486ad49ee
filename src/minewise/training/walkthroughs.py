"""Lessons that lead a player through one whole board, a move at a time. The rules of the game play them."""

from dataclasses import dataclass
from enum import Enum
from typing import Literal

from minewise.core.game import GameState, Rules, apply_move
from minewise.core.grid import Square
from minewise.core.layout import Layout
from minewise.core.moves import Move, MoveKind
from minewise.core.visible import visible_rows
from minewise.text.fields import Text
from minewise.text.messages import say

Kind = Literal["open", "flag", "chord"]
KEY = "{key}"
"""Stands in a sentence for the key that makes the move, which each player may choose."""


class Act(Enum):
    """What a stage asks for: the move, and whether a hand points at its square from the start."""

    OPEN = "open", True
    OPEN_REST = "open", False
    FLAG = "flag", True
    FIND_MINE = "flag", False
    PRESS_NUMBER = "chord", True

    def __init__(self, kind: Kind, is_pointed_at: bool) -> None:
        self.kind, self.is_pointed_at = kind, is_pointed_at


@dataclass(frozen=True)
class Stage:
    name: str
    act: Act | None = None
    """None if there is only something to look at."""
    squares: tuple[Square, ...] = ()
    """In any order. Several must each open only themselves."""
    number: Square | None = None
    """The number that it speaks of, whose neighbours are framed."""


@dataclass(frozen=True)
class Walkthrough:
    picture: str
    """The rows: o is open, . is safe and * a mine, both covered, and F is a flagged mine."""
    stages: tuple[Stage, ...]
    game: str | None = None
    """The path of the game that it leads to, in place of the next lesson."""

    def list_games(self) -> list[GameState]:
        """The game before each stage, and after the last."""
        rows = self.picture.split()
        layout = Layout.from_rows(row.replace("o", ".").replace("F", "*") for row in rows)
        opened, flags = (
            layout.grid.bits(
                (x, y) for x, y in layout.grid.squares(layout.grid.everything) if rows[y][x] == sign
            )
            for sign in "oF"
        )
        games = [game := GameState(Rules(layout.grid, len(layout.mines)), layout, opened, flags)]
        for stage in self.stages:
            if stage.act:
                for square in stage.squares:
                    game = apply_move(game, Move(MoveKind(stage.act.kind), square))
            games.append(game)
        return games


RULES = Walkthrough(
    "..... ..... ..... ..*.* .....",
    (
        Stage("goal", Act.OPEN, ((1, 1),)),
        Stage("number", Act.PRESS_NUMBER, ((1, 2),)),
        Stage("neighbours", number=(1, 2)),
        Stage("flag", Act.FLAG, ((2, 3),), number=(1, 2)),
        Stage("safe", Act.OPEN, ((3, 3),), number=(2, 2)),
        Stage("find", Act.FIND_MINE, ((4, 3),), number=(3, 2)),
        Stage("rest", Act.OPEN_REST, ((2, 4), (3, 4), (4, 4))),
    ),
    game="/no-guess/beginner?grade=easy",
)

ALL_AT_ONCE = Walkthrough(
    "ooooo ooooo ooFoF oo... oo*..",
    (
        Stage("press", Act.PRESS_NUMBER, ((3, 2),), number=(3, 2)),
        Stage("find", Act.FIND_MINE, ((2, 4),), number=(1, 3)),
        Stage("again", Act.PRESS_NUMBER, ((3, 3),), number=(3, 3)),
    ),
)


@dataclass(frozen=True)
class HowToMove:
    touch: Text
    mouse: Text
    keys: Text
    """The page puts the player's key in place of `KEY`."""


@dataclass(frozen=True)
class StageMove:
    kind: Kind
    squares: tuple[Square, ...]
    is_pointed_at: bool
    how: HowToMove
    how_when_shown: HowToMove
    """For after a slip, when the hand points at the square and the cursor is on it."""
    wrong_square: Text
    wrong_kind: Text
    """This and `wrong_square` answer a slip, which changes nothing on the board."""


@dataclass(frozen=True)
class StageView:
    rows: list[str]
    mines_left: int
    headline: Text
    text: Text
    number: Square | None
    move: StageMove | None


@dataclass(frozen=True)
class WalkthroughView:
    stages: list[StageView]
    """The last is the cleared board."""
    game: str | None


def show_walkthrough(lesson: str, walkthrough: Walkthrough) -> WalkthroughView:
    stages = [
        StageView(
            visible_rows(game),
            game.mines_left,
            say(f"walk.{lesson}.{stage.name}"),
            say(f"walk.{lesson}.{stage.name}.text"),
            stage.number,
            _show_move(stage.act, stage.squares) if stage.act else None,
        )
        for stage, game in zip((*walkthrough.stages, Stage("won")), walkthrough.list_games(), strict=True)
    ]
    return WalkthroughView(stages, walkthrough.game)


def _show_move(act: Act, squares: tuple[Square, ...]) -> StageMove:
    shown = next(other for other in Act if other.kind == act.kind and other.is_pointed_at)
    slips = say("slip.square"), say(f"slip.{act.kind}")
    return StageMove(act.kind, squares, act.is_pointed_at, _word_how(act), _word_how(shown), *slips)


def _word_how(act: Act) -> HowToMove:
    return HowToMove(*(say(f"how.{act.name.lower()}.{way}", name=KEY) for way in ("touch", "mouse", "keys")))
