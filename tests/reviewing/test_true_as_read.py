"""What is shown without its proof is true of the position that the player saw."""

import json
import re
import tomllib
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

import minewise
from minewise import Position, solve
from minewise.coach.hints import word_hindsight, write_hint
from minewise.coach.proof.prover import Prover
from minewise.core.game import GameState, Rules, Sonar, Status, apply_move
from minewise.core.grid import Grid
from minewise.core.moves import Move, MoveKind
from minewise.core.visible import position_of
from minewise.play.games.encoding import decode_record, encode_record
from minewise.reviewing.judging import Cause, judge
from minewise.reviewing.loss import Loss, explain_loss, restore_pointing
from minewise.reviewing.whole_game import generate_steps, review
from minewise.solver.budget import Budget
from minewise.solver.sampling import sample
from minewise.solver.single_numbers import read_frontier
from minewise.text.fields import STORED
from minewise.text.wording import all_templates, to_pointed, to_speech, to_text
from tests.coach.listener import hear
from tests.coach.onlooker import transcribe
from tests.coach.playing import add_findings, deal_game, generate_stalls, make_tangle, play
from tests.coach.reader import Reader
from tests.solver.brute_force import list_layouts, neighbours

ROWS = "HH11111HH HH23H2122 12H3H2011 12221101H 1H1001232 111001HH1 000001221 000000000 000000000"


def play_recklessly(game, start, random):
    """Opens beside the numbers, scans, and chords on flags that are placed at random."""
    grid, moves = game.rules.grid, []

    def make(kind, square):
        nonlocal game
        moves.append(Move(kind, square, game.clock_ms + random.choice([100, 3000])))
        game = apply_move(game, moves[-1])

    make(MoveKind.OPEN, start)
    while game.status is Status.PLAYING:
        number = random.choice(grid.squares(game.opened & grid.spread(game.openable)) or [start])
        around = grid.squares(grid.spread(grid.bit(number)) & game.openable) or grid.squares(game.openable)
        kind = random.choice([MoveKind.OPEN, MoveKind.CHORD, MoveKind.CHORD, MoveKind.SCAN])
        if kind is MoveKind.CHORD:
            need = (grid.spread(grid.bit(number)) & game.layout.mine_bits & ~game.exploded).bit_count()
            for flag in random.sample(around, min(need, len(around))):
                make(MoveKind.FLAG, flag)
        make(kind, number if kind is MoveKind.CHORD else random.choice(around))
        for flag in grid.squares(game.flags) if game.status is Status.PLAYING else ():
            make(MoveKind.UNMARK, flag)
    return moves


@pytest.fixture(scope="module")
def games():
    """Each game's steps and review."""
    played = []
    for seed in range(400):
        random = Random(seed)
        sonar = Sonar(1) if seed % 5 == 0 else None
        game, start = deal_game(Grid(5, 4), random.randint(3, 6), random, lives=1 + seed % 3, sonar=sonar)
        moves = play_recklessly(game, start, random) if seed % 4 else play(game, start, random, 0.1)
        steps = list(generate_steps(game, moves))
        played.append((steps, review(steps)))
    return played


def reader_before(step, turned=False):
    before, move, _ = step
    position = position_of(before)
    reader = Reader(position, turned=turned, layouts=list_layouts(position))
    reader.opened = {move.square}
    if move.kind is MoveKind.CHORD:
        reader.opened = neighbours(move.square) & before.rules.grid.square_set(before.openable)
        reader.trusted = neighbours(move.square) & position.flags
    return reader


def test_a_headline_gives_the_finding_that_its_number_leans_on():
    position = Position.parse("\n".join(["9x9x10", *ROWS.split()]))
    [layout] = sample(position, 1, seed=1)
    game = GameState(Rules(layout.grid, 10), layout, opened=layout.grid.bits(position.numbers))
    assert review(generate_steps(game, [Move(MoveKind.OPEN, (1, 1))])).verdict == (
        "Avoidable: row 2, column 2 had to be a mine, because row 1, column 2 had to be safe, "
        "and so the 1 at row 1, column 3 had no other place for its mine."
    )
    with pytest.raises(AssertionError, match=r"^Row 2"):
        Reader(position).check(
            "Row 2, column 2 had to be a mine, because the 1 at row 1, column 3 "
            "had no other place for its mine."
        )


def test_every_remark_of_a_review_is_true_and_a_chord_that_hits_names_its_wrong_flags(games):
    forms = set()
    for number, (steps, found) in enumerate(games):
        turned = bool(number % 2)
        for move in found.moves:
            if move.risk:
                before, *_ = step = steps[move.index]
                reader = reader_before(step, turned)
                for judged in (move, judge(*step, with_proof=False)):
                    reader.check(text := to_text(judged.words, turned=turned))
                    assert reader.named_flags == (
                        reader.trusted - before.layout.mines if move.hit_mine else set()
                    )
                    assert not reader.named_flags or len(text.split(". ")) > 1, "It does not say why."
                if move is found.moves[-1] and found.cause:
                    reader.check(to_text(found.words, turned=turned).partition(" Earlier ")[0])
                forms |= reader.forms
        for wait in found.hesitations:
            reader = reader_before(steps[wait.index], turned)
            reader.check(to_text(wait.words, turned=turned))
            forms |= reader.forms
    assert len(forms) >= 27


def test_on_the_screen_a_remark_points_at_what_it_would_name_and_a_verdict_at_nothing(games):
    for steps, found in games:
        text, board = transcribe(to_pointed(found.words))
        assert not board
        assert "column" not in text
        for move in found.moves:
            text, board = transcribe(to_pointed(move.words))
            assert "column" not in text
            spoken = hear(to_speech(move.words), position_of(steps[move.index][0]))
            assert set().union(*board.values()) == spoken


@pytest.mark.parametrize("key", [key for key in all_templates() if key.startswith("loss.chord")])
def test_a_loss_that_was_stored_before_lines_pointed_still_opens(key):
    stored = {"why": [key, {"flags": 2, "risk": 0.5}], "safe": None, "flags": [[1, 2], [2, 2]]}
    sent = encode_record(decode_record(Loss, stored, STORED))
    assert (sent["flags"], sent["numbers"]) == (stored["flags"], [])
    assert sent["words"]["dealt"] == [[sent["why"], None]]


def test_the_summary_of_a_hard_proof_is_true():
    random, forms = Random(2), set()
    for grid, mines, count in ((Grid(9, 9), 22, 150), (Grid(16, 16), 55, 30)):
        for position in (one for _ in range(count) for one in generate_stalls(grid, mines, random)):
            shown = add_findings(position, random) if random.random() < 0.2 else position
            for square, is_mine in pick_certain(shown, random):
                hint = write_hint(shown, Prover(shown, square).prove([square], is_mine=is_mine))
                reader = Reader(shown)
                reader.check(to_text(word_hindsight(grid, square, is_mine=is_mine, why=hint.why)))
                forms.update(reader.forms)
    assert len(forms) >= 13


def pick_certain(position, random):
    """A safe square and a mine, where there are any, of those that no single number shows."""
    solution = solve(position)
    easy = position.grid.square_set(read_frontier(position, Budget(None)).mines) - position.known_mines
    kinds = ((solution.safe, False), (solution.mines - easy, True))
    return [(random.choice(sorted(squares)), is_mine) for squares, is_mine in kinds if squares]


def test_the_line_of_a_loss_is_true(games):
    keys = set()
    for steps, found in games:
        if not found.cause:
            continue
        before, *_ = step = steps[found.moves[-1].index]
        reader = reader_before(step)
        loss = explain_loss(judge(*step), step[0])
        assert set(loss.flags) == reader.trusted - before.layout.mines
        reader.check_loss(loss)
        assert decode_record(Loss, json.loads(json.dumps(encode_record(loss, STORED))), STORED) == loss
        imported = restore_pointing(
            decode_record(Loss, encode_record(loss)), found.cause, position_of(step[2])
        )
        assert imported.words == loss.words
        keys.add(loss.why.key)
    kinds = "shown_mine shown_safe shown_wrong pressed.mistake pressed.bad_luck poor bad_luck"
    assert keys >= {f"loss.{kind}" for kind in kinds.split()}


def test_an_exported_loss_that_does_not_name_the_pressed_number_still_points_at_its_flag():
    text = "Avoidable: the number you pressed trusted a wrong flag at row 1, column 2."
    exported = decode_record(Loss, {"why": text, "safe": None, "flags": [[1, 0]]})
    loss = restore_pointing(exported, Cause.MISTAKE, Position.parse("3x2x1\nHFH\n111"))
    assert (loss.why.key, loss.numbers) == ("loss.wrong_flags.mistake", ())


def test_a_chord_in_a_position_past_the_work_limit_still_names_its_wrong_flag():
    game = make_tangle()
    grid, layout = game.rules.grid, game.layout
    number = grid.squares(game.opened)[40]
    mines, safe = (
        sorted(neighbours(number) & grid.square_set(bits)) for bits in (layout.mine_bits, layout.safe_bits)
    )
    [step] = generate_steps(
        replace(game, flags=grid.bits([*mines[1:], safe[0]])), [Move(MoveKind.CHORD, number)]
    )
    judged = judge(*step)
    assert (judged.cause, explain_loss(judged, game).flags) == (None, (safe[0],))
    assert judged.text.startswith(
        "Pressing the number opened the squares around it, "
        f"trusting a wrong flag at row {safe[0][1] + 1}, column {safe[0][0] + 1}."
    )


def test_nothing_that_a_review_can_say_speaks_to_the_player():
    """It may be of anyone's game. Only the line of a loss is shown to the player alone."""
    package = Path(minewise.__file__).parent
    keys = [
        key
        for name in ("coach", "reviewing")
        for key in tomllib.loads((package / name / "english.toml").read_text("utf-8"))
        if not key.startswith(("loss.", "pointed.loss."))
    ]
    keys += [
        key
        for key in all_templates()
        if key.startswith(("advice.", "theme.", "skill.", "wait.", "race.result."))
    ]
    assert len(keys) > 150
    assert [key for key in keys if re.search(r"\byour?s?\b", all_templates()[key], re.IGNORECASE)] == []
