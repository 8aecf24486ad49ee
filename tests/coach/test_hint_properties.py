"""Hints on thousands of positions from play, held to a checker that shares nothing with them."""

import re
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from minewise import Position, solve
from minewise.coach.hints import Verdict, find_hint
from minewise.core.grid import Grid
from minewise.text.numbers import spell
from minewise.text.wording import to_pointed, to_spans, to_speech, to_text
from tests.coach.checker import can_fit, proves
from tests.coach.listener import hear
from tests.coach.onlooker import Onlooker, transcribe
from tests.coach.playing import add_findings, add_flags, generate_positions, generate_stalls
from tests.solver import brute_force

RING = Grid(12, 12, frozenset((x, y) for x in range(4, 8) for y in range(5, 7)))
GAMES = [
    (generate_positions, Grid(9, 9), 12, 150),
    (generate_positions, Grid(16, 16), 45, 40),
    (generate_positions, Grid(30, 16), 99, 10),
    (generate_positions, RING, 28, 35),
    (generate_stalls, Grid(9, 9), 20, 400),
    (generate_stalls, Grid(30, 16), 99, 100),
]
CLUMSY = re.compile(
    r"\b(left of|right of|above|below|one (more |other |covered |blue |orange )*(mines|squares)"
    r"|(two|three|four) (more |other |covered |blue |orange )*(mine|square)"
    r"|only no|all (one|two|no)|None)\b|-\d+ m"
)


@pytest.fixture(scope="module")
def cases():
    random = Random(5)
    positions = list(brute_force.generate_positions(300))
    for generate, grid, mines, games in GAMES:
        for _ in range(games):
            for position in generate(grid, mines, random):
                shown = add_findings(position, random) if random.random() < 0.15 else position
                positions.append(add_flags(shown, random))
    nears = [random.choice([None, position.grid.middle]) for position in positions]
    hints = map(find_hint, positions, nears)
    return [(position, hint) for position, hint in zip(positions, hints, strict=True) if hint]


def test_the_cases_are_many_and_of_every_kind(cases):
    kinds = Counter(hint.verdict for _, hint in cases)
    for _, hint in cases:
        kinds.update(
            counter=hint.uses_counter, wrong_flag=hint.wrong_flag, supposition="Suppose" in hint.text
        )
    assert len(cases) > 3000
    assert min(kinds.values()) > 40


def test_the_cited_numbers_alone_prove_the_claim(cases):
    for position, hint in cases:
        if hint.verdict is not Verdict.GUESS:
            assert proves(
                position, hint.because, hint.uses_counter, hint.square, hint.verdict is Verdict.MINE
            )


def test_no_cited_number_can_be_left_out(cases):
    for position, hint in cases:
        for spare in () if hint.uses_counter else hint.because:
            others = set(hint.because) - {spare}
            assert not proves(position, others, False, hint.square, hint.verdict is Verdict.MINE)


def test_each_step_follows_from_its_own_numbers_and_earlier_steps(cases):
    for position, hint in cases:
        proved = dict.fromkeys(position.known_mines, True) | dict.fromkeys(position.known_safe, False)
        suppositions = []
        for step in hint.steps:
            given = dict.fromkeys(step.given_mines, True) | dict.fromkeys(step.given_safe, False)
            claims = dict.fromkeys(step.mines, True) | dict.fromkeys(step.safe, False)
            lit = dict.fromkeys(step.supposed_mines, True) | dict.fromkeys(step.supposed_safe, False)
            counter = "the board has" in step.text.lower()
            assert given.items() <= proved.items()
            if step.text.startswith("Suppose"):
                suppositions.append(dict(suppositions[-1]) if suppositions else {})
            elif step.text.startswith("That is impossible"):
                suppositions.pop()
            supposed = suppositions[-1] if suppositions else {}
            if step.numbers or counter:
                leant_on = given | dict(lit.items() & supposed.items())
                news = sorted((claims | lit).items() - supposed.items())
                for square, is_mine in news[:2]:
                    assert not can_fit(position, step.numbers, counter, leant_on | {square: not is_mine})
                assert news or not can_fit(position, step.numbers, counter, leant_on)
            proved |= claims
            supposed |= lit
        assert not suppositions
        assert {square for step in hint.steps for square in step.numbers} == set(hint.because)
        assert hint.verdict is Verdict.GUESS or proved[hint.square] == (hint.verdict is Verdict.MINE)


def test_the_verdict_suits_the_position(cases):
    for position, hint in cases:
        solution = solve(position)
        assert hint.risk == solution.odds[hint.square]
        assert hint.wrong_flag == bool(position.flags & solution.safe)
        assert hint.verdict is not Verdict.MINE or hint.square not in position.flags | position.known_mines
        assert hint.steps[-1].guess == (None if solution.safe else solution.best)


def test_the_words_have_no_slips(cases):
    for _, hint in cases:
        assert not CLUMSY.search(hint.text), hint.text
        assert "No short argument" not in hint.text


@pytest.mark.parametrize("turned", [False, True])
def test_each_step_names_the_squares_that_it_lights_and_no_others(cases, turned):
    for position, hint in cases[turned::2]:
        assert hear(to_text(hint.words, turned=turned), position, turned) == {hint.square}
        for step in filter(None, [hint.look, *hint.steps]):
            lit = list_lights(step)
            text = to_text(step.words, turned=turned)
            for words, tone in to_spans(step.words, turned=turned):
                assert hear(words, position, turned) <= lit.get(tone, set()), text
            for shown, name in re.findall(r"[Tt]he (\d) at (row \d+, column \d+)", text):
                (square,) = hear(name, position, turned)
                assert position.numbers[square] == int(shown)
            unnamed = set().union(*lit.values()) - hear(text, position, turned)
            shared = lit["blue"] - lit["number"]
            known_mines = lit["mine"] - set(step.mines)
            groups = [lit["number"], shared, step.safe, step.mines, step.given_safe, known_mines]
            if step.supposed_safe or step.supposed_mines:
                # What a step inside a supposition leans on and what it concludes are lit alike.
                groups += [group for group in (lit["safe"], lit["mine"]) if "the board has" in text.lower()]
            else:
                groups = [group for group in groups if re.search(rf"\b{spell(len(group))}\b", text.lower())]
            assert unnamed <= {square for group in groups if len(group) > 8 for square in group}, text


def list_lights(step):
    return {
        "number": set(step.numbers),
        "blue": set(step.blue),
        "orange": set(step.orange),
        "safe": {*step.safe, *step.given_safe, *step.supposed_safe},
        "mine": {*step.mines, *step.given_mines, *step.supposed_mines},
        "guess": {step.guess} - {None},
    }


def test_each_step_points_truly_and_ends_on_its_conclusion(cases):
    forms = set()
    for position, hint in cases:
        if hint.verdict is Verdict.GUESS:
            continue
        onlooker = Onlooker(position)
        for step in filter(None, [hint.look, *hint.steps]):
            if not step.guess:
                onlooker.check(to_pointed(step.words))
        assert hint.square in onlooker.concluded
        if hint.wrong_flag:
            onlooker.check(to_pointed(hint.words))
        forms |= onlooker.forms
    assert len(forms) >= 30


def test_a_mark_with_two_meanings_is_caught():
    position = Position.parse("4x2x2\nHHHH\n11HH")
    (step,) = find_hint(position, (2, 0)).steps
    pieces = to_pointed(step.words)
    Onlooker(position).check(pieces)
    alike = [replace(each, mark="blue_number") if getattr(each, "label", "") else each for each in pieces]
    with pytest.raises(AssertionError):
        Onlooker(position).check(alike)


def test_a_guess_is_pointed_at_last_and_its_rival_by_another_mark(cases):
    steps = [hint.steps[-1] for _, hint in cases if hint.steps[-1].guess]
    for step in steps:
        text, board = transcribe(to_pointed(step.words))
        assert text.endswith("the best guess is this square<guess:>.")
        assert board == {"guess": {step.guess}} | ({"blue": set(step.blue)} if step.blue else {})
    assert any(step.blue for step in steps)


@pytest.mark.parametrize("turned", [False, True])
def test_speech_names_the_same_squares_and_ends_on_the_conclusion(cases, turned):
    for position, hint in cases[turned::2]:
        for step in hint.steps:
            speech = to_speech(step.words, turned=turned)
            assert hear(speech, position, turned) == hear(
                to_text(step.words, turned=turned), position, turned
            )
            assert "pattern" not in speech
            if step.safe or step.mines:
                assert re.search(r"(is|are|be) (safe|a mine|mines|right)\.$", speech), speech
