import re

import pytest
from playwright.sync_api import expect

from minewise import solve
from minewise.core.position_rows import parse_position
from minewise.training.course import LESSONS
from tests.play.training.test_results import send
from tests.support.blunders import lose_by_a_wrong_flag
from tests.support.boards import Board
from tests.support.browser import DESKTOP
from tests.support.hands import Hands
from tests.support.trainee import Trainee


def count_stock(player):
    return player.page.evaluate(
        """Object.keys(localStorage).filter((key) => key.includes(":stock:"))
            .flatMap((key) => JSON.parse(localStorage[key])).length"""
    )


def test_the_course_begins_on_a_phone_and_remembers_where_it_is(phone, server):
    trainee = Trainee(phone, touch=True)
    phone.page.goto(server.url)
    phone.page.get_by_role("link", name="Train").tap()
    expect(phone.page.get_by_role("link", name="Course")).to_contain_text("Lesson 1 of")
    phone.page.get_by_role("link", name="Find the mine").tap()
    trainee.press("Skip to puzzles")
    trainee.solve()
    trainee.press("Next puzzle")
    trainee.miss()
    expect(phone.page.locator(".pips")).to_contain_text("0 of 3")
    trainee.press("Skip")
    for onward in ("Next puzzle", "Next puzzle", "Finish"):
        trainee.solve()
        trainee.press(onward)
    trainee.is_told("Lesson passed")
    phone.until(lambda: server.api("GET", "training")["lessons"] == ["numbers"])

    phone.page.evaluate("localStorage.clear()")
    trainee.visit("#course").page.reload()
    expect(phone.page.locator(".drill h1")).to_have_text("All mines")
    assert phone.cell((0, 0)).bounding_box()["width"] >= 40


def test_a_lost_game_leads_to_its_lesson_and_its_mistake_and_shows_in_the_statistics(player, server):
    mine = min(solve(parse_position(player.rows(), 10)).mines)
    player.click(mine)
    player.page.get_by_text("Learn how to avoid it").click()
    trainee = Trainee(player)
    expect(player.page.locator(".drill h1")).to_have_text("All mines")
    trainee.pass_lesson()
    trainee.press("Try my mistake")
    assert trainee.read()[0] == "Flag the mine."
    expect(player.page.locator(".words p")).to_contain_text("This lost you a game")
    trainee.solve()
    trainee.press("Finish")
    expect(player.page.locator(".words p")).to_have_text("The next comes back in 1 day.")
    player.page.goto(f"{server.url}/statistics")
    expect(player.page.locator("#costs tbody td")).to_have_text(["All mines", "1", "0"])


def test_a_wrong_flag_leads_to_being_sure_of_a_flag(desktop, server):
    with server.client() as client:
        game = lose_by_a_wrong_flag(client)
    Trainee(desktop).visit(f"#lesson-for/{game.id}")
    expect(desktop.page.locator(".drill h1")).to_have_text("All mines")
    expect(desktop.page.get_by_text("How to be sure of a flag")).to_be_visible()


def test_the_page_and_the_server_agree_on_the_next_lesson_and_the_count(desktop, server):
    course = desktop.page.get_by_role("link", name="Course")
    for names, count, line in [
        (["1-1"], 1, "Lesson 1 of"),
        (set(LESSONS) - {"rules", "chord"}, 23, "Lesson 5 of"),
        (["chord"], 24, "Complete"),
    ]:
        with server.client() as client:
            standing = send(client, *({"kind": "lesson", "lesson": name} for name in names))
        Trainee(desktop).visit().page.reload()
        expect(desktop.page.locator("#passed")).to_have_text(f"{count} of 24 passed")
        expect(course).to_contain_text(line)
        lesson = standing["agenda"]["next_lesson"]
        expect(desktop.page.locator("#lessons .next")).to_contain_text([lesson["title"]] if lesson else [])


def test_a_game_with_no_lesson_or_no_server_leads_to_the_next_lesson(desktop):
    trainee = Trainee(desktop).visit("#lesson-for/unknown")
    trainee.is_told("No mistake was found in that game")
    desktop.intercept("**/api/**", lambda route: route.abort())
    desktop.page.reload()
    trainee.is_told("Your game cannot be checked offline")
    trainee.press("Next lesson")
    expect(desktop.page.locator(".drill h1")).to_have_text("How to play")


def test_with_no_server_a_miss_is_judged_and_explained_and_rated_later(desktop, server):
    trainee = Trainee(desktop).visit("#rated/hole")
    trainee.read()
    desktop.until(lambda: count_stock(desktop) > 2)
    desktop.intercept("**/api/**", lambda route: route.abort())
    desktop.page.reload()
    square = trainee.miss()
    trainee.is_told("Not quite")
    assert desktop.rows()[square[1]][square[0]] in "XW"
    trainee.press("Show why")
    expect(desktop.page.locator("[data-note*=number]").first).to_be_visible()
    expect(desktop.page.locator(".words .pointing")).not_to_contain_text("column")
    expect(desktop.page.locator("#live")).to_have_text(re.compile(r"^(?!.*This \d).*column"))
    assert server.api("GET", "training")["puzzles"] == 0

    desktop.page.unroute("**/api/**")
    trainee.visit()
    expect(desktop.link("Practise your weakest idea: Holes")).to_be_visible()
    assert server.api("GET", "training")["puzzles"] == 1
    expect(desktop.page.get_by_role("img", name="over 1 puzzle")).to_have_css("fill", "none")


def test_the_keys_play_and_read_out_and_a_number_chords(desktop):
    trainee = Trainee(desktop).visit("#course/numbers")
    trainee.is_told("The idea")
    desktop.press("Enter", "Enter")
    desktop.walk(trainee.read()[2][0])
    desktop.press("n")
    expect(desktop.page.locator("#live")).to_contain_text("above left", ignore_case=True)
    desktop.press("f")
    trainee.is_told("Solved")
    trainee.press("Next puzzle")
    desktop.walk(trainee.read()[2][0])
    desktop.press("Enter")
    trainee.is_told("Solved")

    trainee.visit("#rated/all-safe").read()
    for number in desktop.squares("12345678"):
        desktop.click(number)
    trainee.is_told("Solved")


@pytest.mark.parametrize(("ending", "headline"), [("time", "A new best!"), ("misses", "3 misses")])
def test_a_sprint_ends_with_its_time_or_its_misses(desktop, server, ending, headline):
    desktop.page.clock.install()
    trainee = Trainee(desktop).visit("#sprint")
    trainee.press("Start")
    if ending == "time":
        trainee.solve()
        trainee.read()
        desktop.page.clock.fast_forward(180_000)
    else:
        for _ in range(3):
            trainee.miss()
            desktop.page.clock.run_for(1000)
    trainee.is_told(headline)
    desktop.until(lambda: server.api("GET", "training")["best_sprint"] == (ending == "time"))


@pytest.mark.parametrize("gesture", ["click", "right", "ctrl", "tap", "hold", "f", "Enter"])
def test_any_way_of_flagging_the_mine_is_a_right_answer(new_player, gesture):
    player = new_player(DESKTOP | {"has_touch": True})
    trainee = Trainee(player).visit("#rated/all-mines")
    task, _, mines, _ = trainee.read()
    assert task.startswith("Flag")
    expect(player.page.locator(".words p")).to_contain_text("Flag mode is on")
    for mine in mines:
        Hands(player).make(gesture, Board(player), mine)
    trainee.is_told("Solved")
