from playwright.sync_api import expect

from minewise import measure
from tests.support.network import Network


def test_a_range_is_chosen_played_twice_and_remembered(phone):
    page = phone.page
    page.goto(f"{phone.server.url}/practice")
    page.get_by_role("radio", name="Intermediate").tap()
    expect(page.locator("#usual")).to_have_text("Nine in ten boards of this size have 46 to 82.")
    page.get_by_role("radio", name="Usual").tap()
    expect(page.get_by_label("Highest 3BV")).to_have_value("82")
    page.get_by_label("Highest 3BV").fill("12")
    phone.button("Play").tap()
    expect(page.locator("#bbbv-fault")).to_contain_text("Highest 3BV must be a whole number from 46")
    page.get_by_label("Lowest 3BV").fill("10")
    page.keyboard.press("Enter")

    layout = phone.ready().begin((0, 0))
    rows = phone.rows()
    page.reload()
    assert phone.ready().rows() == rows
    phone.clear(layout)
    expect(page.get_by_role("dialog", name="Board cleared")).to_contain_text("sets no record")
    phone.button("New game").tap()
    phone.shows((0, 0), "covered")
    second = phone.begin((15, 15))
    assert second != layout
    assert {measure(layout).bbbv, measure(second).bbbv} <= {10, 11, 12}

    page.goto(f"{phone.server.url}/practice")
    expect(page.get_by_role("radio", name="Intermediate")).to_be_checked()
    expect(page.get_by_label("Lowest 3BV")).to_have_value("10")
    expect(phone.link("Practice Intermediate, 3BV 10\N{EN DASH}12")).to_be_visible()
    page.get_by_role("radio", name="Beginner").tap()
    expect(page.get_by_role("radio", name="Low")).to_be_checked()


def test_with_no_server_it_says_so_and_starts_once_that_is_back(desktop):
    desktop.visit("/practice/expert/100-110")
    network = Network(desktop).go_down()
    desktop.click((3, 3))
    expect(desktop.page.get_by_text("Only the server can make a practice board.")).to_be_visible()
    network.recover()
    desktop.shows((3, 3), "open")
    assert 100 <= measure(desktop.layout()).bbbv <= 110
