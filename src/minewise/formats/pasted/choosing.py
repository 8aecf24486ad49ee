"""Chooses among the ways to read one text."""

from collections.abc import Callable, Iterable

from minewise.formats.contents import Contents
from minewise.formats.errors import AmbiguousTextError, UnreadableFileError
from minewise.formats.pasted.fitting import fits_only_as_piece


def choose_reading(readings: Iterable[Callable[[], Contents]]) -> Contents:
    """The reading that fits. If none does, raises the first one's fault, and if two differ, names both."""
    fitting, faults = [], []
    for read in readings:
        try:
            fitting.append(read())
        except UnreadableFileError as fault:
            faults.append(fault)
    doubts = [fault for fault in faults if isinstance(fault, AmbiguousTextError)]
    if doubts or not fitting:
        raise (doubts or faults)[0]
    if any(way.position is None or not way.position.cut for way in fitting):
        # Almost any line of numbers can be a row of a piece, so that says nothing against a size or a count.
        fitting = [way for way in fitting if not fits_only_as_piece(way.position)]
    for other in fitting[1:]:
        if other != fitting[0]:
            first, second = (way.warning or f"A board of {way.summary}." for way in (fitting[0], other))
            raise AmbiguousTextError(f"It can be read in two ways. (1) {first} (2) {second}")
    return fitting[0]
