"""Reads an export file, trusting none of it."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import IO, Any

from pydantic import ValidationError

from minewise.core.errors import MinewiseError
from minewise.core.game import GameState, Rules, Sonar, Status
from minewise.core.grid import Grid
from minewise.core.layout import Layout
from minewise.core.moves import Move
from minewise.modes.catalogue import MODES
from minewise.modes.mode import Game
from minewise.play.archive import VERSION, End, Entry, Header
from minewise.play.merging import GAMES_IN_A_PORTION, NO_TAB, Profile
from minewise.play.results import finish
from minewise.play.settings import Settings
from minewise.store.encoding import Json, decode_record, encode_record
from minewise.store.games import SavedGame

_LONGEST_LINE = 8 << 20
_CHARACTERS_IN_A_PORTION = 500_000
_MOST_CHARACTERS = 2 << 30
_MOST_LINES = 2_000_000
_LONGEST_NOTES = 20_000
"""Of a game's own terms and story together, which its storage does not count."""
_ONWARD_PATH = re.compile(r"\w+(/\w+)?")
NOT_AN_EXPORT = "This is not a Minewise export."

Line = tuple[int, str]
"""Its number, from 1, and its text."""


class ArchiveError(MinewiseError):
    """The file cannot be imported."""


@dataclass(frozen=True)
class Portion:
    """Lines of the file, checked."""

    profile: Profile | None
    games: list[SavedGame]
    promised_games: int | None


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
                promised = End.model_validate(fields).games
            else:
                games.append(_replay(Entry.model_validate_json(text)))
    return Portion(profile, games, promised)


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
        header = Header.model_validate_json(text)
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


def _replay(entry: Entry) -> SavedGame:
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
