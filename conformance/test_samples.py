"""Real files from other programs, against the answers in `samples/expected.json`."""

import json
import pickle
from dataclasses import replace

import ms_toollib
import pytest

from minewise import measure
from minewise.formats import UnreadableFileError, read_contents, write_contents
from minewise.play.transfer.opening import start_opening

_DESCRIBING = {"version", "stored_time_ms", "note", "origin", "sha256", "cross_checks", "oracle_disagrees"}


@pytest.fixture(scope="module")
def samples(data_folder):
    folder = data_folder / "samples"
    files = json.loads((folder / "expected.json").read_text(encoding="utf-8"))["files"]
    assert set(files) == {path.name for path in folder.iterdir()} - {"expected.json", "SOURCES.md"}
    return [(name, (folder / name).read_bytes(), facts) for name, facts in files.items()]


@pytest.fixture(scope="module")
def replays(samples):
    found = {name: read_contents(data).replay for name, data, facts in samples if "time_ms" in facts}
    assert found
    return found


def facts_of(contents):
    layout, position, replay = contents.layout, contents.position, contents.replay
    grid = (layout or position).grid
    facts = {
        "format": contents.format,
        "width": grid.width,
        "height": grid.height,
        "has_layout": bool(layout),
    }
    if layout:
        rows = [row.replace(".", "0") for row in layout.rows]
        facts |= vars(measure(layout)) | {"mines": len(layout.mines), "layout": rows}
    if position:
        facts |= {"mines": position.mine_count, "open_squares": len(position.numbers)}
        facts |= {"flags": len(position.flags)}
    if replay:
        facts |= {key: getattr(replay, key) for key in ("time_ms", "won", "outcome", "player")}
        facts |= vars(replay.clicks) | {
            "square_size": replay.track.square_size,
            "marks": replay.track.questions,
        }
    return facts


def test_every_sample_gives_every_expected_fact(samples):
    for name, data, facts in samples:
        expected = {k: v for k, v in facts.items() if k not in _DESCRIBING and not k.startswith("from_")}
        found = facts_of(read_contents(data, name))
        assert {key: found.get(key) for key in expected} == expected, name


@pytest.mark.parametrize(
    "other", [None, "a.txt", "a.avf", "a.evf", "a.mbf", "a.mine", "a.mvf", "a.rawvf", "a.rmv"]
)
def test_a_missing_or_wrong_extension_changes_nothing(samples, other):
    for name, data, _ in samples:
        assert read_contents(data, other) == read_contents(data, name), name


def test_the_moves_alone_end_the_game_at_the_same_time(replays):
    for name, replay in replays.items():
        game = pickle.loads(pickle.dumps(replay)).final_state
        assert (game.status, game.clock_ms, replay.warning) == (replay.status, replay.time_ms, ""), name


@pytest.mark.parametrize("target", ["rawvf", "evf"])
def test_a_converted_replay_reads_back_the_same(replays, target):
    for name, replay in replays.items():
        copy = read_contents(write_contents(replay, target)).replay
        if target == "evf" and any(move.kind == "question" for move in replay.moves):
            assert (copy.layout, copy.time_ms, copy.status) == (replay.layout, replay.time_ms, replay.status)
        elif replay.has_questions and replay.track.skipping_questions:
            # With question marks on throughout, each flag that came off takes a click more.
            assert replace(copy.final_state, clicks=0) == replace(replay.final_state, clicks=0), name
            assert copy.clicks.right == replay.clicks.right + len(replay.track.skipping_questions), name
        else:
            assert copy == replay, name


def test_ms_toollib_plays_every_replay_converted_to_evf(replays):
    for name, replay in replays.items():
        video = ms_toollib.EvfVideo(raw_data=list(write_contents(replay, "evf")))
        video.parse()
        video.analyse()
        rows = ["".join("*" if cell < 0 else "." for cell in row) for row in video.board]
        assert (rows, video.rtime_ms, video.is_completed) == (
            replay.layout.rows,
            replay.time_ms,
            replay.won,
        ), name


def test_a_binary_sample_that_is_cut_off_is_refused_or_loses_nothing(samples):
    for name, data, facts in samples:
        if facts["format"] in ("rawvf", "mine", "mbf-hex"):
            continue
        whole = read_contents(data, name)
        for size in (*range(40), *range(40, len(data), len(data) // 40 | 1)):
            try:
                outcome = read_contents(data[:size], name) == whole
            except UnreadableFileError as error:
                outcome = facts["format"].upper() in str(error) and "byte" in str(error)
            assert outcome, (name, size)


def test_every_sample_opens_in_the_page(samples):
    for name, data, facts in samples:
        opened, maker = start_opening(data, name)
        if "time_ms" in facts:
            film = maker.work(lambda: False)
            assert film.review.words, name
            assert film.frames[-1].clock_ms <= facts["time_ms"], name
        else:
            assert opened.path.startswith("/analysis#" if name.endswith(".mine") else "/board/"), name
