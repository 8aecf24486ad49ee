from string import Formatter

import pytest
from pydantic import TypeAdapter

from minewise import Position
from minewise.coach.hints import Hint, find_hint
from minewise.core.grid import Grid
from minewise.text.messages import Message, place, say
from minewise.text.wording import all_templates, to_text


@pytest.mark.parametrize(
    ("squares", "dealt", "turned"),
    [
        ([(3, 0)], "Row 1, column 4 is", "Row 4, column 5 is"),
        ([(0, 0), (1, 0), (2, 0)], "Row 1, columns 1 to 3 are", "Rows 1 to 3, column 5 are"),
        ([(0, 0), (0, 1), (0, 3)], "Rows 1, 2 and 4, column 1 are", "Row 1, columns 2, 4 and 5 are"),
        (
            [(0, 0), (1, 1), (2, 2)],
            "Row 1, column 1; row 2, column 2; and row 3, column 3 are",
            "Row 1, column 5; row 2, column 4; and row 3, column 3 are",
        ),
    ],
)
def test_squares_are_named_by_the_line_and_as_the_board_lies(squares, dealt, turned):
    message = say("are.safe", squares=place(Grid(9, 5), squares))
    assert (to_text(message), to_text(message, turned=True)) == (f"{dealt} safe", f"{turned} safe")


@pytest.mark.parametrize("amount", [0, 1, 2, 30])
def test_every_template_can_be_filled(amount):
    for key, template in all_templates().items():
        names = [name for _, name, _, _ in Formatter().parse(template) if name]
        assert not set(to_text(Message(key, dict.fromkeys(names, amount)))) & set("{}|#")


def test_a_template_for_the_page_stands_in_for_one_that_exists():
    keys = {key.partition(".")[2] for key in all_templates() if key.startswith(("brief.", "pointed."))}
    assert keys
    assert keys <= all_templates().keys()


def test_json_keeps_its_plain_text_and_adds_the_words_for_both_ways_up():
    hint = TypeAdapter(Hint).dump_python(find_hint(Position.parse("3x2x1\n1H1\n11H")), mode="json")
    assert hint["headline"] == "Row 2, column 3 is safe."
    assert hint["reason"] == (
        "row 1, column 2 had to be a mine, and so the 1 at row 1, column 3 already touched its mine"
    )
    assert hint["text"] == " ".join([hint["headline"], *(step["text"] for step in hint["steps"])])
    assert hint["words"] == {
        "dealt": [["Row 2, column 3", "safe"], [" is safe.", None]],
        "turned": [["Row 3, column 1", "safe"], [" is safe.", None]],
        "spoken": None,
        "pointed": ["This square", {"mark": "safe", "squares": [[2, 1]], "label": ""}, " is safe."],
    }
