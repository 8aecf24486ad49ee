"""What comes from outside: files, and links that carry a board or a position."""

from dataclasses import asdict, dataclass, field, fields
from typing import TypeVar

from pydantic import ValidationError

from minewise.core.errors import InvalidBoardError, MinewiseError
from minewise.core.position import Position
from minewise.core.position_rows import parse_position, position_rows
from minewise.core.sides import Side, in_order
from minewise.formats import Contents, Replay, ReplayMode, UnreadableFileError, choose_game, read_contents
from minewise.formats.links import read_code, write_code
from minewise.formats.pointer_path import flatten_path, path_of
from minewise.formats.sighting import Sighting
from minewise.modes.base.sizes import LONGEST_SIDE
from minewise.modes.practice.rules import Practice
from minewise.play.games.encoding import decode_record
from minewise.play.history.figures import GameFigures, measure_replay
from minewise.reviewing.frames import FrameBuilder, ReplayFrames

MOST_REVIEWED_MOVES = 50_000
Linked = TypeVar("Linked")


@dataclass(frozen=True)
class PositionRows:
    """A position, as the page and links hold it."""

    rows: tuple[str, ...]
    mines: int
    counted: bool = True
    """False if the mine count is not known. `mines` is then ignored."""
    cut: tuple[Side, ...] = ()
    may_be_whole: bool = False
    """Whether the cuts are only a doubt, so that the answer for a whole board is shown too."""

    @classmethod
    def of(cls, position: Position, *, may_be_whole: bool = False) -> "PositionRows":
        rows, mines = tuple(position_rows(position)), position.mine_count
        return cls(rows, mines or 0, mines is not None, tuple(in_order(position.cut)), may_be_whole)

    def to_position(self) -> Position:
        _check_sides(max(map(len, self.rows), default=0), len(self.rows))
        return parse_position(self.rows, self.mines if self.counted else None, self.cut)


@dataclass(frozen=True)
class ListedGame:
    """One game of a set."""

    number: int
    summary: str
    outcome: str | None
    """None if it cannot be read. The summary then says why."""


@dataclass(frozen=True)
class OpenedFile:
    """What a file leads to: a page, a replay to review, or games to choose from."""

    path: str | None = None
    film: ReplayFrames | None = None
    title: str = ""
    warning: str = ""
    """How a text was read, or what is odd about a replay."""
    games: tuple[ListedGame, ...] = ()
    pointer: list[int] = field(default_factory=list)
    sighting: Sighting | None = None
    """What was seen, if the file is a picture. In the position at `path`, its doubts are hidden or cut."""
    figures: GameFigures | None = None
    """A replay's."""


def position_path(shown: PositionRows) -> str:
    usual = {each.name: each.default for each in fields(shown)}
    given = {name: value for name, value in asdict(shown).items() if value != usual[name]}
    return f"/analysis#{write_code(given)}"


def read_board_link(code: str) -> Practice:
    return _read_link(Practice, code, "board")


def read_position_link(code: str) -> PositionRows:
    shown = _read_link(PositionRows, code, "position")
    shown.to_position()
    return shown


def start_opening(
    data: bytes, name: str, game: int | None = None, *, wants_position: bool = False
) -> tuple[OpenedFile, FrameBuilder | None]:
    """What a file, or one `game` of a set, leads to. Building a replay's frames is left to the caller."""
    contents = read_contents(data, name, wants_position=wants_position)
    if game is None and len(contents.games) > 1:
        numbers = range(1, len(contents.games) + 1)
        return OpenedFile(games=tuple(_list_game(contents, number) for number in numbers)), None
    contents = choose_game(contents, game)
    _check_sides(contents.size.width, contents.size.height)
    if replay := contents.replay:
        if len(replay.moves) > MOST_REVIEWED_MOVES:
            raise UnreadableFileError(f"The page reviews replays of up to {MOST_REVIEWED_MOVES:,} clicks.")
        title = " · ".join(filter(None, (replay.player, replay.program, _name_mode(replay)))) or "Replay"
        pointer, figures = flatten_path(path_of(replay.track)), measure_replay(replay)
        opened = OpenedFile(title=title, warning=replay.warning, pointer=pointer, figures=figures)
        return opened, FrameBuilder(replay.start, replay.moves)
    if position := contents.position:
        shown = PositionRows.of(position, may_be_whole=contents.may_be_whole)
        return OpenedFile(position_path(shown), warning=contents.warning, sighting=contents.sighting), None
    assert contents.layout is not None
    practice = Practice(tuple(contents.layout.rows), contents.start)
    return OpenedFile(practice.path, warning=contents.warning), None


def _list_game(contents: Contents, number: int) -> ListedGame:
    try:
        game = choose_game(contents, number)
    except UnreadableFileError as error:
        return ListedGame(number, str(error), None)
    replay = game.require_replay()
    facts = (replay.result.capitalize(), game.summary, _name_mode(replay))
    return ListedGame(number, " · ".join(filter(None, facts)), replay.outcome)


def _name_mode(replay: Replay) -> str:
    return "" if replay.mode is ReplayMode.CLASSIC else f"Mode: {replay.mode.kind}"


def _read_link(kind: type[Linked], code: str, name: str) -> Linked:
    try:
        linked: Linked = decode_record(kind, read_code(code))
    except ValidationError as error:
        cause = error.errors()[0].get("ctx", {}).get("error")
        raise (
            cause if isinstance(cause, MinewiseError) else UnreadableFileError(f"This link holds no {name}.")
        ) from None
    return linked


def _check_sides(width: int, height: int) -> None:
    if max(width, height) > LONGEST_SIDE:
        raise InvalidBoardError(
            f"The page shows sides of up to {LONGEST_SIDE} squares, not {width}x{height}."
        )
