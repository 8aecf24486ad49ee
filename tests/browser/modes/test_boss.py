"""Boss fights, on a page clock that moves only when the test says so."""

import pytest
from playwright.sync_api import expect

from tests.support.careers import unlock
from tests.support.network import Network


@pytest.fixture
def begin(desktop, database):
    def begin_fight(boss):
        unlock(database, boss=boss)
        desktop.page.clock.install(time=0)
        desktop.page.clock.pause_at(1000)
        desktop.visit(f"/boss/{boss}")
        return desktop.begin(tuple(desktop.saved()["start"]))

    return begin_fight


def run_to(player, clock_ms):
    """Let the game clock run, stopping for the server's answers as often as the page needs them."""
    while (game := player.saved())["status"] == "playing" and game["clock_ms"] < clock_ms:
        battle = game["scene"]["battle"]
        effects = [effect[key] for effect in battle["effects"] for key in ("from_ms", "until_ms")]
        due = min(
            time for time in [battle["plan_ms"], battle["deadline_ms"], *effects] if time > game["clock_ms"]
        )
        player.page.clock.fast_forward(due - game["clock_ms"])
    return game


def next_effect(player):
    game = run_to(player, player.saved()["scene"]["battle"]["plan_ms"])
    return game["scene"]["battle"]["effects"][0]


def test_a_boss_is_beaten_across_boards_and_a_reload(desktop, begin):
    layout = begin(1)
    page = desktop.page
    while desktop.squares("0"):
        desktop.click(desktop.covered_safe(layout)[0])
    assert desktop.rows() == ["H" * 9] * 9
    expect(page.locator("#live")).to_contain_text(
        "Here is the next. Start on the square with the target. Row 5, column 5."
    )
    percent = int(desktop.saved()["scene"]["battle"]["health"] / 1200 * 100 + 0.5)
    desktop.press("i")
    expect(page.locator("#live")).to_contain_text(f"The boss has {percent}% health.")
    countdown = page.locator("#clock").text_content()
    page.reload()
    expect(page.get_by_role("meter")).to_have_attribute("aria-valuenow", str(percent))
    assert desktop.ready().page.locator("#clock").text_content() == countdown
    while (game := desktop.saved())["status"] == "playing":
        desktop.click(desktop.covered_safe(desktop.layout())[0] if desktop.squares("0") else game["start"])
    expect(page.get_by_role("dialog", name="Murk is beaten")).to_be_visible()
    page.clock.run_for(1000)
    desktop.button("Next boss").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Rime")


def test_the_countdown_loses_the_fight_with_no_input_and_a_pause_holds_it(desktop, begin):
    begin(1)
    desktop.button("Pause").click()
    desktop.page.clock.fast_forward(500_000)
    desktop.button("Resume").click()
    expect(desktop.page.locator("#clock")).to_have_text("115")
    assert run_to(desktop, 115_000)["clock_ms"] == 115_000
    expect(desktop.page.get_by_role("dialog", name="Time is up")).to_be_visible()


def test_fog_is_announced_and_hides_numbers_from_eye_and_ear(desktop, begin):
    begin(1)
    page = desktop.page
    fog = next_effect(desktop)
    page.clock.fast_forward(2000)
    expect(page.locator("#aside")).to_contain_text("Fog is coming")
    expect(page.locator("[data-note~=target]")).to_have_count(len(fog["squares"]))
    page.clock.fast_forward(2500)
    fogged = page.locator("[data-note~=fog]").first
    expect(fogged).to_be_empty()
    assert fogged.get_attribute("data-number") is None
    assert fogged.get_attribute("aria-label") == "hidden by fog"
    run_to(desktop, fog["until_ms"])
    expect(fogged).to_have_count(0)


def test_a_frozen_square_cannot_be_opened(desktop, begin):
    layout = begin(2)
    ice = next_effect(desktop)
    run_to(desktop, ice["from_ms"])
    mine = next(tuple(square) for square in ice["squares"] if tuple(square) in layout.mines)
    desktop.click(mine)
    assert desktop.saved()["rows"] == desktop.rows()
    desktop.shows(mine, "covered")


def test_without_the_server_the_countdown_waits_and_so_does_the_player(desktop, begin):
    begin(1)
    page = desktop.page
    desktop.intercept("**/moves", lambda route: route.abort())
    for _ in range(3):
        page.clock.fast_forward(100_000)
    expect(page.get_by_text("The countdown is held.")).to_be_visible()
    expect(page.get_by_role("grid")).to_have_count(0)
    page.unroute("**/moves")
    desktop.until(lambda: page.clock.run_for(100) or page.get_by_role("grid").count())
    game = desktop.saved()
    assert (game["status"], game["clock_ms"]) == ("playing", 7000)


def test_a_mine_costs_its_time_before_the_server_answers(desktop, begin):
    mine = min(begin(1).mines)
    desktop.intercept("**/moves", lambda route: route.abort())
    desktop.click(mine)
    expect(desktop.page.locator("#clock")).to_have_text("107")


def test_running_out_of_time_on_a_slow_network_ends_in_the_result(desktop, begin):
    begin(1)
    game = desktop.saved()
    while (battle := game["scene"]["battle"])["horizon_ms"] < battle["deadline_ms"]:
        game = run_to(desktop, game["clock_ms"] + 1)
    network = Network(desktop).hold()
    desktop.page.clock.run_for(battle["deadline_ms"] - game["clock_ms"] + 400)
    expect(desktop.page.get_by_role("heading", name="Waiting for the server")).to_be_visible()
    network.recover()
    expect(desktop.page.get_by_role("dialog", name="Time is up")).to_be_visible()
    expect(desktop.page.get_by_role("grid")).to_be_visible()


def test_a_boss_winds_up_and_strikes(desktop, begin):
    begin(1)
    panel = desktop.page.locator("#panel")
    fog = next_effect(desktop)
    desktop.page.clock.fast_forward(2000)
    expect(panel).to_have_attribute("data-mood", "charging")
    desktop.page.clock.fast_forward(2500)
    expect(panel).to_have_attribute("data-mood", "attacking")
    run_to(desktop, fog["until_ms"])
    expect(panel).to_have_attribute("data-mood", "")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_damage_travels_from_the_square_to_the_health_bar(desktop, begin, motion):
    page = desktop.page
    page.emulate_media(reduced_motion=motion)
    square = desktop.covered_safe(begin(1))[0]
    page.evaluate(
        """window.flights = [];
        new MutationObserver(() => {
            const [flight] = document.querySelector(".spark")?.getAnimations() ?? [];
            if (flight) flights.push(flight.effect.getKeyframes().map((frame) => frame.translate));
        }).observe(document.body, {childList: true})"""
    )
    expect(page.locator(".spark")).to_have_count(0)
    page.evaluate("flights = []")
    desktop.click(square)
    desktop.saved()
    flights = page.evaluate("flights")
    assert bool(flights) == (motion != "reduce")
    for flight in flights:
        start, (x, y) = ([float(part.removesuffix("px")) for part in end.split()] for end in flight)
        bar = page.get_by_role("meter").bounding_box()
        assert start == pytest.approx(desktop.point(square), abs=1)
        assert 0 <= x - bar["x"] <= bar["width"]
        assert 0 <= y - bar["y"] <= bar["height"]


@pytest.mark.parametrize("is_begun", [False, True])
def test_opening_a_fight_shows_no_seconds_won_or_lost(desktop, begin, is_begun):
    begin(1) if is_begun else desktop.visit("/boss/1")
    desktop.page.add_init_script(
        """window.floated = [];
        new MutationObserver(() => floated.push(...[...document.querySelectorAll(".float")].map(
            (figure) => figure.textContent))).observe(document, {subtree: true, childList: true})"""
    )
    desktop.page.reload()
    desktop.ready().until(lambda: desktop.page.locator("#clock").text_content() != "0")
    assert desktop.page.evaluate("floated") == []
