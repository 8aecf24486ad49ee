"""Random pieces of real positions: nothing said of one is false on its board, and nothing is missed."""

from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from minewise import Position, deduce, solve
from minewise.coach.analysis import AnalysisQuery, analyse
from minewise.coach.hints import Verdict, find_hint
from minewise.core.grid import Grid
from minewise.core.sides import ALL_SIDES, Side
from minewise.solver.certainties import find_certainties
from minewise.solver.estimate import estimate_guess
from tests.coach.checker import can_fit, proves
from tests.coach.pieces import obscure, take_piece
from tests.coach.playing import (
    add_findings,
    add_flags,
    deal_game,
    generate_positions,
    generate_stalls,
    make_tangle,
)
from tests.solver import brute_force

GAMES = [
    (generate_positions, Grid(9, 9), 12, 25),
    (generate_positions, Grid(30, 16), 99, 3),
    (generate_stalls, Grid(16, 16), 50, 40),
]


@pytest.fixture(scope="module")
def cases():
    """Each piece with its hint, and the whole board's mines in the piece's coordinates."""
    random, found = Random(3), []
    for generate, grid, mines, games in GAMES:
        for seed in range(games):
            layout = deal_game(grid, mines, Random(seed))[0].layout
            for position in generate(grid, mines, Random(seed)):
                shown = add_flags(add_findings(position, random), random)
                for _ in range(12):
                    x, y = random.choice(sorted(position.frontier))
                    xs, ys = choose_span(x, grid.width, random), choose_span(y, grid.height, random)
                    if random.random() < 0.1:
                        xs, ys = range(grid.width), range(grid.height)
                    piece = obscure(take_piece(shown, xs, ys), random)
                    truth = {(x - xs.start, y - ys.start) for x, y in layout.mines}
                    found.append((piece, find_hint(piece), truth))
    return found


def choose_span(middle, length, random):
    reach = random.choice([1, 2, 3, 5, 8])
    return range(
        max(0, middle - random.randint(0, reach)), min(length, middle + 1 + random.randint(0, reach))
    )


def pad(piece):
    """The piece as a plain position with a covered line past each cut, and where its squares are in that."""
    left, top = Side.LEFT in piece.cut, Side.TOP in piece.cut

    def move(square):
        return (square[0] + left, square[1] + top)

    grid = Grid(
        piece.width + left + (Side.RIGHT in piece.cut), piece.height + top + (Side.BOTTOM in piece.cut)
    )
    numbers = {move(square): number for square, number in piece.numbers.items()}
    return Position(
        grid, piece.mine_count, numbers, known_mines=frozenset(map(move, piece.known_mines))
    ), move


def has_total(piece):
    return piece.mine_count is not None and not piece.cut


def test_the_cases_are_many_and_of_every_kind(cases):
    kinds = Counter(hint and hint.verdict for _, hint, _ in cases)
    for piece, hint, _ in cases:
        text = hint.text if hint else ""
        kinds.update(
            beyond="beyond the cut" in text, hidden="hidden from view" in text, whole=has_total(piece)
        )
    assert len(cases) > 3000
    assert min(kinds.values()) >= 5


def test_what_is_solved_is_true_and_in_view(cases):
    for piece, _, truth in cases:
        solution, found = solve(piece), find_certainties(piece)
        for answer in (solution, found):
            assert not answer.safe & truth
            assert answer.mines <= truth
            assert answer.safe | answer.mines <= piece.covered
        assert solution.odds.keys() <= piece.covered
        assert solution.best in (solution.safe or (piece.covered | {None} if has_total(piece) else {None}))
        assert (solution.layouts is not None) == has_total(piece)


def test_every_deduction_is_true(cases):
    for piece, _, truth in cases:
        for step in deduce(piece):
            assert not step.safe & truth
            assert step.mines <= truth
            assert has_total(piece) or not step.uses_counter


def test_every_step_of_a_proof_is_true(cases):
    for piece, hint, truth in cases:
        if hint is None:
            continue
        assert hint.square in piece.covered
        assert hint.verdict is Verdict.GUESS or (hint.square in truth) == (hint.verdict is Verdict.MINE)
        assert (hint.verdict is Verdict.SAFE) <= bool(solve(piece).safe)
        for step in hint.steps:
            assert truth.isdisjoint(step.safe + step.given_safe)
            assert truth.issuperset(step.mines + step.given_mines)


def test_a_proof_holds_whatever_is_out_of_view_and_shows_what_it_counts_there(cases):
    for piece, hint, _ in cases:
        if hint is None or hint.verdict is Verdict.GUESS:
            continue
        padded, move = pad(piece)
        assert has_total(piece) or not hint.uses_counter
        is_mine = hint.verdict is Verdict.MINE
        assert proves(padded, map(move, hint.because), hint.uses_counter, move(hint.square), is_mine)
        for step in hint.steps:
            around = {square for number in step.numbers for square in brute_force.neighbours(number)}
            beyond = {square for square in around if move(square) in padded.grid and square not in piece.grid}
            assert beyond | around & piece.hidden <= set(step.unseen)
            assert not beyond or "beyond the cut" in hint.text
            assert not around & piece.hidden or "hidden from view" in hint.text


def test_all_that_holds_in_every_layout_of_a_small_piece_is_found(cases):
    small = [piece for piece, _, _ in cases if piece.width * piece.height <= 30 and not has_total(piece)]
    assert len(small) > 2000
    for piece in small:
        (padded, move), solution = pad(piece), solve(piece)
        for is_mine, found in ((False, solution.safe), (True, solution.mines)):
            unable = (
                s for s in piece.covered if not can_fit(padded, padded.numbers, False, {move(s): not is_mine})
            )
            assert found == set(unable)


def test_the_odds_count_a_hidden_square_as_covered():
    random = Random(4)
    for position in brute_force.generate_positions(150):
        piece = replace(obscure(replace(position, known_safe=frozenset()), random), cut=frozenset())
        piece = replace(piece, mine_count=position.mine_count)
        layouts, solution = brute_force.list_layouts(replace(piece, hidden=frozenset())), solve(piece)
        assert solution.layouts == len(layouts)
        odds = {square: sum(square in mines for mines in layouts) / len(layouts) for square in piece.covered}
        assert solution.odds == pytest.approx(odds)
        if piece.hidden and solution.best:
            assert (solution.odds[solution.best], solution.win_chance) == (min(solution.odds.values()), None)


def test_an_estimate_is_the_lowest_risk_at_its_density(cases):
    checked = 0
    for piece, _, _ in cases:
        padded, move = pad(piece)
        unknown = sorted(padded.frontier - padded.known_mines)
        if (
            not piece.cut
            or len(unknown) > 10
            or not (guess := estimate_guess(piece, find_certainties(piece)))
        ):
            continue
        weights = Counter()
        for choice in product([False, True], repeat=len(unknown)):
            mines = {
                square for square, is_mine in zip(unknown, choice, strict=True) if is_mine
            } | padded.known_mines
            if all(len(mines & brute_force.neighbours(at)) == shown for at, shown in padded.numbers.items()):
                weights.update(
                    dict.fromkeys([None, *mines], (guess.density / (1 - guess.density)) ** len(mines))
                )
        risks = {
            square: weights[move(square)] / weights[None] if move(square) in unknown else guess.density
            for square in piece.covered - piece.known_mines
        }
        assert guess.risk == pytest.approx(risks[guess.square])
        assert guess.risk == pytest.approx(min(risks.values()))
        checked += 1
    assert checked > 50


def test_a_piece_is_read_back_from_its_text(cases):
    for piece, _, _ in cases:
        copy = Position.parse(str(piece))
        assert (copy, hash(copy)) == (piece, hash(piece))


def test_a_piece_too_tangled_to_count_gets_no_estimate_and_nothing_false():
    game = make_tangle()
    numbers = {square: game.layout.number(square) for square in game.rules.grid.squares(game.opened)}
    piece = Position(game.rules.grid, None, numbers, cut=ALL_SIDES)
    analysis = analyse(AnalysisQuery(piece, odds=True, hint=False, near=None))
    assert ("too tangled" in analysis.fault, analysis.estimate) == (True, None)
    for y, row in enumerate(analysis.certain):
        assert all(chance in (None, (x, y) in game.layout.mines) for x, chance in enumerate(row))


def test_a_piece_may_be_as_large_as_any_board():
    piece = Position.parse("255x2x? cut all\n" + "H" * 255 + "\n0" + "H" * 254)
    assert solve(piece).safe == {(0, 0), (1, 0), (1, 1)}
