from minewise.core.layout import Layout
from minewise.core.moves import Move, MoveKind
from minewise.formats.replay import start_game
from minewise.reviewing.frames import FrameBuilder
from minewise.text.wording import to_text

WALL = ["*.*", "...", "..."]
"""From the bottom row, a 1-2-1 faces the top."""
RING = ["...", ".*.", "..."]


def study(rows, clicks):
    moves = [Move(MoveKind(kind), (x, y), clock_ms) for kind, x, y, clock_ms in clicks]
    builder = FrameBuilder(start_game(Layout.from_rows(rows)), moves)
    while (built := builder.work(lambda: True)) is None:
        pass
    return built


def test_a_wait_gets_the_theme_that_was_on_the_board():
    timing = study(WALL, [("open", 0, 2, 0), ("open", 0, 2, 200), ("open", 0, 2, 400), ("open", 1, 0, 4000)])
    assert [
        (wait.index, wait.clock_ms, wait.duration_ms, wait.theme) for wait in timing.review.hesitations
    ] == [(3, 0, 4000, "1-2-1")]
    assert (timing.bbbv, timing.progress, timing.wasted) == (2, [0, 4000], [1, 2])
    assert timing.advice.path == "/train#rated/1-2-1"
    assert "about 3.8 s" in to_text(timing.advice.reason)


def test_a_fatal_mistake_outweighs_any_wait():
    advice = study(WALL, [("open", 0, 2, 0), ("open", 0, 0, 9000)]).advice
    assert "the mine was hit" in to_text(advice.reason)


def test_a_hard_wrong_flag_is_not_called_the_easiest_thing_on_the_board():
    """Only the counter shows that flag to be wrong."""
    rows = [".***..", "......", "....*.", "*....*", "*....."]
    clicks = [("open", 2, 2, 0), ("flag", 5, 1, 100), ("open", 4, 1, 4000)]
    assert [wait.theme for wait in study(rows, clicks).review.hesitations] == ["all-safe"]


def test_a_better_guess_is_not_said_to_have_saved_the_game():
    advice = study([".*....", "*.....", "......", ".....*"], [("open", 0, 0, 0), ("open", 1, 0, 100)]).advice
    assert to_text(advice.reason).endswith("another guess had a better chance.")


def test_opens_beside_a_number_that_has_its_flags_are_one_missed_chord():
    opens = [("open", x, y, 400 + 200 * at) for at, (x, y) in enumerate([(0, 0), (2, 0), (0, 1), (2, 1)])]
    timing = study(RING, [("open", 1, 0, 0), ("flag", 1, 1, 200), *opens])
    assert to_text(timing.advice.title) == "Opening around a number"
    assert "saved three clicks" in to_text(timing.advice.reason)
    assert study(RING, [("open", 1, 0, 0), *opens]).advice is None


def test_a_wrong_flag_is_not_answered_with_the_rule_that_trusted_it():
    moves = [("open", 0, 3, 0), ("flag", 1, 0, 100), ("chord", 0, 1, 200)]
    advice = study(["*.*..", ".....", ".....", "....."], moves).advice
    assert (to_text(advice.title), advice.path) == ("Being sure of a flag", "/train#rated/all-mines")
