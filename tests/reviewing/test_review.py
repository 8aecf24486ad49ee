import pickle
from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from pydantic import TypeAdapter

from minewise import Layout
from minewise.core.game import GameState, Rules, Sonar, Status
from minewise.core.grid import Grid
from minewise.core.moves import Move, MoveKind
from minewise.core.visible import position_of
from minewise.reviewing import judging
from minewise.reviewing.judging import Cause, Judgement, judge
from minewise.reviewing.whole_game import MOST_PROOFS, Review, generate_steps, review
from minewise.text.wording import to_spans, to_text
from tests.coach.playing import deal_game, make_tangle, play
from tests.solver.brute_force import list_layouts, neighbours

WALL = "*.* ... ... ..."
"""Opened from the bottom, it leaves a 1-2-1."""


def start(rows, **rules):
    layout = Layout.from_rows(rows.split())
    return GameState(Rules(layout.grid, len(layout.mines), **rules), layout)


def moves(script):
    """Moves such as "open 0,3" or "flag 1,0 5000", between semicolons."""
    for words in map(str.split, script.split(";")):
        x, y = map(int, words[1].split(","))
        yield Move(MoveKind(words[0]), (x, y), int(words[2]) if words[2:] else 0)


def review_of(rows, script, **rules):
    return review(generate_steps(start(rows, **rules), moves(script)))


def test_a_win_by_logic_is_flawless_and_idle_clicks_are_not_judged():
    result = review_of(WALL, "open 0,3; open 0,3; chord 1,1; open 1,0")
    assert (to_text(result.words), result.accuracy, result.survival) == (
        "Flawless: every move was proved safe.",
        1,
        1,
    )
    assert [move.index for move in result.moves] == [0, 3]


def test_a_provable_mine_is_a_blunder_with_its_proof():
    result = review_of(WALL, "open 0,3; open 2,0")
    last = result.moves[-1]
    assert (result.cause, result.accuracy, last.judgement) == (Cause.MISTAKE, 0.5, Judgement.BLUNDER)
    assert (last.hint.square, last.hint.verdict, last.best_square) == ((2, 0), "mine", (1, 0))
    assert to_text(result.words).startswith(
        "Avoidable: row 1, column 3 had to be a mine, because the 2 at row 2,"
    )


def test_a_chord_on_a_wrong_flag_is_a_blunder():
    assert to_text(review_of(WALL, "open 0,3; flag 1,0; chord 0,1").words) == (
        "Avoidable: pressing the number opened the squares around it, "
        "trusting a wrong flag at row 1, column 2. That square had to be safe, because "
        "row 1, column 3 had to be a mine, and so the 1 at row 2, column 3 already touched its mine."
    )


def test_a_lost_coin_toss_is_bad_luck():
    result = review_of("*. .. ..", "open 0,2; open 0,0")
    assert (result.cause, result.accuracy, result.survival) == (Cause.BAD_LUCK, 1, 0.5)
    assert (
        to_text(result.words) == "Bad luck: nothing was certain to be safe, and this was the best guess: "
        "its chance of a mine was 50%."
    )


def test_a_guess_beside_a_safe_square_is_needless():
    result = review_of("*... .... ..*. ....", "open 0,3; open 0,0")
    last = result.moves[-1]
    assert (result.cause, last.judgement, last.best_risk) == (Cause.MISTAKE, Judgement.NEEDLESS_GUESS, 0)
    assert last.hint.square == last.best_square
    assert to_text(result.words).startswith("Avoidable: row ")
    assert " was safe, because " in to_text(result.words)


def test_a_forced_guess_far_riskier_than_the_best_is_a_mistake():
    result = review_of(".*.... *..... ...... .....*", "open 0,0; open 1,0")
    assert (result.cause, result.moves[-1].judgement) == (Cause.MISTAKE, Judgement.FORCED_GUESS)
    assert "there was a better guess: the chance of a mine was 67%" in to_text(result.words)


def test_a_toss_that_nothing_can_settle_is_sound_beside_safer_guesses():
    result = review_of("*...*.... .......*.", "open 2,0; open 0,0")
    assert result.moves[-1].best_risk < 0.2
    assert (result.cause, result.moves[-1].risk) == (Cause.BAD_LUCK, 0.5)


def test_a_first_open_on_a_mine_was_not_safe_by_rule():
    assert review_of(WALL, "open 0,0").cause is Cause.BAD_LUCK


def test_sonar_findings_count_as_known():
    result = review_of("*. .. ..", "open 0,2; scan 0,0; open 1,0", sonar=Sonar(1))
    assert result.moves[-1].judgement is Judgement.PROVED_SAFE


def test_each_ending_has_its_verdict():
    survived = review_of("*. .. ..", "open 0,2; open 0,0; open 1,0", lives=2)
    assert (to_text(survived.words), survived.cause) == ("Won: a mine was hit once, by bad luck.", None)
    assert to_text(review_of("*. .. ..", "open 0,2; open 1,0").words).endswith("surviving it was 50%.")
    assert to_text(review_of(WALL, "open 0,3").words).startswith("Unfinished")
    assert (to_text(review([]).words), review([]).accuracy) == (
        "Nothing to review: no square was opened.",
        None,
    )
    (first,) = generate_steps(start(WALL), moves("open 0,3"))
    time_out = (first[2], Move(MoveKind.TICK, None, 9000), replace(first[2], status=Status.LOST))
    result = review([first, time_out])
    assert to_text(result.words).startswith("Out of time")
    assert (result.cause, result.hesitations[0].duration_ms) == (None, 9000)


def test_the_longest_hesitations_come_with_what_was_waiting():
    result = review_of(WALL, "open 0,3; flag 0,0 2500; open 0,3 6000; flag 2,0 9500; open 1,0 9900")
    assert [(wait.index, wait.clock_ms, wait.duration_ms) for wait in result.hesitations] == [
        (3, 2500, 7000),
        (1, 0, 2500),
    ]
    assert to_text(result.hesitations[0].words).startswith(
        "Row 1, column 2 was safe, because row 1, column 3 had to be"
    )


def test_nothing_proved_on_one_board_carries_to_the_next():
    *earlier, (before, move, _) = generate_steps(start("*. .. .. .."), moves("open 0,3; open 1,0"))
    second = list(generate_steps(start(".* .. .. .."), moves("open 0,3; open 0,0")))
    result = review([*earlier, (before, move, second[0][0]), *second])
    assert [move.risk for move in result.moves] == [0, 0.5, 0, 0.5]


def test_a_move_that_the_mode_ignored_is_not_judged():
    ((_, _, game),) = generate_steps(start(WALL), moves("open 0,3"))
    assert judge(game, Move(MoveKind.OPEN, (0, 0)), game) is None


def test_a_position_past_the_work_limit_is_not_judged():
    game = make_tangle()
    result = review(generate_steps(game, [Move(MoveKind.OPEN, min(game.layout.mines))]))
    assert (result.cause, result.accuracy, result.moves[0].risk) == (None, None, None)
    assert to_text(result.words).startswith("Not judged")


def test_judgements_and_risks_agree_with_listing_every_layout():
    kinds = Counter()
    for seed in range(250):
        random = Random(seed)
        game, first = deal_game(Grid(5, 4), 4, random, lives=2)
        steps = list(generate_steps(game, play(game, first, random, carelessness=0.3)))
        for judged in review(steps).moves[1:]:
            before, move, after = steps[judged.index]
            position = position_of(before)
            layouts = list_layouts(position)
            covered = set(game.rules.grid.squares(before.openable | before.flags))
            aimed = neighbours(move.square) - position.flags if move.kind is MoveKind.CHORD else {move.square}
            risk = sum(bool(mines & aimed & covered) for mines in layouts) / len(layouts)
            guess = Judgement.NEEDLESS_GUESS if covered.difference(*layouts) else Judgement.FORCED_GUESS
            assert judged.judgement is {0: Judgement.PROVED_SAFE, 1: Judgement.BLUNDER}.get(risk, guess)
            assert judged.risk == pytest.approx(risk)
            alone = judge(before, move, after, with_proof=False)
            assert (alone.judgement, alone.cause, alone.hint) == (judged.judgement, judged.cause, None)
            kinds[judged.judgement, move.kind] += 1
    assert len(kinds) >= 7


def test_most_moves_need_no_solve_and_a_review_can_be_sent(monkeypatch):
    random, solves, solve = Random(3), [], judging.solve
    game, first = deal_game(Grid(30, 16), 99, random, lives=None)
    steps = list(generate_steps(game, play(game, first, random, carelessness=0.02)))
    monkeypatch.setattr(judging, "solve", lambda position: solves.append(position) or solve(position))
    result = review(steps)
    assert 0 < len(solves) < len(result.moves) / 10
    assert pickle.loads(pickle.dumps(result)) == result
    assert TypeAdapter(Review).dump_python(result, mode="json")["words"]["dealt"] == list(
        map(list, to_spans(result.words))
    )


def test_a_game_of_random_clicks_gets_a_bounded_number_of_proofs():
    random = Random(1)
    game, first = deal_game(Grid(30, 16), 99, random, lives=None)
    squares = [first, *random.sample(game.rules.grid.squares(game.openable), 300)]
    result = review(generate_steps(game, [Move(MoveKind.OPEN, square) for square in squares]))
    assert (
        sum(move.is_mistake for move in result.moves) > sum(bool(m.hint) for m in result.moves) == MOST_PROOFS
    )
