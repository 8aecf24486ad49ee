import io
import json
from dataclasses import replace
from random import Random
from typing import get_args

import pytest
from pydantic import ValidationError

from minewise.core.layout import Layout
from minewise.core.moves import Move, MoveKind
from minewise.formats.pointer_path import LONGEST_PACKED
from minewise.game.log import MOST_MOVES_IN_A_GAME, MoveLog
from minewise.game.session import Session
from minewise.modes.base.mode import ModeState, Nothing
from minewise.modes.practice.rules import Practice
from minewise.play.games.saved import GameRow
from minewise.play.training.progress import (
    LONGEST_HISTORY,
    MOST_MISTAKES,
    RESULTS_REMEMBERED,
    ExerciseName,
    Mistake,
    Progress,
    SavedTraining,
)
from minewise.play.transfer import export_file
from minewise.play.transfer.export_lines import ArchiveError, generate_portions, parse_line
from minewise.play.transfer.export_reader import read_games
from minewise.play.transfer.export_survey import weigh_portion
from minewise.play.transfer.merging import Profile
from minewise.training.course import LESSONS
from minewise.training.mistakes import Cutting
from minewise.training.ratings import Rating
from minewise.training.themes import Theme
from tests.support.oversize import OVERSIZE, write


def read(content):
    games = []
    for number, lines in enumerate(generate_portions(io.BytesIO(content))):
        weigh_portion(lines, number == 0)
        games += read_games(lines[number == 0 :])
    return games


def test_the_file_that_the_others_enlarge_is_sound():
    assert [row.game.id for row in read(write())] == ["a"]


@pytest.mark.parametrize("name", OVERSIZE)
def test_too_much_of_anything_is_refused_without_an_error_for_each_entry(name):
    make, cause = OVERSIZE[name]
    with pytest.raises(ArchiveError, match=cause) as refusal:
        read(make())
    assert len(str(refusal.value)) < 320
    if isinstance(invalid := refusal.value.__context__, ValidationError):
        assert invalid.error_count() <= 12_500


def test_the_largest_game_that_can_be_played_is_within_every_bound():
    random = Random(1)
    layout = Layout.from_rows(["*" + "." * 99] + ["." * 100] * 99)
    setup = Practice(tuple(layout.rows), rows=("HH" + "_" * 98, *["_" * 100] * 99))
    game = Session("a" * 32, setup, ModeState(setup.begin(Nothing(), None).board, Nothing()))
    clocks = sorted(random.sample(range(2**31), MOST_MOVES_IN_A_GAME))
    kinds = (MoveKind.QUESTION, MoveKind.UNMARK, MoveKind.CHORD)
    game.log.add(
        [Move(random.choice(kinds), (random.randrange(100), random.randrange(100)), ms) for ms in clocks]
    )
    row = GameRow(game, pointer=random.randbytes(LONGEST_PACKED))
    short = replace(game, log=MoveLog.of(game.log.latest[:7]))
    packed = export_file.write_games([row, replace(row, game=short)])
    [(_, text)], _ = generate_portions(io.BytesIO(packed))
    # As a JSON tool would save it again, with spaces.
    entry = export_file.ExportedGame.model_validate(parse_line(json.dumps(json.loads(text)).encode()))
    assert (len(entry.moves), len(entry.holes)) == (MOST_MOVES_IN_A_GAME, 9998)


def test_the_most_training_that_is_kept_is_within_the_headers_bounds():
    rating = Rating(1234.5678901234567, 123.45678901234567, 0.012345678901234567, 10**9, 10**9, 10**9)
    ids = [f"{number:032}" for number in range(MOST_MISTAKES)]
    progress = Progress(
        overall=rating,
        themes=dict.fromkeys(Theme, rating),
        history=[2000] * LONGEST_HISTORY,
        lessons=list(LESSONS),
        exercises=list(get_args(ExerciseName)),
        results=ids[:RESULTS_REMEMBERED],
    )
    fields = dict.fromkeys(("made_ms", "due_ms"), 10**13) | dict.fromkeys(
        ("waited_ms", "tries", "run"), 10**9
    )
    fields |= {
        "theme": max(Theme, key=len),
        "cutting": Cutting(("H" * 8,) * 8, 99, "open"),
        "lost_game": False,
    }
    mistakes = [Mistake(id=id_, game_id=id_, **fields) for id_ in ids]
    profile = Profile({}, {}, SavedTraining(progress=progress, mistakes=mistakes))
    [lines] = generate_portions(io.BytesIO(export_file.write_header(profile)))
    assert weigh_portion(lines, True) == [profile]
