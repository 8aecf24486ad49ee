from playwright.sync_api import expect

from tests.support.boards import Board
from tests.support.hands import Hands
from tests.support.trainee import Trainee


def test_a_finger_learns_the_rules_unharmed_and_goes_on_to_an_easy_board(phone, server):
    trainee = Trainee(phone, touch=True).visit("#course/rules")
    trainee.is_told("Two mines are hiding here")
    phone.tap((2, 3))
    expect(phone.page.locator(".words p")).to_contain_text("no harm done")
    phone.tap((1, 1))
    phone.tap((1, 2))
    phone.tap((1, 2))
    expect(phone.page.locator("[data-note~=counted]")).to_have_count(8)
    trainee.press("Which one?")
    phone.tap((2, 3))
    expect(phone.page.locator(".words p")).to_contain_text("that would open the mine")
    phone.shows((2, 3), "covered")
    Hands(phone).make("hold", Board(phone), (2, 3))
    phone.tap((3, 3))
    trainee.is_told("This 2 touches two mines")
    expect(phone.page.locator("[data-note~=pointed]")).to_have_count(0)
    phone.tap((4, 4))
    trainee.press("Do it for me")
    for x in (4, 2, 3):
        phone.tap((x, 4))
    trainee.is_told("Board cleared!")
    expect(phone.page.locator(".actions :is(a, button)")).to_have_count(1)
    phone.link("Play a real board").tap()
    phone.page.wait_for_url("**/no-guess/beginner?grade=easy")
    phone.until(lambda: server.api("GET", "training")["lessons"] == ["rules"])
    phone.until(lambda: not server.api("GET", "settings")["offer_lesson"])


def test_the_keys_that_a_player_chose_are_named_and_walk_through_a_lesson(desktop, server):
    server.api("PATCH", "settings", {"keys": {"flag": ["g"]}, "auto_flag": True})
    trainee, speech = Trainee(desktop).visit("#course/chord"), desktop.page.locator("#live")
    expect(speech).to_contain_text("Press Enter on this number.")
    desktop.press("Enter")
    expect(speech).to_contain_text("Go to the mine with the arrow keys, and press G.")
    desktop.press("ArrowDown", "g")
    expect(speech).to_contain_text("Try this one. Press G to flag this square.")
    desktop.press("g", "Enter")
    trainee.is_told("Board cleared!")
    expect(desktop.button("Next lesson")).to_be_focused()


def test_a_course_kept_by_an_earlier_release_does_not_hide_the_first_lesson(desktop):
    trainee = Trainee(desktop).visit()
    expect(desktop.link("Find the mine")).to_be_visible()
    desktop.page.evaluate(
        """() => {
            const key = Object.keys(localStorage).find((key) => key.endsWith("training:course"));
            const course = JSON.parse(localStorage[key]);
            course.lessons = course.lessons.filter((lesson) => !lesson.walkthrough);
            localStorage[key] = JSON.stringify(course);
        }"""
    )
    trainee.visit("?again#course/rules").is_told("Two mines are hiding here")
