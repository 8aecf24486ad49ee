"""Saved games of Simon Tatham's Mines, read as the position that was on the screen."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from minewise.core.game import GameState, Rules, RunningGame
from minewise.core.grid import Grid, Square
from minewise.core.layout import Layout
from minewise.core.moves import MoveKind
from minewise.core.visible import position_of
from minewise.formats.boards.tatham import read_description
from minewise.formats.contents import Contents, Likeness
from minewise.formats.errors import SecondBoardError, UnreadableFileError
from minewise.formats.pasted.captions import check_given_count, read_captions
from minewise.formats.pasted.source import Pasted

_SIGNATURE = re.compile(r"\b(?:SAVEFILE|STATEPOS)\s*+:[0-9]++:", re.IGNORECASE)
_FIELD = re.compile(r"\b([a-z]{2,8})[ \t]*+:([0-9]{1,9}):([^\s\"'`]*+)", re.IGNORECASE)
"""A key, a length and a value up to its first space, which none that is needed has. A chat may join lines."""
_STATES = {"MOVE", "SOLVE", "RESTART"}
_NEEDED = {"PARAMS", "CPARAMS", "DESC", "NSTATES", "STATEPOS"} | _STATES
_SIDES = re.compile("([0-9]{1,9})(?:X([0-9]{1,9}))?")
_ACTION = re.compile("([OFC])([0-9]{1,9}),([0-9]{1,9})")


class _Field(NamedTuple):
    line: int
    key: str
    value: str


def recognise(pasted: Pasted) -> Likeness:
    return Likeness.SIGNED if _SIGNATURE.search(pasted.text) else Likeness.NONE


def read(pasted: Pasted) -> Contents:
    fields, states = _read_fields(pasted)
    if "GAME" in fields and fields["GAME"].value != "MINES":
        raise UnreadableFileError(f"Line {fields['GAME'].line} names another of his puzzles, and not Mines.")
    if "PARAMS" in fields:
        fields.setdefault("CPARAMS", fields["PARAMS"])
    if missing := [key for key in ("GAME", "CPARAMS", "DESC", "NSTATES", "STATEPOS") if key not in fields]:
        raise UnreadableFileError(f"It is cut short, or damaged: it has no {missing[0]} line.")
    board = read_description(_read_grid(fields["CPARAMS"]), fields["DESC"].value, fields["DESC"].line)
    assert board.layout is not None
    check_given_count(board.size.mines, pasted.mines)
    shown = _list_shown(states, fields["NSTATES"], fields["STATEPOS"])

    # A restart, or the answer, wipes out what came before it.
    wipe = max((place for place, state in enumerate(shown, 1) if state.key != "MOVE"), default=0)
    game = RunningGame(GameState(Rules(board.layout.grid, board.size.mines, lives=None), board.layout))
    if wipe and shown[wipe - 1].key == "SOLVE":
        game.opened, game.flags = board.layout.safe_bits, board.layout.mine_bits
    elif board.start and (wipe or "PRIVDESC" not in fields):
        # A game that was dealt at its first click has a PRIVDESC, and lists that click among its moves.
        game.apply(MoveKind.OPEN, board.start, 0)
    for move in shown[wipe:]:
        _play(game, board.layout, move)
    contents = Contents(position=position_of(game.to_state()))
    return (
        contents.read_as("The game is lost, so the mine that was hit is shown") if game.exploded else contents
    )


def _read_fields(pasted: Pasted) -> tuple[dict[str, _Field], list[_Field]]:
    """The settings by their keys, and the states in order. Values are in upper case."""
    fields: dict[str, _Field] = {}
    states, around = [], []
    for number, line in pasted.lines:
        if not (found := _FIELD.findall(line)):
            around.append((number, line))
        for key, length, value in found:
            field = _Field(number, key.upper(), value.upper().rstrip(",;"))
            if field.key in _NEEDED and len(field.value) != int(length):
                raise UnreadableFileError(
                    f"Line {number} is cut off or damaged: its value is not {length} characters long."
                )
            if field.key in _STATES:
                states.append(field)
            elif fields.setdefault(field.key, field) is not field:
                raise SecondBoardError(number)
    read_captions(around)
    return fields, states


def _read_grid(parameters: _Field) -> Grid:
    sides = _SIDES.match(parameters.value)
    if sides is None:
        raise UnreadableFileError(f"Line {parameters.line} gives no size.")
    return Grid(int(sides[1]), int(sides[2] or sides[1]))


def _list_shown(states: Sequence[_Field], count: _Field, current: _Field) -> Sequence[_Field]:
    """The states that have not been undone. The first state, before any move, has no line."""
    if count.value != str(len(states) + 1):
        raise UnreadableFileError(
            f"It is cut short, or damaged: line {count.line} does not give its {len(states) + 1} states."
        )
    if not re.fullmatch("[1-9][0-9]{0,8}", current.value) or int(current.value) > len(states) + 1:
        raise UnreadableFileError(f"Line {current.line} names a state that the game does not have.")
    return states[: int(current.value) - 1]


def _play(game: RunningGame, layout: Layout, move: _Field) -> None:
    grid = layout.grid
    for text in move.value.split(";"):
        action = _ACTION.fullmatch(text)
        if action is None or (square := (int(action[2]), int(action[3]))) not in grid:
            raise UnreadableFileError(f"Line {move.line} has {text[:20]!r}, which is no move on this board.")
        if action[1] == "F":
            game.apply(MoveKind.UNMARK if game.flags & grid.bit(square) else MoveKind.FLAG, square, 0)
        elif action[1] == "O":
            game.apply(MoveKind.OPEN, square, 0)
        else:
            _open_around(game, grid, square)


def _open_around(game: RunningGame, grid: Grid, square: Square) -> None:
    """A chord, which in a save does not count the flags."""
    for other in ((square[0] + dx, square[1] + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)):
        if other in grid:
            game.apply(MoveKind.OPEN, other, 0)
