"""Minesweeper: the rules, a dealer and an exact solver.

The names here are the public interface, with the members that docs/programmers/README.md lists.
A square is `(x, y)`, from 0 at the top left.
"""

from minewise.core.errors import IllegalMoveError, InvalidBoardError, MinewiseError
from minewise.core.figures import Figures, measure
from minewise.core.game import Status
from minewise.core.layout import Layout
from minewise.core.position import Position
from minewise.dealer.grade import Grade
from minewise.dealer.no_guess import NoBoardError
from minewise.library.coaching import Hesitation, Hint, Puzzle, Review, ReviewedMove, hint, puzzles, review
from minewise.library.playing import Board, Game, deal
from minewise.library.reading import read
from minewise.simulation.harness import Score, simulate
from minewise.simulation.referee import BotError
from minewise.solver.deducer import Deduction
from minewise.solver.deductions import deduce
from minewise.solver.errors import ImpossiblePositionError, WorkLimitError
from minewise.solver.logic import Logic
from minewise.solver.sampling import sample
from minewise.solver.self_play import cleared_by
from minewise.solver.solution import Solution, solve

__all__ = [
    "Board",
    "BotError",
    "Deduction",
    "Figures",
    "Game",
    "Grade",
    "Hesitation",
    "Hint",
    "IllegalMoveError",
    "ImpossiblePositionError",
    "InvalidBoardError",
    "Layout",
    "Logic",
    "MinewiseError",
    "NoBoardError",
    "Position",
    "Puzzle",
    "Review",
    "ReviewedMove",
    "Score",
    "Solution",
    "Status",
    "WorkLimitError",
    "cleared_by",
    "deal",
    "deduce",
    "hint",
    "measure",
    "puzzles",
    "read",
    "review",
    "sample",
    "simulate",
    "solve",
]
