"""The export file: JSON Lines, under gzip. What this has ever written, it must go on reading.

Line 1 is a `_Header`, each further line a `_Game`, and the last an `_End`. A game is its record: its state
and figures are not in the file, but come from replaying its moves.
"""

import gzip
import io
import json
import re
import zlib
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import IO, Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, StrictBool, ValidationError

from minewise.coach.review import Cause
from minewise.core.errors import MinewiseError
from minewise.core.game import GameState, Rules, Sonar, Status
from minewise.core.grid import Grid, Square
from minewise.core.layout import Layout
from minewise.core.moves import Move, MoveKind
from minewise.dealer.grade import Grade
from minewise.modes.catalogue import MODES, Setup
from minewise.modes.mode import Game
from minewise.modes.scene import Story
from minewise.modes.sizes import LONGEST_SIDE
from minewise.play.fields import Coordinate, Count, Id
from minewise.play.limits import MOST_MOVES_IN_A_GAME
from minewise.play.merging import GAMES_IN_A_PORTION, NO_TAB, Profile
from minewise.play.results import finish
from minewise.play.settings import Settings
from minewise.store.encoding import Json, decode_record, encode_record, unpack_moves
from minewise.store.games import SavedGame

VERSION = 1
_LONGEST_LINE = 8 << 20
_CHARACTERS_IN_A_PORTION = 500_000
_MOST_CHARACTERS = 2 << 30
_MOST_LINES = 2_000_000
_LONGEST_NOTES = 20_000
"""Of a game's own terms and story together, which its storage does not count."""
_ONWARD_PATH = re.compile(r"\w+(/\w+)?")
NOT_AN_EXPORT = "This is not a Minewise export."

_Moment = Annotated[int, Field(ge=0, lt=4 * 10**12)]
Line = tuple[int, str]
"""Its number, from 1, and its text."""


class ArchiveError(MinewiseError):
    """The file cannot be imported."""


class _Record(BaseModel):
    model_config = ConfigDict(extra="forbid")


class _Header(_Record):
    minewise_export: int
    settings: Json
    careers: dict[str, Json]


class _Sonar(_Record):
    charges: Count
    recharge: Annotated[Count, Field(ge=1)] | None


class _Game(_Record):
    id: Id
    setup: Setup = Field(discriminator="mode")
    retry_of: Id | None
    grade: Grade | None
    created_ms: _Moment
    updated_ms: _Moment
    waiting: StrictBool
    layout: list[Annotated[str, Field(max_length=LONGEST_SIDE)]] = Field(max_length=LONGEST_SIDE)
    holes: list[Square]
    treasure: list[Square]
    start: Square | None
    lives: Annotated[Count, Field(ge=1)] | None
    sonar: _Sonar | None
    terms: Json
    moves: list[tuple[MoveKind, Count, Coordinate, Coordinate] | tuple[MoveKind, Count]] = Field(
        min_length=1, max_length=MOST_MOVES_IN_A_GAME
    )
    best_ms: Count | None
    story: Story | None
    cause: Cause | None


class _End(_Record):
    games: Count


@dataclass(frozen=True)
class Portion:
    """Lines of the file, checked."""

    profile: Profile | None
    games: list[SavedGame]
    promised_games: int | None


def write_header(profile: Profile) -> bytes:
    careers = {mode: saved for mode, career in profile.careers.items() if (saved := encode_record(career))}
    return _compress([_Header(minewise_export=VERSION, settings=profile.settings, careers=careers)])


def write_games(whole: Sequence[SavedGame]) -> bytes:
    return _compress(list(map(_write_game, whole)))


def write_end(games: int) -> bytes:
    return _compress([_End(games=games)])


def generate_portions(file: IO[bytes]) -> Generator[list[Line], None, None]:
    """The lines that are not blank, a few at a time. The file may have been unpacked, and saved as text."""
    portion: list[Line] = []
    size = total = 0
    for number, text in enumerate(_generate_lines(file), 1):
        total += len(text)
        if len(text) > _LONGEST_LINE or total > _MOST_CHARACTERS or number > _MOST_LINES:
            raise ArchiveError(NOT_AN_EXPORT if number == 1 else f"Line {number} makes the file too long.")
        if text.strip():
            portion.append((number, text))
            size += len(text)
        if len(portion) == GAMES_IN_A_PORTION or size > _CHARACTERS_IN_A_PORTION:
            yield portion
            portion, size = [], 0
    if portion:
        yield portion


def read_portion(lines: Sequence[Line], is_first: bool) -> Portion:
    """Raises `ArchiveError`, naming the line."""
    profile = _read_header(*lines[0]) if is_first else None
    games, promised = [], None
    for number, text in lines[is_first:]:
        with _blaming(number):
            if promised is not None:
                raise ArchiveError("It comes after the end of the export.")
            fields = json.loads(text)
            if "games" in fields:
                promised = _End.model_validate(fields).games
            else:
                games.append(_replay(_Game.model_validate_json(text)))
    return Portion(profile, games, promised)


def _compress(records: Sequence[BaseModel]) -> bytes:
    """Such pieces, end to end, are one gzip file."""
    return gzip.compress("".join(f"{record.model_dump_json()}\n" for record in records).encode(), 6, mtime=0)


def _write_game(game: SavedGame) -> _Game:
    board, rules, result = game.board, game.board.rules, game.result or {}
    assert board.layout is not None
    return _Game(
        id=game.id,
        setup=game.setup,
        retry_of=game.retry_of,
        grade=game.grade,
        created_ms=game.created_ms,
        updated_ms=game.updated_ms,
        waiting=game.writer is not None,
        layout=board.layout.rows,
        holes=sorted(rules.grid.holes),
        treasure=rules.grid.squares(board.treasure),
        start=rules.start,
        lives=rules.lives,
        sonar=_Sonar(**vars(rules.sonar)) if rules.sonar else None,
        terms=encode_record(game.play.extra),
        moves=[
            (move.kind, move.clock_ms, *move.square) if move.square else (move.kind, move.clock_ms)
            for move in unpack_moves(game.latest_moves)
        ],
        best_ms=result.get("best_ms"),
        story=result.get("story"),
        cause=result.get("cause"),
    )


def _generate_lines(file: IO[bytes]) -> Iterator[str]:
    file.seek(0)
    start = file.read(2)
    file.seek(0)
    stream: Any = gzip.GzipFile(fileobj=file, mode="rb") if start == b"\x1f\x8b" else file
    text = io.TextIOWrapper(stream, "utf-16" if start in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    try:
        while line := text.readline(_LONGEST_LINE + 1):
            yield line
    except UnicodeError as error:
        raise ArchiveError("This is not a Minewise export: it is not UTF-8 text.") from error
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise ArchiveError("The file is damaged or cut short.") from error
    finally:
        text.close()


def _read_header(number: int, text: str) -> Profile:
    try:
        version = json.loads(text)["minewise_export"]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise ArchiveError(NOT_AN_EXPORT) from None
    if isinstance(version, int) and version > VERSION:
        raise ArchiveError("This export was made by a newer Minewise. Upgrade this one to import it.")
    with _blaming(number):
        header = _Header.model_validate_json(text)
        careers = {
            name: decode_record(MODES[name].career_type, saved) for name, saved in header.careers.items()
        }
        for name, career in careers.items():
            MODES[name].merge_careers(career, career, datetime.now(UTC))
        return Profile(_known_settings(header.settings), careers)


def _known_settings(given: Json) -> Json:
    """A later release's new skin is no reason to refuse a player's games."""
    known: Json = {}
    for name in given.keys() & Settings.model_fields.keys():
        with suppress(ValidationError):
            known |= Settings.model_validate({name: given[name]}).model_dump(mode="json", exclude_unset=True)
    return {name: known[name] for name in given if name in known}


def _replay(entry: _Game) -> SavedGame:
    setup, drawn = entry.setup, Layout.from_rows(entry.layout)
    if len(json.dumps([entry.terms, entry.story and encode_record(entry.story)])) > _LONGEST_NOTES:
        raise ArchiveError("The game's terms and story are too long.")
    if entry.story and entry.story.onward and not _ONWARD_PATH.fullmatch(entry.story.onward[1]):
        raise ArchiveError("The game's story leads out of Minewise.")
    grid = Grid(drawn.grid.width, drawn.grid.height, frozenset(entry.holes))
    layout = Layout(grid, grid.bits(drawn.mines))
    if not layout.safe_bits or (entry.start and grid.bit(entry.start) & layout.mine_bits):
        raise ArchiveError("The board has no safe square to start from.")
    sonar = Sonar(entry.sonar.charges, entry.sonar.recharge) if entry.sonar else None
    rules = Rules(grid, len(layout.mines), entry.start, entry.lives, sonar)
    board = GameState(rules, layout, treasure=grid.bits(entry.treasure))
    play: Game[Any] = setup.rewind(Game(board, decode_record(setup.extra_type, entry.terms)))
    moves = [Move(move[0], (move[2], move[3]) if len(move) == 4 else None, move[1]) for move in entry.moves]
    for move in moves:
        if play.board.status is not Status.PLAYING:
            raise ArchiveError("The game has moves after its end.")
        play = setup.apply(play, move)
    # A game that cannot be shown would break every screen that lists it.
    setup.scene(play)

    game = SavedGame(
        entry.id, "", setup, play, NO_TAB if entry.waiting else None, entry.retry_of, entry.grade
    )
    game.created_ms, game.updated_ms = entry.created_ms, entry.updated_ms
    game.record(moves)
    if play.board.status is not Status.PLAYING:
        finish(game, entry.best_ms, entry.story, entry.cause)
    return game


@contextmanager
def _blaming(number: int) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"][:3]))[:60]
        raise ArchiveError(f"Line {number} is damaged. {place or 'JSON'}: {fault['msg'][:200]}.") from None
    except MinewiseError as error:
        raise ArchiveError(f"Line {number} is damaged. {error}") from None
    except json.JSONDecodeError:
        raise ArchiveError(f"Line {number} is damaged or cut short.") from None
    except (ValueError, LookupError, TypeError, ArithmeticError, RecursionError):
        raise ArchiveError(f"Line {number} is damaged. Its parts do not fit together.") from None
