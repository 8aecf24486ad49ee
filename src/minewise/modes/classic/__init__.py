"""Classic, whose screen is the start screen."""

from dataclasses import replace

from minewise.core.size import PRESETS
from minewise.dealer.grade import Grade
from minewise.modes.base.package import ModePackage
from minewise.modes.base.sizes import parse_size
from minewise.modes.classic.rules import Classic


def _ordinary_game(board: str) -> Classic:
    return Classic(*parse_size(board))


def _no_guess_game(board: str, grade: Grade | None = None, marked_start: bool = False) -> Classic:
    return Classic(*parse_size(board), True, grade, marked_start)


def _fair_game(board: str) -> Classic:
    return Classic(*parse_size(board), fair=True)


def _strict_fair_game(board: str) -> Classic:
    return replace(_fair_game(board), strict=True)


def _strict_no_guess_game(board: str, grade: Grade | None = None, marked_start: bool = False) -> Classic:
    return replace(_no_guess_game(board, grade, marked_start), strict=True)


def _presets(_: object) -> list[Classic]:
    return [
        game
        for board in PRESETS
        for game in (_ordinary_game(board), _no_guess_game(board), _no_guess_game(board, marked_start=True))
    ]


PACKAGE = ModePackage(
    Classic,
    0,
    {
        "/classic/{board}": _ordinary_game,
        "/fair/{board}": _fair_game,
        "/strict-fair/{board}": _strict_fair_game,
        "/no-guess/{board}": _no_guess_game,
        "/strict-no-guess/{board}": _strict_no_guess_game,
    },
    likely_games=_presets,
)
