"""A review keeps its counts from move to move, and can be made in slices. Neither may change a verdict."""

import pickle
from collections import Counter
from dataclasses import replace
from random import Random

from minewise.core.game import Sonar
from minewise.core.grid import Grid
from minewise.core.moves import Move, MoveKind
from minewise.reviewing import judging
from minewise.reviewing.frames import FrameBuilder
from minewise.reviewing.judging import Judgement
from minewise.reviewing.proved_squares import ProvedSquares
from minewise.reviewing.whole_game import generate_steps, review
from minewise.solver.counting import tracking
from tests.coach.playing import deal_game, make_tangle, play
from tests.coach.random_play import play_at_random


def generate_games():
    for seed in range(40):
        random = Random(seed)
        width, height = random.randint(4, 14), random.randint(5, 10)
        mines = int((width * height - 9) * random.uniform(0.15, 0.4))
        game, start = deal_game(Grid(width, height), mines, random, lives=None, sonar=Sonar(1, None))
        moves = play(game, start, random, 0.3) if seed % 2 else play_at_random(game, start, random, 150)
        yield game, moves


def test_every_verdict_and_risk_is_that_of_solving_each_position_afresh(monkeypatch):
    monkeypatch.setattr("minewise.reviewing.whole_game.MOST_PROOFS", 2)
    games = [list(generate_steps(*game)) for game in generate_games()]
    tracked = list(map(review, games))
    monkeypatch.setattr(ProvedSquares, "assess", lambda *_: None)
    assert tracked == list(map(review, games))
    kinds = Counter((move.kind, move.judgement) for found in tracked for move in found.moves)
    for kind in (MoveKind.OPEN, MoveKind.CHORD):
        assert kinds[kind, Judgement.NEEDLESS_GUESS]
        assert kinds[kind, Judgement.BLUNDER]


def note_calls(monkeypatch, module, name):
    calls, original = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *arguments: calls.append(arguments) or original(*arguments))
    return calls


def test_a_move_counts_only_the_regions_that_it_touches(monkeypatch):
    counts, solves = (
        note_calls(monkeypatch, tracking, "count_region"),
        note_calls(monkeypatch, judging, "solve"),
    )
    random = Random(1)
    game, start = deal_game(Grid(60, 60), 720, random, lives=None)
    review(generate_steps(game, play_at_random(game, start, random, 300)))
    assert 200 < len(counts) < 3 * 300
    assert len(solves) < 5


def test_a_tangle_is_not_counted_again_until_it_changes(monkeypatch):
    game = make_tangle()
    game = replace(game, rules=replace(game.rules, lives=None))
    grid = game.rules.grid
    apart = game.layout.mine_bits & ~grid.spread(game.opened)
    counts = note_calls(monkeypatch, tracking, "count_region")
    found = review(generate_steps(game, [Move(MoveKind.OPEN, square) for square in grid.squares(apart)[:5]]))
    assert [move.judgement for move in found.moves] == [Judgement.NOT_JUDGED] * 5
    assert sum(len(region) > 500 for _, region, _ in counts) == 1


def test_a_film_made_a_move_at_a_time_is_the_same_film(monkeypatch):
    monkeypatch.setattr("minewise.reviewing.frames._MOVES_A_BATCH", 7)
    random = Random(1)
    game, start = deal_game(Grid(16, 16), 50, random, lives=3)
    moves = play(game, start, random, 0.2)
    maker, slices = FrameBuilder(game, moves), 1
    while not (film := maker.work(lambda: True)):
        maker, slices = pickle.loads(pickle.dumps(maker)), slices + 1
    assert len(moves) == len(film.frames)
    assert slices == len(moves) + len(film.review.hesitations) + 1
    assert film == FrameBuilder(game, moves).work(lambda: False)
    assert film.review == review(generate_steps(game, moves))
