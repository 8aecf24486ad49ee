import pytest
from playwright.sync_api import expect

from tests.browser.training.test_train import count_stock
from tests.support.trainee import Trainee


@pytest.mark.parametrize("outage", ["network", "server"])
def test_the_rating_catches_up_in_the_middle_of_a_puzzle_once_the_outage_ends(desktop, server, outage):
    page, trainee = desktop.page, Trainee(desktop).visit("#rated")
    trainee.read()
    desktop.until(lambda: count_stock(desktop) > 4)
    if outage == "network":
        page.context.set_offline(True)
    else:
        desktop.intercept("**/api/**", lambda route: route.abort())
    for _ in range(2):
        trainee.solve()
        trainee.press("Next puzzle")
    expect(page.locator(".detail")).to_contain_text("Offline")
    expect(page.locator(".score b")).to_have_text("1200?")

    page.context.set_offline(False)
    page.unroute("**/api/**")
    desktop.until(lambda: server.api("GET", "training")["puzzles"] == 2)
    rating = server.api("GET", "training")["rating"]
    expect(page.locator(".score b")).to_have_text(f"{rating}?")
    expect(page.locator(".score .change")).to_have_text(f"+{rating - 1200}")
    expect(page.locator(".detail")).to_be_empty()
