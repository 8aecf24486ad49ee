"""Why a chord that was certain to hit a mine could have been seen to be wrong."""

from contextlib import suppress
from dataclasses import replace

from minewise.coach.hints import Hint, prove_one, word_hindsight
from minewise.coach.proof.prover import Prover
from minewise.coach.wording.summaries import name_briefly
from minewise.core.grid import Grid, Square
from minewise.core.position import Position
from minewise.solver.errors import WorkLimitError
from minewise.solver.solution import solve
from minewise.text.messages import Message, place, say, sentences


def refute_flag(
    grid: Grid, position: Position | None, chord: Square, flags: frozenset[Square], *, is_only_one: bool
) -> tuple[Message, Hint | None]:
    """The words and proof that one of these flags had to be wrong. Without the position, there is no proof.

    `is_only_one` says that the sentence before has named that flag and no other.
    """
    hint = prove_one(position, chord, flags, is_mine=False) if position else None
    if not is_only_one:
        square, why = (hint.square, hint.why) if hint else (min(flags), None)
        return word_hindsight(grid, square, is_mine=False, why=why), hint
    return say("chord.safe_because", why=hint.why) if hint and hint.why else say("chord.safe"), hint


def word_clash(position: Position | None, chord: Square) -> Message:
    """The words for a chord whose flags could not all be mines, though any one of them could."""
    clash = None
    if position:
        with suppress(WorkLimitError):
            clash = _find_clash(position, chord)
    return clash or sentences(say("move.some_mine"), say("move.wrong_flag"))


def _find_clash(position: Position, chord: Square) -> Message | None:
    """Take the flags for mines one at a time, until that proves another of them safe."""
    grid = position.grid
    flags = position.flags.intersection(grid.squares(grid.spread(grid.bit(chord))))
    trusted: list[Square] = []
    for flag in sorted(flags - position.known_mines):
        trusted.append(flag)
        supposed = replace(position, known_mines=position.known_mines.union(trusted))
        if refuted := flags & solve(supposed).safe:
            proof = Prover(supposed, chord).prove(refuted, is_mine=False)
            squares = place(grid, [*trusted, grid.square(proof.square)], "supposed_mine")
            return say("chord.clash", flags=squares, clues=name_briefly(position, proof.clues))
    return None
