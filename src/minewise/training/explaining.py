"""A puzzle as the page gets it: with all that it takes to judge any move, and to explain a miss."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from minewise.coach.proof.clues import ClueReader
from minewise.coach.wording.steps import Squares, Step, write_steps
from minewise.core.grid import Square
from minewise.core.position import mines_of
from minewise.solver.solution import layouts_of, solve
from minewise.text.fields import Text
from minewise.text.messages import Message, place, say, sentences
from minewise.training.layouts import list_examples
from minewise.training.puzzle import Puzzle
from minewise.training.themes import Theme

_QUICK_MS, _QUICK_MS_A_SQUARE = 6000, 1500


@dataclass(frozen=True)
class Miss:
    """Why a move is wrong."""

    text: Text
    layout: int
    """Which of the puzzle's layouts it fails in."""


@dataclass(frozen=True)
class Choice:
    """A covered square. Each of its moves is right if it has no miss."""

    square: Square
    open: Miss | None
    flag: Miss | None


@dataclass(frozen=True)
class PuzzleGoal:
    """One way to solve a puzzle: make this move on `needed` of these squares."""

    move: Literal["open", "flag"]
    squares: Squares
    needed: int


@dataclass(frozen=True)
class Chord:
    """A number that opens these squares when it is pressed, once it has these flags too."""

    square: Square
    flags: Squares
    opens: Squares


@dataclass(frozen=True)
class PuzzleView:
    theme: Theme
    rows: list[str]
    mines_left: int | None
    """The counter, if the puzzle gives it."""
    task: Text
    goals: list[PuzzleGoal]
    choices: list[Choice]
    chords: list[Chord]
    layouts: list[Squares]
    """The unflagged mines of a few layouts that fit."""
    proof: list[Step]
    win_chances: list[tuple[Square, float]]
    """What perfect play wins after opening each square, in a puzzle on the best guess."""
    quick_ms: int
    """The time within which a solve counts as quick."""
    estimate: int
    """The rating that its proof suggests."""
    rating: int
    """The estimate, corrected by what players have made of its theme."""


def explain(puzzle: Puzzle, correction: int = 0) -> PuzzleView:
    position = puzzle.position
    layouts = list_examples(position, puzzle.safe | puzzle.mines, counted=puzzle.counted)
    estimate = puzzle.estimate_rating()
    return PuzzleView(
        puzzle.theme,
        puzzle.rows,
        mines_of(position) - len(position.known_mines) if puzzle.counted else None,
        word_task(puzzle),
        list_goals(puzzle),
        [_judge(puzzle, square, layouts) for square in puzzle.covered],
        list(_generate_chords(puzzle)),
        [tuple(sorted(mines)) for mines in layouts],
        _write_proof(puzzle),
        [(square, won / layouts_of(solve(position))) for square, won in puzzle.wins.items()],
        _QUICK_MS + _QUICK_MS_A_SQUARE * min(goal.needed for goal in list_goals(puzzle)),
        estimate,
        estimate + correction,
    )


def list_goals(puzzle: Puzzle) -> list[PuzzleGoal]:
    if puzzle.guesses:
        return [PuzzleGoal("open", tuple(sorted(puzzle.guesses)), 1)]
    goals = [
        PuzzleGoal("open", tuple(sorted(puzzle.safe)), len(puzzle.safe)),
        PuzzleGoal("flag", tuple(sorted(puzzle.mines)), len(puzzle.mines)),
    ]
    return [goal for goal in goals if goal.needed and puzzle.asks_for in (None, goal.move)]


def word_task(puzzle: Puzzle) -> Message:
    if puzzle.guesses:
        return say(f"task.{puzzle.theme}")
    goals = list_goals(puzzle)
    key = "either" if len(goals) > 1 else goals[0].move
    return say(f"task.{key}", safe=len(puzzle.safe), mines=len(puzzle.mines))


def word_answer(puzzle: Puzzle) -> Message:
    grid = puzzle.position.grid
    if puzzle.guesses:
        squares = place(grid, sorted(puzzle.guesses), "blue")
        if not (wins := puzzle.wins):
            return say("answer.fifty-fifty", squares=squares, pairs=len(puzzle.guesses) // 2)
        most = max(wins.values())
        runner_up = max((won for won in wins.values() if won < most), default=0)
        layouts = layouts_of(solve(puzzle.position))
        return say("answer.best-guess", squares=squares, layouts=layouts, most=most, runner_up=runner_up)
    return sentences(
        say("answer.safe", squares=place(grid, puzzle.safe)) if puzzle.safe else None,
        say("answer.mines", squares=place(grid, puzzle.mines)) if puzzle.mines else None,
    )


def _generate_chords(puzzle: Puzzle) -> Iterator[Chord]:
    """The chords that right flags allow. A wrong flag ends the puzzle, so no other can come about."""
    grid = puzzle.position.grid
    for clue in ClueReader(puzzle.position).numbers(grid.everything):
        squares = set(map(grid.square, clue.squares))
        if clue.number is not None and len(flags := squares & puzzle.mines) == clue.need < len(squares):
            yield Chord(grid.square(clue.number), tuple(sorted(flags)), tuple(sorted(squares - flags)))


def _write_proof(puzzle: Puzzle) -> list[Step]:
    if puzzle.guesses:
        key = say("answer.figures") if puzzle.theme is Theme.BEST_GUESS else None
        return [Step(sentences(key, word_answer(puzzle)), blue=tuple(sorted(puzzle.guesses)))]
    return [step for known, proof in puzzle.proofs for step in write_steps(known, proof)]


def _judge(puzzle: Puzzle, square: Square, layouts: list[frozenset[Square]]) -> Choice:
    holds_mine = [square in mines for mines in layouts]
    choice = Choice(square, None, None)
    if square not in puzzle.safe | puzzle.guesses:
        choice = replace(choice, open=Miss(_word_wrong_open(puzzle, square), holds_mine.index(True)))
    if square not in puzzle.mines:
        words = say("miss.safe" if square in puzzle.safe else "miss.may_be_safe")
        choice = replace(choice, flag=Miss(words, holds_mine.index(False)))
    return choice


def _word_wrong_open(puzzle: Puzzle, square: Square) -> Message:
    if not puzzle.guesses:
        return say("miss.mine" if square in puzzle.mines else "miss.may_be_mine")
    solution = solve(puzzle.position)
    if wins := puzzle.wins:
        return say("miss.worse", wins=wins[square], layouts=layouts_of(solution), most=max(wins.values()))
    risk = solution.odds[square]
    return say("miss.not_sealed") if risk == 0.5 else say("miss.uneven", risk=risk)
