import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.looks import violations

MINE, SAFE = (3, 4), (3, 5)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_guides_boards_can_be_solved_and_refuse_a_wrong_answer(new_player, scheme):
    player = new_player(PHONE, color_scheme=scheme)
    page = player.page
    page.goto(f"{player.server.url}/guide")

    def tap(lesson, *squares):
        board = page.locator(f"[data-exercise={lesson}]")
        board.evaluate("(lesson) => lesson.scrollIntoView({block: 'center'})")
        for x, y in squares:
            board.locator(f'[data-x="{x}"][data-y="{y}"]').tap()
        return board.locator("output").text_content()

    assert tap("full", (3, 2), (4, 2)) == "Solved!"
    assert tap("satisfied", (4, 0)) == "Row 1, column 5 could be a mine."
    assert tap("satisfied", (3, 0), (3, 1), (3, 2)).startswith("Solved!")
    assert tap("satisfied", (4, 1)) == "Row 2, column 5 is a mine."
    assert tap("satisfied", (4, 0), (4, 2)) == "Solved!"
    assert tap("one-two-one", (1, 0)) == "Row 1, column 2 is a mine."
    tap("one-two-one", (0, 0), (2, 0), (4, 0))
    page.locator("[data-exercise=one-two-one]").get_by_role("button", name="Flag mode").tap()
    assert tap("one-two-one", (1, 0), (3, 0)) == "Solved!"
    expect(page.locator("[data-exercise=below-zero] .left")).to_have_text("-1")
    assert tap("below-zero", (1, 1)).endswith("that flag is right.")
    assert tap("below-zero", (2, 1)) == "Solved!"
    assert tap("at-zero", (3, 0), (4, 0), (3, 1), (4, 1)) == "Solved!"
    assert tap("guess", (1, 1)) == "Row 2, column 2 has a 33% risk. Another is safer."
    assert tap("guess", (4, 2)) == "Row 3, column 5 has the least risk, at 18%."
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 390
