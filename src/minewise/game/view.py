"""A game as the page and other callers are shown it."""

from dataclasses import dataclass
from typing import ClassVar, Self

from minewise.core.game import Guessing, Status
from minewise.core.grid import Bits, Square
from minewise.core.moves import MoveKind
from minewise.core.visible import findings, visible_rows
from minewise.dealer.grade import Grade
from minewise.dealer.no_guess import DEAL_ROUNDS
from minewise.game.next_step import find_next_step
from minewise.game.result import Result
from minewise.game.session import Session
from minewise.modes.base.scene import Onward, Scene
from minewise.modes.catalogue import AnyMode
from minewise.modes.practice.rules import Practice


@dataclass(frozen=True)
class SonarView:
    charges: int | None
    """Null if the game has no sonar."""
    mines: list[Square]
    safe: list[Square]


@dataclass(frozen=True)
class Dealing:
    round: int
    rounds: int = DEAL_ROUNDS


@dataclass(frozen=True)
class GameView:
    __pydantic_config__: ClassVar[dict[str, bool]] = {"use_attribute_docstrings": True}

    id: str
    setup: AnyMode
    width: int
    height: int
    mines: int
    rows: list[str]
    """A digit (open), H (covered), F (flag), Q (question), * (mine), X (hit), W (wrong flag) or _ (hole)."""
    layout: list[str] | None
    """* for a mine and . for a safe square."""
    start: Square | None
    """The marked square, which must be opened first."""
    lives: int | None
    """Mines that it would take to lose. Null is no limit."""
    treasure: list[Square]
    """Covered squares that give a life."""
    sonar: SonarView
    scene: Scene | None
    status: Status
    ended_by: MoveKind | None
    paused: bool
    clock_ms: int
    clicks: int
    move_count: int
    grade: Grade | None
    assisted: bool
    auto_flagged: bool
    """Flags were placed for the player, so the game has its own records."""
    guessing: Guessing
    """What becomes of a guess."""
    forgiven: list[Square]
    """A square for each guess that a mine was moved away from."""
    proved: list[Square]
    """In a Strict game's answer to moves: covered squares that are certain, by more than single numbers."""
    challenge: str | None
    """The path of a link that challenges a friend."""
    retry_of: str | None
    is_put_aside: bool
    """It is unfinished, and another game has taken its place."""
    dealing: Dealing | None
    """The search for a board goes on: send the unsaved moves again."""
    result: Result | None
    next_step: Onward | None
    """The label and path of the one thing that the result suggests."""

    @classmethod
    def of(
        cls, game: Session, *, searching: bool = False, with_layout: bool = True, proved: Bits = 0
    ) -> Self:
        state = game.board
        found_mines, found_safe = map(state.rules.grid.squares, findings(state))
        rules = state.rules
        dealing = searching or (state.layout is None and rules.start is not None)
        return cls(
            id=game.id,
            setup=game.mode,
            width=rules.grid.width,
            height=rules.grid.height,
            mines=rules.mines,
            rows=visible_rows(state),
            layout=state.layout.rows if state.layout and with_layout else None,
            start=rules.start,
            lives=state.lives_left,
            treasure=rules.grid.squares(state.treasure & ~state.opened),
            sonar=SonarView(
                charges=state.charges_left if rules.sonar else None, mines=found_mines, safe=found_safe
            ),
            scene=game.mode.scene(game.state),
            status=state.status,
            ended_by=state.ended_by,
            paused=state.paused,
            clock_ms=state.clock_ms,
            clicks=state.clicks,
            move_count=game.log.count,
            grade=game.grade,
            assisted=state.assisted,
            auto_flagged=state.auto_flagged,
            guessing=rules.guessing,
            forgiven=rules.grid.squares(state.forgiven),
            proved=rules.grid.squares(proved),
            challenge=challenge_path(game),
            retry_of=game.retry_of,
            is_put_aside=game.is_put_aside,
            dealing=Dealing(round=game.deal_rounds) if dealing else None,
            result=game.result,
            next_step=find_next_step(game),
        )


def challenge_path(game: Session) -> str | None:
    """A link to a won Classic game's board, its start and its time."""
    board = game.board
    if not game.mode.is_standard or board.status is not Status.WON or board.layout is None:
        return None
    challenge = Practice(
        tuple(board.layout.rows),
        board.first_open,
        board.clock_ms,
        beat_assisted=board.assisted or None,
        guessing=board.rules.guessing,
    )
    return f"/open#{challenge.code}"
