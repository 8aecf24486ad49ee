"""Works out a file's format, and reads it."""

import re
from dataclasses import replace
from typing import Any, NamedTuple

from minewise.core.errors import MinewiseError
from minewise.core.sides import Side
from minewise.formats.catalogue import FILES, FORMATS, NOTATIONS, Format, format_by_extension
from minewise.formats.contents import Contents, Likeness
from minewise.formats.errors import SecondBoardError, UnreadableFileError
from minewise.formats.limits import MAX_MEGABYTES, MAX_PASTED_BYTES, MAX_PICTURE_MEGABYTES, check_file_size
from minewise.formats.parsing.text import decode_typed
from minewise.formats.pasted.one_board import check_headers
from minewise.formats.pasted.source import Pasted, to_plain_text
from minewise.formats.pictures import picture
from minewise.formats.replay import Replay
from minewise.formats.replays import evfs

_CONTROL = re.compile(r"[\0-\x08]")
_ADDRESS = re.compile(r"https?://")
_POSITION_EXAMPLE = "\n\nThis position works, with x for covered:\n2 mines\nxxxxx\n11211"
_BOARD_EXAMPLE = "\n\nThis board works, with * for a mine:\n*...\n....\n...*"


class _Candidate(NamedTuple):
    format: Format[Any]
    source: bytes | Pasted
    likeness: Likeness


def read_contents(
    data: bytes,
    name: str | None = None,
    *,
    mines: int | None = None,
    wants_position: bool = False,
    cut: frozenset[Side] | None = None,
) -> Contents:
    """Read a board, a position, a replay or a set of replays. The file's name is only a hint at its format.

    `mines` is the count for a position that states none, and `cut` the sides that typed rows must fit with.
    Raises `UnreadableFileError`, naming the likeliest format and the place at fault. For typed text, an
    example follows after a blank line.
    """
    check_file_size(len(data), MAX_PICTURE_MEGABYTES if picture.recognise(data) else MAX_MEGABYTES)
    named = format_by_extension(name or "")
    candidates = [_Candidate(entry, data, entry.recognise(data)) for entry in FILES]
    pasted = None
    # What is left of a damaged RAWVF would pass for rows under a long title.
    if 0 < len(data) <= MAX_PASTED_BYTES and all(each.likeness < Likeness.SIGNED for each in candidates):
        text = decode_typed(data)
        if text is not None and not _CONTROL.search(text):
            pasted = Pasted(to_plain_text(text), mines, wants_position, cut)
            candidates[:0] = [_Candidate(entry, pasted, entry.recognise(pasted)) for entry in NOTATIONS]
            _check_one_board(pasted, candidates)
    faults = []
    for candidate in _rank(candidates, named):
        entry, source, likeness = candidate
        try:
            return replace(entry.read(source), format=entry.name)
        except MinewiseError as error:
            if pasted is None or _is_worth_naming(candidate, named):
                example = _choose_example(source) if isinstance(source, Pasted) else ""
                faults.append(f"Cannot read this as {entry.title}. {error}{example}")
            # Another notation would take a link, or the first of two boards, for a title.
            if faults and pasted and (likeness is Likeness.SIGNED or isinstance(error, SecondBoardError)):
                break
    raise UnreadableFileError(faults[0] if faults else _explain_unknown(data, pasted))


def read_position(
    data: bytes, name: str | None = None, *, mines: int | None = None, cut: frozenset[Side] | None = None
) -> Contents:
    """Read a position, which for a board that names its first open is what that open shows.

    Anything else is refused with a message that says what it is.
    """
    contents = read_contents(data, name, mines=mines, wants_position=True, cut=cut)
    if contents.position is not None:
        return contents
    if contents.start is None:
        raise _wrong_kind(contents, "a position")
    return contents.after_start()


def read_replay(data: bytes, name: str | None = None, *, game: int | None = None) -> Replay:
    """Read a replay, and refuse anything else. `game` chooses one of a set."""
    if picture.recognise(data):
        # A folder of replays may hold many screenshots, and each would be slow to read.
        raise UnreadableFileError("This is a picture, not a replay.")
    contents = choose_game(read_contents(data, name), game)
    if contents.replay is None:
        raise _wrong_kind(contents, "a replay")
    return contents.replay


def choose_game(contents: Contents, game: int | None) -> Contents:
    """A set's game by its number, from 1, which a set of one game does not need. Anything else is itself."""
    count = len(contents.games)
    if not count:
        if game not in (None, 1):
            raise _wrong_kind(contents, "a set of games to choose from")
        return contents
    if game is None and count > 1:
        raise UnreadableFileError(f"This is a set of {count} games: choose one with --game N.")
    game = 1 if game is None else game
    if not 1 <= game <= count:
        raise UnreadableFileError(f"There is no game {game}: the set has {count}.")
    try:
        return replace(evfs.read_game(contents.games[game - 1]), format=contents.format)
    except MinewiseError as error:
        raise UnreadableFileError(f"Cannot read game {game} as EVF. {error}") from None


def _check_one_board(pasted: Pasted, candidates: list[_Candidate]) -> None:
    """Refuse two boards where the reader of one would not notice the other."""
    signed = [each.format.title for each in candidates if each.likeness is Likeness.SIGNED]
    if len(signed) > 1:
        raise UnreadableFileError(f"This holds both {signed[0]} and {signed[1]}. Give one board at a time.")
    check_headers(pasted.lines)


def _is_worth_naming(candidate: _Candidate, named: Format[Any] | None) -> bool:
    """Whether a refusal of text may name the format. Any text is faintly like hex, or like a binary file."""
    return candidate.likeness > Likeness.POSSIBLE or candidate.format in (named, FORMATS["rows"])


def _rank(candidates: list[_Candidate], named: Format[Any] | None) -> list[_Candidate]:
    """Formats that the data looks much like, then the one named, then any that it could be."""
    kept = [each for each in candidates if each.likeness or each.format is named]
    # Any typed text may be saved as .mine, so that extension says little.
    favoured = named if named in FILES else None
    return sorted(
        kept,
        key=lambda each: (
            -each.likeness if each.likeness > Likeness.POSSIBLE else 0,
            each.format is not favoured,
            not each.likeness,
        ),
    )


def _choose_example(pasted: Pasted) -> str:
    return _BOARD_EXAMPLE if "*" in pasted.text and not pasted.wants_position else _POSITION_EXAMPLE


def _explain_unknown(data: bytes, pasted: Pasted | None) -> str:
    if not data:
        return "The file is empty."
    if len(data) > MAX_PASTED_BYTES:
        return f"This is no replay, and a board or a position takes at most {MAX_PASTED_BYTES >> 20} MB."
    if pasted and _ADDRESS.search(pasted.text):
        return (
            "This link holds no board that Minewise can decode, and a link is never fetched. "
            "It decodes those of JSMinesweeper, Simon Tatham's Mines, PTTACGfans and LlamaSweeper."
            f"{_POSITION_EXAMPLE}"
        )
    unknown = "This is not a board, position or replay in a known format"
    if pasted:
        return f"{unknown}: no line is a row of squares.{_POSITION_EXAMPLE}"
    return f"{unknown} ({', '.join(sorted(entry.title for entry in FILES))}, or text)."


def _wrong_kind(contents: Contents, wanted: str) -> UnreadableFileError:
    return UnreadableFileError(f"This is a {contents.kind} ({FORMATS[contents.format].title}), not {wanted}.")
