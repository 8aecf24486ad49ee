"""The Fair and Strict rules, against a checker and a brute force that share no code with them."""

from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from minewise import Board, Game, InvalidBoardError, Layout, WorkLimitError, deal, review, solve
from minewise.core.game import GameState, Guessing, Rules, apply_move, find_targets
from minewise.core.grid import Grid
from minewise.core.moves import Move, MoveKind
from minewise.core.visible import position_of, visible_rows
from minewise.dealer.fair import needs_ruling, rule_on
from minewise.game.jobs import RuleOnGuesses, run_job
from minewise.library.playing import history_of
from minewise.reviewing.judging import judge
from tests.dealer.chi_square import is_uniform
from tests.dealer.fair_checker import generate_turns
from tests.solver.brute_force import list_layouts, neighbours
from tests.support import fair

EXPERT = (30, 16, 99)


def play(game, move, random):
    before = rule_on(game, move, random) if needs_ruling(game, move) else game
    assert visible_rows(before) == visible_rows(game)
    assert len(before.layout.mines) == game.rules.mines
    return before, apply_move(before, move)


def begun(**options):
    game = Game(Layout.from_rows(fair.ROWS), **{"fair": True, "seed": 1} | options)
    game.open(fair.START)
    return game


@pytest.mark.parametrize("games", [10, pytest.param(1000, marks=pytest.mark.slow)])
def test_a_player_who_makes_no_mistake_wins_every_expert_game(games):
    random, forgiven = Random(games), 0
    for number in range(games):
        *_, (game, _) = generate_turns(EXPERT, random, fair=True, strict=number % 2 == 1)
        assert game.status == "won"
        forgiven += game.forgiven
        replayed, moves = history_of(game)
        for move in moves:
            replayed = apply_move(replayed, move)
        assert visible_rows(replayed) == str(game).split("\n")
    assert forgiven > games / 2


@pytest.mark.parametrize("games", [5, pytest.param(150, marks=pytest.mark.slow)])
def test_no_needless_guess_survives_strict_on_expert(games):
    random, endings = Random(games), Counter()
    for _ in range(games):
        for game, checker in generate_turns(EXPERT, random, fair=True, strict=True):
            if game.status != "playing" or random.random() < 0.8 or not (safe := checker.settle()):
                continue
            beside = sorted(
                {near for number in checker.live for near in checker.near[number]} & checker.unknown - safe
            )
            if lucky := [square for square in beside if square not in game.layout.mines]:
                trial = game.copy()
                trial.open(square := random.choice(lucky))
                assert (trial.status != "lost") == checker.is_toss(square)
                endings[trial.status] += 1
    assert endings["lost"] > 3 * games


def is_toss(square, layouts, grid):
    """Whether one swap that holds this square, and that no other can see, turns each layout into another."""
    everything = set(grid.squares(grid.everything))
    never_open = set.intersection(*layouts)
    for other in layouts:
        swap = layouts[0] ^ other
        ways = (swap & other, swap - other)
        is_unseen = all(
            len({len(neighbours(each) & way) for way in ways}) == 1 for each in everything - never_open - swap
        )
        if (
            square in swap
            and is_unseen
            and all(each & swap in ways and each ^ swap in layouts for each in layouts)
        ):
            return True
    return False


def generate_small_games(count):
    """Positions part way through play, with a few flags, which may be wrong."""
    for seed in range(count):
        random = Random(seed)
        grid = Grid(*random.choice([(4, 4), (5, 3), (7, 2), (5, 4)]))
        squares = grid.squares(grid.everything)
        layout = Layout(grid, grid.bits(random.sample(squares, random.randint(3, 5))))
        safe = grid.squares(layout.safe_bits)
        opened = layout.flood(grid.bits(random.sample(safe, len(safe) * 5 // 9)), grid.everything)
        flags = grid.bits(square for square in squares if random.random() < 0.35) & ~opened
        guessing = random.choice([Guessing.FAIR, Guessing.STRICT])
        if opened != layout.safe_bits:
            yield GameState(Rules(grid, len(layout.mines), guessing=guessing), layout, opened, flags), random


def test_every_open_and_chord_on_small_boards_follows_the_rules_and_is_reviewed_by_them():
    seen = Counter()
    for game, random in generate_small_games(700):
        grid, layouts = game.rules.grid, list_layouts(position_of(game))
        safe = set(grid.squares(grid.everything & ~game.opened)).difference(*layouts)
        for kind, square in product((MoveKind.OPEN, MoveKind.CHORD), grid.squares(grid.everything)):
            move = Move(kind, square)
            if not (targets := set(grid.squares(find_targets(game, move)))):
                continue
            is_hit, (before, after) = bool(targets & game.layout.mines), play(game, move, random)
            if targets <= safe:
                case, survives = "proved_safe", True
            elif all(targets & layout for layout in layouts):
                case, survives = "blunder", False
            elif not safe or all(is_toss(each, layouts, grid) for each in targets - safe):
                case, survives = "forced_guess", True
            else:
                case, survives = "needless_guess", game.rules.guessing is Guessing.FAIR and not is_hit
            assert (after.status != "lost") == survives
            assert (after.layout != game.layout) == (survives == is_hit)
            assert after.guesses_forgiven == (survives and is_hit)
            assert judge(before, move, after, with_proof=False).judgement == case
            seen[kind, case, case == "forced_guess" and bool(safe)] += 1
    assert len(seen) == 10
    assert min(seen.values()) >= 5, seen


@pytest.mark.parametrize("kind", [MoveKind.OPEN, MoveKind.CHORD])
@pytest.mark.parametrize("is_forgiven", [True, False])
def test_the_redrawn_layouts_are_uniform(kind, is_forgiven):
    checked = 0
    for game, random in generate_small_games(3000):
        grid = game.rules.grid
        for move in (Move(kind, square) for square in grid.squares(grid.everything)):
            targets = set(grid.squares(find_targets(game, move)))
            if not needs_ruling(game, move) or (kind is MoveKind.CHORD and len(targets) < 2):
                continue
            before = play(game, move, random)[0]
            if before.layout == game.layout or bool(before.forgiven) != is_forgiven:
                continue
            wanted = {
                frozenset(each)
                for each in list_layouts(position_of(game))
                if each.isdisjoint(targets) == is_forgiven
            }
            if 4 <= len(wanted) <= 20:
                drawn = Counter(rule_on(game, move, random).layout.mines for _ in range(40 * len(wanted)))
                assert drawn.keys() == wanted
                assert is_uniform(drawn, len(wanted))
                if (checked := checked + 1) == 6:
                    return
    pytest.fail("Too few positions were found.")


def tangled(guessing):
    """A lattice of numbers, which is far past the work limit."""
    grid = Grid(41, 41)
    opened = grid.bits(product(range(1, 41, 2), repeat=2))
    mines = Random(3).sample(grid.squares(grid.everything & ~opened), 520)
    game = GameState(Rules(grid, 520, guessing=guessing), Layout(grid, grid.bits(mines)), opened)
    with pytest.raises(WorkLimitError):
        solve(position_of(game))
    return game


def test_past_the_work_limit_nobody_loses_for_want_of_a_count():
    game, random = tangled(Guessing.STRICT), Random(1)
    mine, safe = (
        next((x, 21) for x in range(20, 40, 2) if ((x, 21) in game.layout.mines) == has)
        for has in (True, False)
    )
    assert play(game, Move(MoveKind.OPEN, safe), random)[1].status == "playing"
    after = play(game, Move(MoveKind.OPEN, mine), random)[1]
    assert (after.status, after.guesses_forgiven) == ("playing", 1)


def test_past_the_work_limit_a_plain_mine_still_loses():
    game = tangled(Guessing.FAIR)
    grid = game.rules.grid
    layout = Layout(grid, game.layout.mine_bits | grid.spread(grid.bit((1, 1))) & ~game.opened)
    game = replace(game, layout=layout, rules=replace(game.rules, mines=len(layout.mines)))
    assert play(game, Move(MoveKind.OPEN, (0, 0)), Random(1))[1].status == "lost"


def test_a_mine_that_can_be_neither_proved_nor_moved_is_not_opened(monkeypatch):
    monkeypatch.setattr("minewise.dealer.redraw._NEARBY_STEPS", 0)
    game = tangled(Guessing.FAIR)
    mine = Move(MoveKind.OPEN, next((x, 21) for x in range(20, 40, 2) if (x, 21) in game.layout.mines))
    assert run_job(RuleOnGuesses(game, (Move(MoveKind.FLAG, (0, 0)), mine))).ruling.moves == 1
    with pytest.raises(WorkLimitError, match="so it was not played"):
        run_job(RuleOnGuesses(game, (mine,)))


@pytest.mark.parametrize("strict", [False, True])
def test_a_hopeless_toss_may_be_taken_before_the_rest(strict):
    game = begun(strict=strict)
    game.open(fair.TOSS_MINE)
    assert (game.status, game.forgiven) == ("playing", 1)
    assert fair.TOSS_SAFE in game.layout.mines
    found = review(game)
    assert (found.moves[-1].judgement, found.accuracy, found.survival) == ("forced_guess", 1, 1)
    assert found.verdict == "Unfinished: the one guess had to be made. The rules moved a mine away once."


def test_an_ordinary_game_forgives_nothing():
    game = begun(fair=False, seed=None)
    game.open(fair.TOSS_MINE)
    assert (game.status, game.forgiven, review(game).moves[-1].judgement) == ("lost", 0, "needless_guess")


def test_a_seed_decides_the_redraws_and_a_copy_draws_for_itself():
    game = begun()
    twin, again = game.copy(), begun()
    for each in (game, twin, again):
        each.open(fair.TOSS_MINE)
    assert game.layout == twin.layout == again.layout


def test_a_strict_no_guess_game_is_lost_by_any_guess():
    board = deal("intermediate", no_guess=True, seed=2)
    game = Game(board, strict=True)
    game.open(board.start)
    game.open(min(game.position.covered - board.layout.mines - solve(game.position).safe))
    assert (game.status, review(game).moves[-1].judgement, review(game).moves[-1].risk) == (
        "lost",
        "needless_guess",
        1,
    )


@pytest.mark.parametrize(
    ("board", "options", "words"),
    [
        ("expert", {"strict": True}, "Only a fair or a no-guess game can be strict"),
        (Board(Layout.from_rows(fair.ROWS), fair.START), {"strict": True}, "Only a fair or a no-guess"),
        ("expert", {"fair": True, "grade": "easy"}, "either fair or no-guess"),
    ],
)
def test_options_that_do_not_go_together_are_refused(board, options, words):
    with pytest.raises(InvalidBoardError, match=words):
        Game(board, **options)
