"""`.mine`, the position format of JSMinesweeper. `core` parses it, since `Position.parse` takes it too."""

import re
from dataclasses import replace
from itertools import pairwise

from minewise.core.layout import Layout
from minewise.core.lines import clean_line
from minewise.core.position import Position, is_complete
from minewise.core.position_text import is_long_header
from minewise.core.size import is_size
from minewise.core.visible import number_bytes, position_of
from minewise.formats.contents import Contents, Likeness
from minewise.formats.errors import UnreadableFileError, UnwritableFileError
from minewise.formats.limits import LONGEST_LINE
from minewise.formats.pasted.fitting import find_misfit
from minewise.formats.pasted.source import Pasted

_ROW = re.compile(rf"[0-8HF?M\s,;|]{{0,{LONGEST_LINE // 2}}}", re.IGNORECASE)
_LINES_SEARCHED = 1000


def recognise(pasted: Pasted) -> Likeness:
    starts = (line[:LONGEST_LINE] for _, line in pasted.lines[:_LINES_SEARCHED])
    lines = [content for line in starts if (content := clean_line(line))]
    if any(map(is_long_header, lines)):
        return Likeness.SIGNED
    header = next((pair for pair in pairwise([*lines, ""]) if is_size(pair[0])), None)
    return Likeness.LIKELY if header and _ROW.fullmatch(header[1]) else Likeness.NONE


def read(pasted: Pasted) -> Contents:
    position = Position.parse(pasted.text)
    if position.mine_count is None:
        position = replace(position, mine_count=pasted.mines)
    if pasted.mines not in (None, position.mine_count):
        raise UnreadableFileError(
            f"Its header gives a mine count of {position.mine_count}, "
            f"but the count given with the text is {pasted.mines}."
        )
    if not is_complete(position):
        return Contents(position=position, states_cut=True)
    if "?" in pasted.text and position.known_mines and find_misfit(position):
        covered = Position.parse(pasted.text.replace("?", "H"))
        if not find_misfit(covered):
            return Contents(position=covered).read_as("Read '?' as covered, since they cannot all be mines")
    return Contents(_layout_shown(position), position)


def _layout_shown(position: Position) -> Layout | None:
    """The layout that the flags show, if it has the right count and fits every number. Flags may be wrong."""
    mines = position.flags | position.known_mines
    if len(mines) != position.mine_count:
        return None
    layout = Layout(position.grid, position.grid.bits(mines))
    numbers, index = number_bytes(layout), position.grid.index
    return layout if all(numbers[index(at)] == shown for at, shown in position.numbers.items()) else None


def caveats(contents: Contents) -> list[str]:
    if contents.position and not is_complete(contents.position):
        return ["Only Minewise reads it, since the position has a cut, a hidden square or no mine count."]
    return ["It holds the last position of the replay, with every mine shown."] if contents.replay else []


def write(contents: Contents) -> bytes:
    """The `.mine` text. A board is written with every square covered, and a replay as it ends."""
    if contents.mine_count is None and not (contents.states_cut or contents.sighting):
        raise UnwritableFileError(
            "It needs the mine count, or which sides are cut: add a line such as '10 mines', or --cut."
        )
    position, layout = _position_in(contents), contents.layout
    if layout is not None:
        flags = position.flags & layout.mines
        position = replace(position, flags=flags, known_mines=layout.mines - flags)
    return f"{position}\n".encode("ascii")


def _position_in(contents: Contents) -> Position:
    if contents.position is not None:
        return contents.position
    if contents.replay is not None:
        return position_of(contents.replay.final_state)
    size = contents.size
    return Position(size.grid, size.mines, {})
