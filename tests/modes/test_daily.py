from collections import Counter
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from hashlib import sha256
from itertools import pairwise

import pytest

from minewise.core.game import Status
from minewise.dealer.grade import Grade
from minewise.modes.base.mode import GameCounts, UnavailableError
from minewise.modes.daily.board import grade_on, layout_on, size_on
from minewise.modes.daily.career import DailyCareer
from minewise.modes.daily.rules import Daily
from minewise.text.wording import to_text

MONDAY = date(2027, 1, 4)
DAY = timedelta(days=1)


def noon(day):
    return datetime(day.year, day.month, day.day, 12, tzinfo=UTC)


def attempt(career, day, began_on, status=Status.WON, now=None, ended_on=None, quick=False):
    mode = Daily(day, quick=quick)
    game = mode.begin(career, now or noon(began_on))
    game = replace(game, board=replace(game.board, first_open=game.board.rules.start))
    career, game = mode.note(career, game, began_on)
    return mode.note(career, replace(game, board=replace(game.board, status=status)), ended_on or began_on)


def test_a_year_of_boards_never_changes():
    assert layout_on(MONDAY).rows == [
        ".....*...",
        ".....*..*",
        "..*....*.",
        ".*.......",
        ".........",
        "*........",
        "..*..*...",
        "**.......",
        "...*.....",
    ]
    year = "\n".join("/".join(layout_on(date(2027, 1, 1) + day * DAY).rows) for day in range(365))
    assert (
        sha256(year.encode()).hexdigest()
        == "2825f554ee2e2d14205defff35ae0bd649b8fbcac247f41596d30acb933c0f33"
    )


def test_size_and_density_rise_through_the_week():
    sizes = [size_on(MONDAY + day * DAY) for day in range(7)]
    for smaller, larger in pairwise((size.width * size.height, size.mines) for size in sizes):
        assert smaller[0] < larger[0]
        assert smaller[1] / smaller[0] < larger[1] / larger[0]


def test_a_date_opens_when_it_begins_in_the_first_time_zone():
    first_midnight = datetime(2027, 1, 3, 10, tzinfo=UTC)
    assert Daily(MONDAY).begin(DailyCareer(), first_midnight).board.rules.start == (4, 4)
    with pytest.raises(UnavailableError, match="has not begun anywhere on Earth"):
        Daily(MONDAY).begin(DailyCareer(), first_midnight - timedelta(seconds=1))


def test_a_game_counts_once_for_the_day_it_began():
    career, _ = attempt(DailyCareer(), MONDAY, MONDAY, ended_on=MONDAY + DAY)
    career, _ = attempt(career, MONDAY, MONDAY)
    assert (list(career.days), career.days[MONDAY].attempts) == ([MONDAY], 2)
    assert to_text(career.days[MONDAY].share).endswith("on attempt 1.\nStreak: 1 day.")
    assert [career.current_streak(MONDAY + days * DAY) for days in (-1, 0, 1, 2)] == [1, 1, 1, 0]


def test_a_hint_before_the_first_open_is_kept_but_begins_no_attempt():
    game = Daily(MONDAY).begin(DailyCareer(), noon(MONDAY))
    hinted = replace(game, board=replace(game.board, assisted=True))
    career, game = Daily(MONDAY).note(DailyCareer(), hinted, None)
    assert (career.days[MONDAY].attempts, career.days[MONDAY].assisted, game.extra.begun) == (0, True, False)


def test_a_past_day_is_cleared_but_mends_no_streak():
    career = DailyCareer()
    for days in (0, 1, 3):
        career, _ = attempt(career, MONDAY + days * DAY, MONDAY + days * DAY)
    career, _ = attempt(career, MONDAY + 2 * DAY, MONDAY + 3 * DAY)
    assert career.days[MONDAY + 2 * DAY].cleared
    assert (career.current_streak(MONDAY + 3 * DAY), career.best_streak) == (1, 2)


def test_a_wrong_calendar_mends_no_streak():
    career, _ = attempt(DailyCareer(), MONDAY, MONDAY, now=noon(MONDAY + 2 * DAY))
    assert career.best_streak == 0


def test_a_later_attempt_keeps_the_streak_but_sets_no_record():
    career, _ = attempt(DailyCareer(), MONDAY, MONDAY, Status.LOST)
    assert career.current_streak(MONDAY) == 0
    career, game = attempt(career, MONDAY, MONDAY)
    assert to_text(Daily(MONDAY).story(game, career).text).startswith("Streak: 1 day.")
    assert to_text(Daily(MONDAY).why_unranked(game)) == "Only a first attempt sets a record."


def single_numbers_clear(layout):
    """An oracle that shares nothing with the solver."""
    grid, mines = layout.grid, set(layout.mines)
    squares = {(x, y) for x in range(grid.width) for y in range(grid.height)}
    around = {(x, y): {(x + a, y + b) for a in (-1, 0, 1) for b in (-1, 0, 1)} & squares for x, y in squares}
    opened, flags, known = {grid.middle}, set(), 0
    while known < (known := len(opened | flags)):
        for square in list(opened):
            covered, needed = around[square] - opened - flags, len(around[square] & mines - flags)
            if not needed:
                opened |= covered
            elif needed == len(covered):
                flags |= covered
    return opened == squares - mines


def test_four_years_of_quick_boards_suit_a_learner_and_never_change():
    days = [date(2027, 1, 1) + day * DAY for day in range(1461)]
    layouts = [layout_on(day, quick=True) for day in days]
    for layout in layouts:
        grid, safe = layout.grid, layout.safe_bits
        assert (grid.width, grid.height, len(layout.mines)) == (8, 8, 10)
        assert single_numbers_clear(layout)
        assert (safe & ~layout.flood(grid.bit(grid.middle), safe)).bit_count() >= 20
    boards = ["/".join(layout.rows) for layout in layouts]
    assert len(set(boards)) == len(days)
    assert (
        sha256("\n".join(boards).encode()).hexdigest()
        == "97b42851cd2d4100ad738feb9b4b8e8cfe585f68579898c7019ce28a82d3da31"
    )


def test_a_board_is_easy_just_when_single_numbers_clear_it():
    days = [MONDAY + day * DAY for day in range(56)]
    assert [grade_on(day) is Grade.EASY for day in days] == [
        single_numbers_clear(layout_on(day)) for day in days
    ]
    assert Counter(map(grade_on, days)) == {Grade.EASY: 12, Grade.MEDIUM: 32, Grade.HARD: 12}
    assert {grade_on(day, quick=True) for day in days} == {Grade.EASY}


def play_days(marks):
    """A day a mark, from Monday: `q` clears the quick board, `f` the full one, and `.` neither."""
    career, story = DailyCareer(), None
    for index, mark in enumerate(marks):
        if mark != ".":
            day, quick = MONDAY + index * DAY, mark == "q"
            career, game = attempt(career, day, day, quick=quick)
            story = Daily(day, quick=quick).story(game, career)
    return career, story


@pytest.mark.parametrize(
    ("marks", "streak", "best"),
    [
        ("qfq", 3, 3),
        ("qqqqqq.q", 1, 6),
        ("qqqfffq.q", 8, 8),
        ("qqqqqqq..", 7, 7),
        ("qqqqqqq...", 0, 7),
        ("qqqqqqq..q", 1, 7),
        ("qqqqqqqqqqqqqq..q", 1, 14),
        ("qqqqqqq.qqqqqq.q", 1, 13),
        ("qqqqqqq.qqqqqqq.q", 15, 15),
    ],
)
def test_either_board_keeps_the_streak_and_seven_days_in_a_row_forgive_one(marks, streak, best):
    career, _ = play_days(marks)
    assert (career.current_streak(MONDAY + (len(marks) - 1) * DAY), career.best_streak) == (streak, best)


@pytest.mark.parametrize(
    ("marks", "words"),
    [
        ("qf", "Streak: 2 days. Win again tomorrow to make it 3."),
        ("qqqqqqq", "Streak: 7 days. It can now survive a missed day."),
        ("qqqqqqq.f", "Streak: 8 days. Yesterday is forgiven."),
    ],
)
def test_a_result_gives_the_streak(marks, words):
    assert to_text(play_days(marks)[1].text).startswith(words)


def test_a_streak_is_the_same_whichever_days_arrive_first():
    one, other = play_days("q.q.q.q.q")[0], play_days(".f.f.f")[0]
    merged = Daily.merge_careers(one, other, noon(MONDAY))
    assert (
        merged
        == Daily.merge_careers(other, one, noon(MONDAY))
        == Daily.merge_careers(merged, one, noon(MONDAY))
    )
    assert merged.current_streak(MONDAY + 8 * DAY) == 8


def test_a_days_two_boards_have_their_own_attempts_and_count_once():
    career, _ = attempt(play_days("q")[0], MONDAY, MONDAY)
    career = Daily.recount(career, {f"daily/quick/{MONDAY}": GameCounts(3, 1, 1)})
    assert (career.quick_days[MONDAY].attempts, career.days[MONDAY].attempts, career.best_streak) == (3, 1, 1)
    assert to_text(career.quick_days[MONDAY].share).startswith(
        f"Minewise Quick Daily {MONDAY} (8\u00d78, 10 mines, easy)"
    )
