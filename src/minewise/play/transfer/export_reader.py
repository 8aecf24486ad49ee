"""Reads an export file, trusting none of it."""

import json
import re
from base64 import b64decode
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import lru_cache
from itertools import islice
from typing import Any

from pydantic import ValidationError

from minewise.core.errors import MinewiseError
from minewise.core.game import GameState, Guessing, Rules, Sonar
from minewise.core.grid import Grid
from minewise.core.layout import Layout
from minewise.core.visible import position_of
from minewise.formats.pointer_path import inflate_path
from minewise.game.session import Session
from minewise.modes.base.mode import ModeState
from minewise.modes.catalogue import MODES
from minewise.modes.imported.rules import Imported
from minewise.play.games.encoding import decode_record, encode_record
from minewise.play.games.saved import GameRow
from minewise.play.history.imported_games import identify
from minewise.play.players.settings import Settings
from minewise.play.transfer.export_file import VERSION, ExportedGame, Header
from minewise.play.transfer.export_lines import MARK, NOT_AN_EXPORT, ArchiveError, Line, parse_line
from minewise.play.transfer.merging import NO_TAB, Profile
from minewise.reviewing.loss import restore_pointing
from minewise.store.tables import Json
from minewise.text.fields import STORED
from minewise.text.messages import MOST_NAMED

_MOST_CAREER_FIELDS = 50
_ENTRIES_AT_ONCE = 200
_LONGEST_NOTES = 20_000
"""Of a game's own terms and story together, which its storage does not count."""
_share_grid = lru_cache(16)(Grid)
"""Games on one grid then share what it has worked out, and are sent between processes with one copy."""
_ONWARD_PATH = re.compile(r"\w+(/\w+)?")


def read_games(lines: Sequence[Line]) -> list[GameRow]:
    """Replays the lines that follow the header. Raises `ArchiveError`, naming the line."""
    games = []
    for number, text in lines:
        with blaming(number):
            if "games" not in (fields := parse_line(text)):
                games.append(_replay(ExportedGame.model_validate(fields)))
    return games


def read_header(number: int, text: bytes) -> Profile:
    if MARK not in text:
        raise ArchiveError(NOT_AN_EXPORT)
    with blaming(number):
        fields = parse_line(text)
    if isinstance(version := fields.get("minewise_export"), int) and version > VERSION:
        raise ArchiveError("This export was made by a newer Minewise. Upgrade this one to import it.")
    with blaming(number):
        header = Header.model_validate(fields)
        careers = {name: _read_career(name, saved) for name, saved in header.careers.items()}
        return Profile(_known_settings(header.settings), careers, header.training)


def _read_career(name: str, saved: Json) -> Any:
    mode = MODES[name]
    if len(saved) > _MOST_CAREER_FIELDS:
        raise ArchiveError(f"careers.{name}: It has too many fields.")
    # Validating a table whole would build an error for each entry that is wrong.
    for field, table in saved.items():
        entries = iter(table.items() if isinstance(table, dict) else ())
        while some := dict(islice(entries, _ENTRIES_AT_ONCE)):
            decode_record(mode.career_type, {field: some})
    career = decode_record(mode.career_type, saved)
    mode.merge_careers(career, career, datetime.now(UTC))
    return career


def _known_settings(given: Json) -> Json:
    """The settings that are valid here. A later release's skin is no reason to refuse a player's games."""
    known: Json = {}
    for name in given.keys() & Settings.model_fields.keys():
        with suppress(ValidationError):
            known |= Settings.model_validate({name: given[name]}).model_dump(mode="json", exclude_unset=True)
    return {name: known[name] for name in given if name in known}


def _replay(entry: ExportedGame) -> GameRow:
    mode, drawn = entry.setup, Layout.from_rows(entry.layout)
    if (
        len(json.dumps([entry.terms, encode_record(entry.story), encode_record(entry.loss, STORED)]))
        > _LONGEST_NOTES
    ):
        raise ArchiveError("The game's terms and story are too long.")
    if entry.story and entry.story.onward and not _ONWARD_PATH.fullmatch(entry.story.onward[1]):
        raise ArchiveError("The game's story leads out of Minewise.")
    grid = _share_grid(drawn.grid.width, drawn.grid.height, frozenset(entry.holes))
    if entry.loss:
        if len(entry.loss.numbers) > MOST_NAMED:
            raise ArchiveError("The game's loss marks too many numbers.")
        grid.bits(filter(None, (entry.loss.safe, *entry.loss.flags, *entry.loss.numbers)))
    if drawn.mine_bits & ~grid.everything:
        raise ArchiveError("The board has a mine in a hole.")
    layout = Layout(grid, drawn.mine_bits)
    if not layout.safe_bits or (entry.start and grid.bit(entry.start) & layout.mine_bits):
        raise ArchiveError("The board has no safe square to start from.")
    sonar = Sonar(entry.sonar.charges, entry.sonar.recharge) if entry.sonar else None
    rules = Rules(grid, layout.mine_bits.bit_count(), entry.start, entry.lives, sonar, mode.guessing)
    board = GameState(rules, layout, treasure=grid.bits(entry.treasure), forgiven=grid.bits(entry.forgiven))
    state = ModeState(board, decode_record(mode.extra_type, entry.terms))
    game = Session(entry.id, mode, state, NO_TAB if entry.waiting else None, entry.retry_of, entry.grade)
    game.replay([(move[0], move[2:] or None, move[1]) for move in entry.moves])
    _check_played(game)

    row = GameRow(
        game, "", entry.created_ms, entry.updated_ms, pointer=b64decode(entry.pointer, validate=True)
    )
    inflate_path(row.pointer)
    if row.pointer and game.writer:
        raise ArchiveError("A game that is under way has no pointer's path.")
    if game.is_over:
        loss = entry.loss and restore_pointing(entry.loss, entry.cause, position_of(game.board))
        game.finish(entry.best_ms, entry.story, entry.cause, loss)
    if isinstance(mode, Imported):
        # Release 0.2.0 gave a new id to a copy with another date.
        game.id, game.writer = identify(row), None
        row.former_id = None if game.id == entry.id else entry.id
    return row


def _check_played(game: Session) -> None:
    board = game.board
    if board.forgiven & ~board.opened or (board.forgiven and board.rules.guessing is Guessing.CHANCE):
        raise ArchiveError("The game forgives a guess that it cannot have forgiven.")
    # A game that cannot be shown would break every screen that lists it.
    game.mode.scene(game.state)


@contextmanager
def blaming(number: int) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        fault = error.errors(include_url=False, include_context=False, include_input=False)[0]
        # The validator counts each type that it tried, such as `tuple[int]`, as a step on the way.
        steps = [step for step in map(str, fault["loc"]) if "[" not in step]
        place = ".".join(steps[:3])[:60]
        raise ArchiveError(f"Line {number} is damaged. {place or 'JSON'}: {fault['msg'][:200]}.") from None
    except MinewiseError as error:
        raise ArchiveError(f"Line {number} is damaged. {error}") from None
    except (ValueError, LookupError, TypeError, ArithmeticError, RecursionError):
        raise ArchiveError(f"Line {number} is damaged. Its parts do not fit together.") from None
