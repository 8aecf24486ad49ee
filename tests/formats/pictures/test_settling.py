"""The rules of the game put in doubt whatever may have been misread."""

from dataclasses import replace

from minewise.core.sides import Side
from minewise.formats.pictures.settling import confirm, settle
from minewise.formats.sighting import Sighting
from minewise.solver.certainties import find_certainties
from tests.formats.pictures.drawing import play


def sight(*rows, counter=None):
    return Sighting(rows, frozenset(), frozenset(), frozenset(), counter, (0, 0, 1, 1))


def test_a_reading_that_fits_is_left_alone():
    seen = sight("HHHHH", "11211", counter=2)
    assert settle(seen, [{(2, 1): "3"}]) == seen


def test_any_one_misread_number_that_breaks_a_rule_is_doubted():
    layout, rows = play(5)
    broken = 0
    for x, y in sorted(sight(*rows).showing("12345")):
        wrong = list(rows)
        wrong[y] = f"{rows[y][:x]}{int(rows[y][x]) + 1}{rows[y][x + 1 :]}"
        settled = settle(sight(*wrong), [])
        if settled != sight(*wrong):
            broken += 1
            assert (x, y) in settled.unsure
            assert not find_certainties(settled.to_position()).safe & layout.mines
    assert broken > 30


def test_a_wall_that_the_numbers_do_not_fit_is_doubted():
    settled = settle(sight("HHHHH", "HHHHH", "HHHHH", "HHHHH", "HH7HH"), [])
    assert settled.cut == settled.unsure_sides == {Side.BOTTOM}


def test_look_alikes_take_the_name_that_fits_and_stay_in_doubt():
    twos = {(1, 1): "2", (3, 1): "2"}
    settled = settle(sight("HHHHH", "17171"), [dict.fromkeys(twos, "8"), twos])
    assert (settled.rows, settled.unsure) == (("HHHHH", "12121"), set(twos))


def test_a_doubt_ends_only_if_no_rival_fits():
    seen = replace(sight("HHHHH", "11211"), unsure=frozenset({(2, 1)}))
    assert confirm(seen, {(2, 1): "37"}).unsure == set()
    assert confirm(seen, {(2, 1): "3H"}) == seen


def test_a_count_that_cannot_be_is_dropped():
    assert settle(sight("HHHHH", "11211", counter=3), []) == sight("HHHHH", "11211")
