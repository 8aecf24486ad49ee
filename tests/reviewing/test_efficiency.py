"""The efficient way and the costly places, checked by playing them through the rules."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from minewise import Layout, measure
from minewise.core.game import GameState, Rules, Sonar, Status, apply_move
from minewise.core.grid import Grid
from minewise.core.moves import Move, MoveKind
from minewise.core.visible import visible_rows
from minewise.formats.replay import start_game
from minewise.reviewing.efficiency.comparison import compare_clicks
from minewise.reviewing.frames import FrameBuilder
from minewise.text.wording import to_text
from minewise.training.course import LESSONS
from tests.coach.playing import deal_game

RING = ["...", ".*.", "..."]
AROUND = [(0, 0), (1, 0), (2, 0), (0, 1), (2, 1), (0, 2), (1, 2), (2, 2)]
BEATEN = ["*...", "*...", "..*.", ".*.."]
BEATING = [
    ("open", (3, 2)),
    ("flag", (2, 2)),
    ("chord", (3, 2)),
    ("chord", (2, 1)),
    ("open", (0, 2)),
    ("open", (0, 3)),
]


def to_moves(clicks):
    return [Move(MoveKind(kind), square) for kind, square in clicks]


def open_each(squares):
    return [("open", square) for square in squares]


def compare(rows, clicks):
    return compare_clicks(start_game(Layout.from_rows(rows)), to_moves(clicks))


def replay(game, moves):
    for move in moves:
        if move.square:
            game = apply_move(game, Move(move.kind, move.square, game.clock_ms))
    return game


def deal_any(random):
    """A board of any density, which may have holes."""
    width, height = random.randint(1, 18), random.randint(2, 14)
    squares = [(x, y) for x in range(width) for y in range(height)]
    random.shuffle(squares)
    holes = random.choice([0, len(squares) // 6])
    grid = Grid(width, height, frozenset(squares[:holes]))
    mines = squares[holes:][: int((len(squares) - holes) * random.uniform(0, 0.35))]
    return GameState(Rules(grid, len(mines), lives=random.choice([1, None])), Layout(grid, grid.bits(mines)))


def fumble(game, random, most, slips):
    """Clicks of every kind near the last, some of them on mines or wrong flags."""
    grid, layout, moves = game.rules.grid, game.layout, []
    near = grid.everything
    while game.status is Status.PLAYING and len(moves) < most:
        if random.random() < 0.1 or not near & layout.safe_bits & ~game.opened:
            near = layout.safe_bits & ~game.opened
        square = random.choice(grid.squares(near))
        bit = grid.bit(square)
        if random.random() < slips:
            kind = random.choice(["open", "flag", "flag", "flag", "question", "unmark", "chord"])
        elif bit & layout.mine_bits:
            kind = "flag"
        else:
            kind = "chord" if bit & game.opened else "unmark" if bit & game.flags else "open"
        moves.append(Move(MoveKind(kind), square))
        game, near = apply_move(game, moves[-1]), grid.spread(bit)
    return moves


def generate_games(count):
    """Games that are won, lost or left. Some begin part way, among wrong flags and half-open blanks."""
    for seed in range(count):
        random = Random(seed)
        game = deal_any(random)
        if seed % 3 == 0:
            begun = replay(
                replace(game, rules=replace(game.rules, lives=None)), fumble(game, random, 30, 0.4)
            )
            if begun.status is Status.PLAYING:
                game = replace(game, opened=begun.opened, flags=begun.flags)
        moves = fumble(game, random, random.choice([40, 2000]), random.choice([0, 0.15]))
        if comparison := compare_clicks(game, moves):
            yield game, moves, comparison


def test_the_way_clears_a_whole_board_in_exactly_its_zini():
    for seed in range(400):
        random = Random(seed)
        game = deal_any(random) if seed % 10 else deal_game(Grid(30, 16), 99, random)[0]
        way = compare_clicks(game, to_moves(open_each(game.rules.grid.squares(game.layout.safe_bits)))).way
        end = replay(game, way)
        assert end.status is Status.WON, seed
        assert (end.clicks, len(way), end.exploded) == (measure(game.layout).zini, end.clicks, 0), seed


def test_the_way_opens_all_that_any_game_opened_and_each_click_shows_what_the_rules_do():
    endings = Counter()
    for game, moves, comparison in generate_games(200):
        played = replay(game, moves[: comparison.end])
        endings[replay(game, moves).status, bool(game.opened)] += 1
        assert played.clicks == comparison.clicks
        shown = list("".join(visible_rows(game)))
        for click in comparison.way:
            assert game.status is Status.PLAYING
            game = apply_move(game, Move(click.kind, click.square))
            for square, symbol in click.changes:
                assert shown[square] != symbol
                shown[square] = symbol
            expected = "".join(visible_rows(game))
            if game.status is Status.WON:
                assert "".join(shown).replace("H", "F") == expected
            else:
                assert "".join(shown) == expected
        assert not played.opened & ~game.opened
        assert not game.exploded
    assert len(endings) == 6


def test_a_places_short_way_can_take_its_place_in_the_game():
    habits = Counter()
    for game, moves, comparison in generate_games(300):
        for place in comparison.places:
            before = replay(game, moves[: place.first])
            own, short = replay(before, moves[place.first : place.end]), replay(before, place.way)
            assert (own.clicks, short.clicks) == (
                before.clicks + place.clicks,
                before.clicks + len(place.way),
            )
            assert short.clicks < own.clicks
            assert not own.opened & ~short.opened
            assert short.exploded == before.exploded
            # The later clicks that changed something work as before, up to one that hit a mine.
            for move in moves[place.end : comparison.end]:
                earlier, own = own, apply_move(own, move)
                if own.exploded != earlier.exploded:
                    break
                if (own.opened, own.flags) != (earlier.opened, earlier.flags):
                    short = apply_move(short, move)
                assert not own.opened & ~short.opened
                assert short.exploded == before.exploded
            assert 0 < sum(reason.clicks for reason in place.reasons) <= place.clicks
            assert all(reason.clicks > 0 for reason in place.reasons)
            habits.update(reason.habit for reason in place.reasons)
    assert len(habits) == 5


def test_the_places_are_small_apart_and_in_order():
    for _, moves, comparison in generate_games(100):
        losses = [place.clicks - len(place.way) for place in comparison.places]
        assert losses == sorted(losses, reverse=True)[:3]
        covers = []
        for place in comparison.places:
            xs, ys = (
                range(place.area.left, place.area.right + 1),
                range(place.area.top, place.area.bottom + 1),
            )
            assert max(len(xs), len(ys)) <= 7
            covers.append({(x, y) for x in xs for y in ys})
            assert {move.square for move in moves[place.first : place.end]} <= covers[-1]
        assert all(one.isdisjoint(other) for one, other in combinations(covers, 2))


@pytest.mark.parametrize(
    ("rows", "clicks", "text", "lesson"),
    [
        (RING, open_each(AROUND), "5 squares were opened one by one", "chording"),
        (["*.."], [("flag", (0, 0)), ("open", (2, 0))], "1 click went on flags or marks", "flag-payoff"),
        (["*.."], open_each([(1, 0), (2, 0)]), "1 click opened what a blank nearby", None),
        ([".*."], open_each([(0, 0), (0, 0), (0, 0), (2, 0)]), "2 clicks changed nothing.", None),
        (
            ["..*", "***"],
            [("open", (0, 0)), ("flag", (0, 1)), ("flag", (1, 1)), ("chord", (0, 0))],
            "Pressing a number took 3 clicks",
            "flag-payoff",
        ),
    ],
)
def test_a_place_names_the_habit_that_cost_it(rows, clicks, text, lesson):
    [place] = compare(rows, clicks).places
    [reason] = place.reasons
    assert to_text(reason.text).startswith(text)
    assert (reason.lesson and reason.lesson.path) == (lesson and f"/train#course/{lesson}")


def test_each_lesson_that_a_reason_leads_to_is_in_the_course():
    places = [place for _, _, comparison in generate_games(100) for place in comparison.places]
    paths = {reason.lesson.path for place in places for reason in place.reasons if reason.lesson}
    assert len(paths) == 3
    assert paths <= {f"/train#course/{name}" for name in LESSONS}


def test_a_flag_that_a_chord_trusts_much_later_is_not_a_loss():
    far = [("open", (11, 0))]
    rows = ["...*......*.", ".*.*......**", "...*........"]
    clicks = [("open", (1, 0)), ("flag", (1, 1)), *far, ("chord", (1, 0))]
    assert compare(rows, clicks).places == []


def test_a_fatal_click_is_left_out_and_only_what_was_cleared_is_compared():
    comparison = compare(RING, open_each([(0, 0), (2, 2), (1, 1)]))
    assert (comparison.clicks, comparison.end, len(comparison.way), comparison.places) == (2, 2, 2, [])
    assert to_text(comparison.text).startswith("Part of the board was cleared, in 2 clicks.")
    assert compare(RING, open_each([(1, 1)])) is None


def test_a_game_can_beat_the_efficient_way():
    layout = Layout.from_rows(BEATEN)
    comparison = compare(BEATEN, BEATING)
    assert comparison.clicks < len(comparison.way) == measure(layout).zini
    assert "That beats the efficient way" in to_text(comparison.text)


def test_a_very_long_game_is_compared_as_far_as_the_limit(monkeypatch):
    monkeypatch.setattr("minewise.reviewing.efficiency.clicks.MOST_CLICKS", 3)
    comparison = compare(RING, open_each(AROUND))
    assert (comparison.clicks, len(comparison.way)) == (3, 3)
    assert "Only the first" in to_text(comparison.caveat)


@pytest.mark.parametrize(
    "meddle",
    [
        lambda before, after: replace(after, flags=0),
        lambda before, after: replace(after, opened=after.opened ^ before.opened),
        lambda before, after: replace(after, layout=Layout.from_rows(["...", "...", "..*"])),
        lambda before, after: before,
    ],
    ids=["theft", "rubble", "next board", "ice"],
)
def test_a_game_whose_mode_meddles_with_the_board_is_not_compared(meddle):
    def apply(game, move):
        after = apply_move(game, move)
        return meddle(game, after) if move.square == (2, 0) else after

    start = start_game(Layout.from_rows(RING))
    moves = to_moves([("open", (0, 0)), ("flag", (1, 1)), ("open", (2, 0))])
    assert FrameBuilder(start, moves).work(lambda: False).efficiency
    assert FrameBuilder(start, moves, apply).work(lambda: False).efficiency is None


def test_a_marked_start_a_pause_and_a_scan_cost_no_clicks():
    layout = Layout.from_rows(RING)
    start = GameState(Rules(layout.grid, 1, start=(2, 2), sonar=Sonar(1)), layout)
    first, *rest = to_moves(open_each(reversed(AROUND)))
    moves = [first, Move(MoveKind.PAUSE), Move(MoveKind.RESUME), Move(MoveKind.SCAN, (0, 0)), *rest]
    comparison = FrameBuilder(start, moves).work(lambda: False).efficiency
    assert (comparison.clicks, comparison.end, len(comparison.way)) == (8, 11, measure(layout).zini)
