"""A game as frames that the page can show in any order, with its review."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from minewise.coach.review import GameStep, Review, review
from minewise.core.game import GameState, Status
from minewise.core.grid import Square
from minewise.core.moves import MoveKind
from minewise.core.sight import known_rows, known_symbol


@dataclass(frozen=True)
class Frame:
    kind: MoveKind
    square: Square | None
    clock_ms: int
    changes: tuple[tuple[int, str], ...]
    """Squares, as `y * width + x`, with their new symbols."""
    mines_left: int
    layout: list[str] | None
    """The new layout, where the board changes."""


@dataclass(frozen=True)
class Film:
    rows: list[str]
    """The board before the first move."""
    layout: list[str]
    mines: int
    frames: list[Frame]
    finished: bool
    review: Review


def make_film(start: GameState, steps: Iterable[GameStep]) -> Film:
    assert start.layout is not None
    frames: list[Frame] = []
    last = start

    def generate_filmed() -> Iterator[GameStep]:
        nonlocal last
        for before, move, last in steps:
            layout = last.layout.rows if last.layout and last.layout != before.layout else None
            frames.append(
                Frame(move.kind, move.square, last.clock_ms, _changes(before, last), last.mines_left, layout)
            )
            yield before, move, last

    # One pass, so that a long game's states are never all in memory.
    verdict = review(generate_filmed())
    finished = last.status is not Status.PLAYING
    return Film(known_rows(start), start.layout.rows, start.rules.mines, frames, finished, verdict)


def _changes(before: GameState, after: GameState) -> tuple[tuple[int, str], ...]:
    if before.status is not after.status or before.layout != after.layout:
        old, new = ("".join(known_rows(game)) for game in (before, after))
        return tuple((index, symbol) for index, symbol in enumerate(new) if symbol != old[index])
    touched = 0
    for name in ("opened", "flags", "questions", "exploded", "scanned"):
        touched |= getattr(before, name) ^ getattr(after, name)
    grid = after.rules.grid
    return tuple((y * grid.width + x, known_symbol(after, (x, y))) for x, y in grid.squares(touched))
