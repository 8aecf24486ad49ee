"""What `import minewise` promises for good. A release may add to these tables, and never take away."""

import dataclasses
import inspect
import re
from operator import attrgetter
from pathlib import Path

import pytest

import minewise

MANUAL = Path(__file__).parents[2] / "docs/programmers/README.md"

SIGNATURES = {
    "deal": "(size, *, no_guess=False, grade=None, start=None, seed=None, first='opening', bbbv=None)",
    "cleared_by": "(layout, start, *, step_limit=2000000)",
    "solve": "(position, *, step_limit=2000000)",
    "deduce": "(position, logic=<Logic.FULL: 'full'>, *, step_limit=2000000)",
    "measure": "(layout)",
    "sample": "(position, count, *, seed=None, step_limit=2000000)",
    "read": "(path, *, mines=None, game=None)",
    "hint": "(position)",
    "review": "(game)",
    "puzzles": "(count, *, theme=None, seed=None)",
    "simulate": "(board, bot, *, against=None, games=1000, seed=None, start=None, first='opening', jobs=1, "
    "timeout=10, save_losses=None)",
    "Game.copy": "(self)",
    "Position.from_array": "(rows, mine_count)",
    "Position.to_list": "(self)",
    "Position.neighbours": "(self, square)",
    "Board": "(layout, start, grade=None)",
    "Game": "(board, *, no_guess=False, grade=None, seed=None, first='opening', fair=False, strict=False)",
    "Game.open": "(self, square)",
    "Game.flag": "(self, square)",
    "Game.unflag": "(self, square)",
    "Game.chord": "(self, square)",
    "Layout.from_rows": "(rows)",
    "Layout.number": "(self, square)",
    "Position.parse": "(text)",
}
MEMBERS = {
    "Board": "layout start grade",
    "Deduction": "logic safe mines because given uses_counter",
    "Figures": "bbbv openings islands zini human_zini",
    "Game": "open flag unflag chord copy status mines_left position layout forgiven",
    "Layout": "from_rows width height rows mines number",
    "Position": "parse from_array to_list width height mine_count numbers flags known_mines "
    "covered frontier neighbours cut hidden",
    "Hesitation": "clock_ms duration_ms text hint",
    "Hint": "square verdict risk because uses_counter pattern text",
    "Puzzle": "position theme safe mines guesses rating",
    "Review": "verdict cause accuracy survival moves hesitations",
    "ReviewedMove": "kind square clock_ms judgement is_mistake hit_mine risk best_square best_risk text hint "
    "position",
    "Score": "games won win_rate interval avoidable forced move_ms seed losses against difference "
    "difference_interval",
    "Solution": "layouts safe mines odds best win_chance",
}
INTERNAL_MEMBERS = {"Layout": "grid mine_bits safe_bits zero_bits flood", "Position": "grid known_safe"}
"""The package's own layers use these. They are not promised, and the manual says so."""
CHOICES = {
    "Grade": "easy medium hard fiendish",
    "Logic": "single pairs counter full",
    "Status": "playing won lost",
}
ERRORS = [
    "MinewiseError",
    "BotError",
    "IllegalMoveError",
    "ImpossiblePositionError",
    "InvalidBoardError",
    "NoBoardError",
    "WorkLimitError",
]


def public(names):
    return {name for name in names if not name.startswith("_")}


def test_the_exported_names():
    promised = {name.partition(".")[0] for name in [*SIGNATURES, *MEMBERS, *CHOICES, *ERRORS]}
    assert sorted(minewise.__all__) == sorted(promised)


@pytest.mark.parametrize("name", SIGNATURES)
def test_the_signatures(name):
    parameters = inspect.signature(attrgetter(name)(minewise)).parameters.values()
    untyped = [parameter.replace(annotation=parameter.empty) for parameter in parameters]
    assert str(inspect.Signature(untyped)) == SIGNATURES[name]


@pytest.mark.parametrize("name", MEMBERS)
def test_the_members(name):
    kind = getattr(minewise, name)
    fields = [field.name for field in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    assert public([*dir(kind), *fields]) == {*MEMBERS[name].split(), *INTERNAL_MEMBERS.get(name, "").split()}


@pytest.mark.parametrize("name", CHOICES)
def test_the_choices(name):
    kind = getattr(minewise, name)
    assert [(choice.name, choice) for choice in kind] == [
        (text.upper(), text) for text in CHOICES[name].split()
    ]
    assert not public(vars(kind).keys() - kind.__members__.keys())


@pytest.mark.parametrize("name", ERRORS)
def test_the_errors(name):
    kind = getattr(minewise, name)
    assert {minewise.MinewiseError, ValueError} <= set(kind.__mro__)
    assert not public(vars(kind))


def test_the_manual_names_all_of_it():
    pages = "".join(page.read_text(encoding="utf-8") for page in (MANUAL, MANUAL.with_name("bots.md")))
    prose = re.sub(r"(?s)```.*?```", "", pages)
    quoted = set(re.findall(r"\w+", " ".join(re.findall("`([^`]+)`", prose))))
    members = " ".join([*MEMBERS.values(), *INTERNAL_MEMBERS.values(), *CHOICES.values()]).split()
    assert {*minewise.__all__, *members} - quoted == set()
