"""A whole class, with names of every length, fits the pages that list it."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.groups import answer, join, make_group, make_race

IS_WHOLE = "(element) => element.scrollWidth <= element.clientWidth"
SHARES_IN_VIEW = """(rows) => rows.map((row) => {
    const {top, height} = row.getBoundingClientRect();
    return (row.parentElement.getBoundingClientRect().bottom - top) / height;
})"""


@pytest.fixture
def server(club):
    return club


def test_a_class_can_be_read_on_the_big_screen_and_in_the_list_of_members(new_player, new_device, club):
    owner, teacher = new_device(), new_player()
    path, group = make_group(owner)
    race = make_race(owner, path)
    for number in range(12):
        answer(join(pupil := new_device(), group["invite"], f"Alexandra {number}"))
        answer(pupil.put(f"{race}/entry"))
    answer(owner.post(f"{race}/end"))
    teacher.become(owner)
    teacher.page.goto(f"{club.url}/{race}/screen")
    names = teacher.page.locator("#lanes .name")
    expect(names).to_have_count(12)
    assert all(name.evaluate(IS_WHOLE) for name in names.all())

    teacher.page.goto(f"{club.url}/{path}")
    teacher.button("Members").click()
    shares = teacher.page.locator("#members li").evaluate_all(SHARES_IN_VIEW)
    assert any(0.3 < share < 0.7 for share in shares)


def test_a_refusal_shows_the_whole_of_the_name_that_clashes(new_player, new_device, club):
    _, group = make_group(new_device())
    answer(join(new_device(), group["invite"], "W" * 40))
    pupil = new_player(PHONE)
    pupil.page.goto(f"{club.url}/invite#{group['invite']}")
    pupil.page.get_by_label("Your name").fill("w" * 40)
    pupil.button("Join").click()
    assert pupil.page.get_by_text("could pass for").evaluate(IS_WHOLE)
