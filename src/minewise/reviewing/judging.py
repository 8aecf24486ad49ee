"""Judges one open or chord on what the player could see before it."""

from dataclasses import dataclass, replace
from enum import StrEnum

from minewise.coach.guesses import SOUND_SHARE, is_safe_enough, measure_risk, measure_worth
from minewise.coach.hints import Hint, prove_one, word_hindsight
from minewise.core.game import GameState, Guessing
from minewise.core.grid import Bits, Grid, Square
from minewise.core.layout import Layout
from minewise.core.moves import Move, MoveKind
from minewise.core.position import Position
from minewise.core.visible import position_of
from minewise.reviewing.chords import refute_flag, word_clash
from minewise.reviewing.proved_squares import Assessment, ProvedSquares
from minewise.solver.errors import WorkLimitError
from minewise.solver.solution import Solution, solve
from minewise.solver.tosses import find_toss, is_forced
from minewise.text.messages import place, say, sentences
from minewise.text.numbers import is_clearly_lower, percent
from minewise.text.wording import Worded, Words


class Judgement(StrEnum):
    PROVED_SAFE = "proved_safe"
    FORCED_GUESS = "forced_guess"
    NEEDLESS_GUESS = "needless_guess"
    BLUNDER = "blunder"
    NOT_JUDGED = "not_judged"
    """The position was past the solver's work limit."""


class Cause(StrEnum):
    MISTAKE = "mistake"
    BAD_LUCK = "bad_luck"


@dataclass(frozen=True)
class JudgedMove(Worded):
    index: int
    """The move's place among all the game's moves, from 0."""
    clock_ms: int
    kind: MoveKind
    square: Square
    hit_mine: bool
    judgement: Judgement
    words: Words
    risk: float | None = None
    """The chance that it would hit a mine, which Fair or Strict may have made 0 or 1. None if not judged."""
    best_risk: float | None = None
    best_square: Square | None = None
    """Where to have opened. None when no move was better, by proof or by the rules, or it is not judged."""
    is_mistake: bool = False
    """A blunder, a needless guess, or a forced guess that was both risky and much worse than the best."""
    cause: Cause | None = None
    """Why it hit a mine, if it did and is judged."""
    hint: Hint | None = None
    """The proof of the safe square for a needless guess, and of the mine or the wrong flag for a blunder."""
    wrong_flags: tuple[Square, ...] = ()
    """The flags on safe squares that a chord trusted."""
    refuted_flags: tuple[Square, ...] = ()
    """Those of them that could be proved wrong."""
    is_forgiven: bool = False
    """Whether the rules moved a mine away from it."""


def judge(before: GameState, move: Move, after: GameState, *, with_proof: bool = True) -> JudgedMove | None:
    """The judgement of an open or a chord, or None if it changed nothing. `with_proof` adds the hint."""
    return Judge().judge(0, before, move, after, with_proof=with_proof)


class Judge:
    """Judges one game's moves in turn, keeping what it has worked out from one to the next."""

    def __init__(self) -> None:
        self._proved: ProvedSquares | None = None

    def judge(
        self, index: int, before: GameState, move: Move, after: GameState, *, with_proof: bool
    ) -> JudgedMove | None:
        layout = before.layout or after.layout
        if move.square is None or layout is None or not (targets := _find_targets(before, move, after)):
            return None
        hit_mine = bool(targets & layout.mine_bits)
        is_chord = move.kind is MoveKind.CHORD
        judged = JudgedMove(
            index,
            move.clock_ms,
            move.kind,
            move.square,
            hit_mine,
            Judgement.PROVED_SAFE,
            words=say("move.safe"),
            risk=0.0,
            best_risk=0.0,
            wrong_flags=_find_wrong_flags(before, move.square, layout) if is_chord and hit_mine else (),
        )
        if not (before.opened or before.exploded or hit_mine or targets & before.forgiven):
            return replace(judged, words=say("move.first"))
        proved = self._proved = (self._proved or ProvedSquares(layout)).follow(before, layout)
        try:
            assessment = proved.assess(targets)
            # Only a whole solve tells a 50/50 that can never be settled from a needless guess.
            if assessment and not (assessment.risk and _may_be_forgiven(before, hit_mine)):
                judged = _judge_assessed(judged, before, targets, assessment, with_proof)
            else:
                judged = _judge_by_solving(judged, before, targets, proved, with_proof)
        except WorkLimitError:
            words = say("move.not_judged")
            judged = replace(judged, judgement=Judgement.NOT_JUDGED, words=words, risk=None, best_risk=None)
        if targets & before.forgiven:
            judged = replace(judged, is_forgiven=True, words=sentences(judged.words, say("move.forgiven")))
        is_strict = before.rules.guessing is Guessing.STRICT
        if is_strict and hit_mine and judged.judgement is Judgement.NEEDLESS_GUESS:
            judged = replace(judged, risk=1.0, words=sentences(judged.words, say("move.strict")))
        if hit_mine and judged.risk is not None:
            judged = replace(judged, cause=Cause.MISTAKE if judged.is_mistake else Cause.BAD_LUCK)
        return _name_wrong_flags(judged, layout.grid) if judged.wrong_flags else judged


def _may_be_forgiven(before: GameState, hit_mine: bool) -> bool:
    return before.rules.guessing is not Guessing.CHANCE and not hit_mine


def _find_wrong_flags(before: GameState, chord: Square, layout: Layout) -> tuple[Square, ...]:
    grid = layout.grid
    return tuple(grid.squares(grid.spread(grid.bit(chord)) & before.flags & layout.safe_bits))


def _name_wrong_flags(move: JudgedMove, grid: Grid) -> JudgedMove:
    """The move, with its wrong flags named. They were guesses, unless a blunder's words say otherwise."""
    flags = place(grid, move.wrong_flags, "wrong_flag")
    why = None if move.judgement is Judgement.BLUNDER else say("chord.unproved", flags=flags)
    return replace(move, words=sentences(say("chord.wrong", flags=flags), why, move.words))


def _find_targets(before: GameState, move: Move, after: GameState) -> Bits:
    """The squares that the move itself opened, without those that an opening spread to."""
    if move.square is None or move.kind not in (MoveKind.OPEN, MoveKind.CHORD):
        return 0
    grid = before.rules.grid
    aimed = grid.bit(move.square)
    aimed = (grid.spread(aimed) if move.kind is MoveKind.CHORD else aimed) & before.openable
    is_next_board = before.layout is not None and after.layout != before.layout
    return aimed if is_next_board else aimed & (after.opened | after.exploded)


def _judge_assessed(
    move: JudgedMove, before: GameState, targets: Bits, assessment: Assessment, with_proof: bool
) -> JudgedMove:
    if not assessment.risk:
        return move
    grid = before.rules.grid
    best = grid.square(assessment.best.bit_length() - 1)
    move = replace(move, risk=assessment.risk, best_square=best, is_mistake=True)
    position = position_of(before) if with_proof else None
    if assessment.risk == 1:
        mines, safe_flags = assessment.mines & targets, assessment.safe & before.flags
        return _judge_blunder(move, grid, position, grid.square_set(mines), grid.square_set(safe_flags))
    return _judge_needless(
        move, grid, position, frozenset(grid.squares(assessment.safe) if with_proof else ()), best
    )


def _judge_by_solving(
    move: JudgedMove, before: GameState, targets: Bits, proved: ProvedSquares, with_proof: bool
) -> JudgedMove:
    position = position_of(before)
    squares = position.grid.squares(targets)
    solution = solve(position)
    risk = measure_risk(position, solution, squares)
    proved.learn(solution)
    if not risk:
        return move
    if _may_be_forgiven(before, move.hit_mine) and is_forced(position, solution, squares):
        words = say("move.fair_toss" if solution.safe else "move.fair")
        return replace(move, judgement=Judgement.FORCED_GUESS, words=words)
    best, best_risk = _find_best(solution, before.rules.guessing)
    move = replace(move, risk=risk, best_square=best, best_risk=best_risk, is_mistake=True)
    if risk == 1 or best is None:
        mines = solution.mines.intersection(squares)
        return _judge_blunder(move, position.grid, position if with_proof else None, mines, solution.safe)
    if solution.safe:
        return _judge_needless(move, position.grid, position if with_proof else None, solution.safe, best)
    return _judge_forced(move, position, solution, squares, best)


def _find_best(solution: Solution, guessing: Guessing) -> tuple[Square | None, float]:
    """The square to have opened, with its risk. Where any forced guess is safe, none needs working out."""
    if guessing is not Guessing.CHANCE and not solution.safe:
        safest = min(solution.odds, key=solution.odds.__getitem__)
        return safest, solution.odds[safest]
    return solution.best, 1.0 if solution.best is None else solution.odds[solution.best]


def _judge_forced(
    move: JudgedMove, position: Position, solution: Solution, squares: list[Square], best: Square
) -> JudgedMove:
    risk, best_risk, lowest = move.risk or 0.0, solution.odds[best], min(solution.odds.values())
    # Set beside a best guess that is no safer, the risk would explain nothing.
    rival = best if is_clearly_lower(best_risk, risk) else min(solution.odds, key=solution.odds.__getitem__)
    if risk == best_risk and measure_worth(position, solution, squares) >= 1:
        key = "move.best"
    elif percent(risk) == percent(lowest):
        key = "move.safest" if risk == lowest else "move.about_safest"
    elif is_safe_enough(risk, lowest):
        key = "move.safe_enough"
    elif len(squares) == 1 and find_toss(position, solution, squares[0]):
        key = "move.toss"
    elif measure_worth(position, solution, squares) >= SOUND_SHARE:
        key = "move.worth_it"
    else:
        key = "move.poor"
    words = say(key, risk=risk, rival=place(position.grid, [rival], "rival"), rival_risk=solution.odds[rival])
    return replace(move, judgement=Judgement.FORCED_GUESS, words=words, is_mistake=key == "move.poor")


def _judge_needless(
    move: JudgedMove, grid: Grid, position: Position | None, safe: frozenset[Square], best: Square
) -> JudgedMove:
    """The move as a needless guess. Without the position, there is no proof."""
    hint = None
    if position:
        hint = prove_one(position, move.square, safe, is_mine=False)
        best = hint.square
    is_lucky_chord = move.kind is MoveKind.CHORD and not move.hit_mine
    words = sentences(
        word_hindsight(grid, best, is_mine=False, why=hint.why if hint else None),
        say("move.needless_chord" if is_lucky_chord else "move.needless", risk=move.risk or 0.0),
    )
    return replace(move, judgement=Judgement.NEEDLESS_GUESS, words=words, best_square=best, hint=hint)


def _judge_blunder(
    move: JudgedMove, grid: Grid, position: Position | None, mines: frozenset[Square], safe: frozenset[Square]
) -> JudgedMove:
    """The move as a blunder that opened these certain `mines`. Without the position, there is no proof."""
    hint = None
    if refuted := safe.intersection(move.wrong_flags):
        is_only_one = len(move.wrong_flags) == 1
        words, hint = refute_flag(grid, position, move.square, refuted, is_only_one=is_only_one)
    elif mines:
        hint = prove_one(position, move.square, mines, is_mine=True) if position else None
        square, why = (hint.square, hint.why) if hint else (min(mines), None)
        words = word_hindsight(grid, square, is_mine=True, why=why)
        if move.wrong_flags:
            words = sentences(words, say("move.wrong_flag"))
    else:
        words = word_clash(position, move.square)
    flags = tuple(flag for flag in move.wrong_flags if flag in refuted)
    return replace(move, judgement=Judgement.BLUNDER, words=words, hint=hint, refuted_flags=flags)
