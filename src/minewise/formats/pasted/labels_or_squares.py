"""Decides whether what runs in order along a grid's edge is labels or squares.

Five or more in all are labels, as are those set off by a mark or a wider gap. Fewer get the reading that some
layout fits. Where both do, four are refused, and two or three are squares, with a note.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from minewise.formats.contents import Contents
from minewise.formats.errors import AmbiguousTextError, UnreadableFileError
from minewise.formats.pasted.labelled_grid import LabelledGrid
from minewise.formats.pasted.layout_or_position import read_signs
from minewise.formats.pasted.source import Pasted

_MOST_BY_CHANCE = 3
"""The longest run that real squares often make, as in 1 2 3."""


def read_labelled(
    grid: LabelledGrid, pasted: Pasted, read_plainly: Callable[[], Contents], *, has_spaces: bool
) -> Contents:
    """The reading that fits. `read_plainly` takes every sign for a square."""

    def read() -> Contents:
        contents = read_signs(grid.to_signs(has_spaces=has_spaces), pasted)
        return _tell(contents, f"Read {grid.name} as labels.")

    if grid.is_sure:
        return read()
    labelled = None
    with suppress(UnreadableFileError):
        labelled = read()
    if labelled is None or (labelled.position and not labelled.position.numbers):
        return read_plainly()
    try:
        plain = read_plainly()
    except AmbiguousTextError:
        raise
    except UnreadableFileError:
        return labelled
    if len(grid.labels) > _MOST_BY_CHANCE:
        raise AmbiguousTextError(
            f"It can be read in two ways: {grid.name} may be labels ({labelled.summary}) or squares "
            f"({plain.summary}). Start with a line that gives the size."
        )
    return _tell(plain, f"Read {grid.name} as squares, not labels.")


def _tell(contents: Contents, sentence: str) -> Contents:
    return replace(contents, warning=f"{sentence} {contents.warning}".strip())
