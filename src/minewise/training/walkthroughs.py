"""Lessons that lead a player through one whole board, a move at a time. The rules of the game play them."""

from dataclasses import dataclass
from enum import Enum

from minewise.core.game import GameState, apply_move
from minewise.core.grid import Square
from minewise.core.moves import Move, MoveKind
from minewise.core.visible import visible_rows
from minewise.text.fields import Text
from minewise.text.messages import say
from minewise.training.clicks.puzzle import ClickPuzzle, ClickPuzzleView, Kind, show_click_puzzle
from minewise.training.diagrams import read_game

KEY = "{key}"
"""Stands in a sentence for the key that makes the move, which each player may choose."""


class Act(Enum):
    """What a stage asks for: the move, whether a hand points at its square, and if it is half a 1.5 click."""

    OPEN = "open", True
    OPEN_REST = "open", False
    FLAG = "flag", True
    FIND_MINE = "flag", False
    PRESS_NUMBER = "chord", True
    FIND_NUMBER = "chord", False
    HOLD_FLAG = "flag", True, True
    SLIDE = "chord", True, True

    def __init__(self, kind: Kind, is_pointed_at: bool, is_joined: bool = False) -> None:
        self.kind, self.is_pointed_at, self.is_joined = kind, is_pointed_at, is_joined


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
    """The board, as `read_game` takes it."""
    stages: tuple[Stage, ...]
    game: str | None = None
    """The path of the game that it leads to, in place of the next lesson."""
    counts_clicks: bool = False
    puzzles: tuple[str, ...] = ()
    """Pictures of the click puzzles that follow it, for the player to solve alone."""

    def list_games(self) -> list[GameState]:
        """The game before each stage, and after the last."""
        games = [game := read_game(self.picture)]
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
    is_joined: bool
    """Whether it is the flag or the chord of a 1.5 click, for which a finger has Flag mode."""
    how: HowToMove
    how_when_shown: HowToMove
    """For after a slip, when the hand points at the square and the cursor is on it."""
    wrong_square: Text
    wrong_kind: Text
    """This and `wrong_square` answer a slip, which changes nothing on the board."""
    let_go: Text | None
    """For a chord that should follow its flag in one motion, if the mouse's button comes up between."""


@dataclass(frozen=True)
class StageView:
    rows: list[str]
    mines_left: int
    clicks: int | None
    """Those made so far, in a lesson that counts them."""
    headline: Text
    text: Text
    number: Square | None
    move: StageMove | None


@dataclass(frozen=True)
class WalkthroughView:
    stages: list[StageView]
    """The last is the cleared board."""
    game: str | None
    puzzles: list[ClickPuzzleView]


def show_walkthrough(lesson: str, walkthrough: Walkthrough) -> WalkthroughView:
    stages = [
        StageView(
            visible_rows(game),
            game.mines_left,
            game.clicks if walkthrough.counts_clicks else None,
            say(f"walk.{lesson}.{stage.name}"),
            say(f"walk.{lesson}.{stage.name}.text"),
            stage.number,
            _show_move(stage.act, stage.squares) if stage.act else None,
        )
        for stage, game in zip((*walkthrough.stages, Stage("won")), walkthrough.list_games(), strict=True)
    ]
    puzzles = [show_click_puzzle(ClickPuzzle(read_game(picture))) for picture in walkthrough.puzzles]
    return WalkthroughView(stages, walkthrough.game, puzzles)


def _show_move(act: Act, squares: tuple[Square, ...]) -> StageMove:
    shown = act if act.is_pointed_at else next(one for one in Act if one.value == (act.kind, True))
    hows = _word_how(act), _word_how(shown)
    slips = say("slip.square"), say(f"slip.{act.kind}")
    let_go = say("slip.let_go") if act is Act.SLIDE else None
    return StageMove(act.kind, squares, act.is_pointed_at, act.is_joined, *hows, *slips, let_go)


def _word_how(act: Act) -> HowToMove:
    return HowToMove(*(say(f"how.{act.name.lower()}.{way}", name=KEY) for way in ("touch", "mouse", "keys")))
