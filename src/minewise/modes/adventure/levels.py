"""Reads and checks Adventure's worlds and levels, which are data."""

import tomllib
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from importlib.resources import files
from typing import Any

from minewise.core.errors import InvalidBoardError
from minewise.core.grid import Grid, Square
from minewise.dealer.grade import Grade
from minewise.modes.base.sizes import check_range

_DENSEST_PERCENT = 30


class Goal(StrEnum):
    """What earns a level's third star, up to or from its target."""

    SECONDS = "seconds"
    FLAGS = "flags"
    CHORDS = "chords"
    SCANS = "scans"
    PAR = "par"
    """The target is in clicks for each 100 of 3BV."""


@dataclass(frozen=True)
class World:
    key: str
    name: str
    idea: str


@dataclass(frozen=True)
class Level:
    number: int
    world: World
    name: str
    grid: Grid
    start: Square
    mines: int
    grade: Grade
    goal: Goal
    target: int
    lesson: str | None
    """The lesson of the course that it leads to. It then shows the message `adventure.tip.LESSON`."""
    charges: int
    treasures: int
    traps: int


@cache
def all_levels() -> tuple[Level, ...]:
    return parse_levels((files(__package__) / "levels.toml").read_text(encoding="utf-8"))


def parse_levels(text: str) -> tuple[Level, ...]:
    """Raises `InvalidBoardError`, naming the level at fault."""
    levels: list[Level] = []
    for entry in tomllib.loads(text)["world"]:
        world = World(entry["key"], entry["name"], entry["idea"])
        for fields in entry["level"]:
            try:
                levels.append(_parse_level(len(levels) + 1, world, dict(fields)))
            except (KeyError, ValueError) as error:
                cause = f"It needs {error}." if isinstance(error, KeyError) else error
                raise InvalidBoardError(f"Level {len(levels) + 1}: {cause}") from error
    return tuple(levels)


def _parse_level(number: int, world: World, fields: dict[str, Any]) -> Level:
    if "shape" in fields:
        grid, start = _parse_shape(fields.pop("shape").split())
    else:
        grid = Grid(*fields.pop("size"))
        start = grid.middle
    mines = check_range(
        "Mines", fields.pop("mines"), 1, grid.everything.bit_count() * _DENSEST_PERCENT // 100
    )
    level = Level(
        number,
        world,
        fields.pop("name"),
        grid,
        start,
        mines,
        Grade(fields.pop("grade")),
        Goal(fields.pop("goal")),
        check_range("Target", fields.pop("target"), 0, 999),
        fields.pop("lesson", None),
        check_range("Charges", fields.pop("charges", 0), 0, 9),
        check_range("Treasures", fields.pop("treasures", 0), 0, 3),
        check_range("Traps", fields.pop("traps", 0), 0, mines),
    )
    if fields:
        raise InvalidBoardError(f"{next(iter(fields))!r} is not a field of a level.")
    return level


def _parse_shape(rows: list[str]) -> tuple[Grid, Square]:
    symbols = {(x, y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}
    starts = [square for square, symbol in symbols.items() if symbol == "S"]
    if len(starts) != 1 or len(set(map(len, rows))) != 1 or not set(symbols.values()) <= set("#.S"):
        raise InvalidBoardError(
            "A shape is rows of one length, of '#' (square), '.' (hole) and one 'S' (start)."
        )
    grid = Grid(len(rows[0]), len(rows), frozenset(square for square in symbols if symbols[square] == "."))
    reached = grid.bit(starts[0])
    while (wider := grid.spread(reached)) != reached:
        reached = wider
    if reached != grid.everything:
        raise InvalidBoardError("The shape has squares that cannot be reached from its start.")
    return grid, starts[0]
