"""Real screenshots of other games, against their transcriptions."""

import json

import pytest

from benchmarks.picture_reader import generate_marks

CLASSIC_COUNTERS = ("jsminesweeper", "minesweepe-rs", "windows-xp")


@pytest.fixture(scope="module")
def marks(data_folder):
    return {mark.file: mark for mark in generate_marks(data_folder / "screenshots")}


def test_nine_in_ten_are_read_exactly(marks):
    missed = [name for name, mark in marks.items() if not mark.is_exact]
    assert len(marks) >= 33
    assert len(missed) <= len(marks) // 10, missed


def test_no_square_is_misread_without_a_doubt(marks):
    assert {name: mark.silent for name, mark in marks.items() if mark.silent} == {}


def test_nothing_is_called_certain_that_is_not(marks):
    assert {name: mark.false for name, mark in marks.items() if mark.false} == {}


def test_classic_counters_are_read_and_no_other_is_misread(marks, data_folder):
    for line in (data_folder / "screenshots" / "expected.jsonl").read_text().splitlines():
        expected = json.loads(line)
        allowed = [expected["counter"]] + [None] * (not expected["file"].startswith(CLASSIC_COUNTERS))
        assert marks[expected["file"]].counter in allowed, expected["file"]
