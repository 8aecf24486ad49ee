import csv
from dataclasses import replace
from datetime import UTC

import pytest

from minewise.play.history.table import write_csv
from minewise.store.outcomes import OutcomeRow
from tests.support.past import begin, clear

WON = OutcomeRow(
    "a1", "classic/expert", "Expert", "Expert", 0, "won", None, 9, 5, 7, False, False, None, None
)


def read_row(text):
    [row] = csv.DictReader(text.splitlines(keepends=True))
    return row


def test_an_id_that_looks_like_a_formula_stays_text(client):
    clear(begin(client, game_id="-2-3"))
    assert read_row(client.get("history.csv").text)["id"] == "'-2-3"


@pytest.mark.parametrize(
    "cell",
    ["=1+1", "+A1", "-A1", "@SUM(A1)", "\t=1", "\r=1", " =1\n", "007", "12e5", "1-2", "MAR1", "5pm", "True"],
)
def test_no_text_cell_is_read_as_anything_else(cell):
    game = replace(WON, game_id=cell, category=cell, title=cell, cause=cell)
    row = read_row(write_csv([game], UTC).decode("utf-8-sig"))
    assert {row[name] for name in ("id", "category", "game", "cause")} == {f"'{cell}"}


@pytest.mark.parametrize("cell", ["0123456789abcdef0123456789abcdef", "9\N{MULTIPLICATION SIGN}9/70", "a-1"])
def test_other_text_is_left_as_it_is(cell):
    row = read_row(write_csv([replace(WON, game_id=cell, title=cell)], UTC).decode("utf-8-sig"))
    assert (row["id"], row["game"], row["cause"]) == (cell, cell, "")
