import pytest
from playwright.sync_api import expect

from tests.support.api import BEGINNER_SETUP
from tests.support.seeding import seed_game
from tests.support.server import Server

MINE, NUMBER, SAFE = (3, 4), (2, 4), (3, 5)
MOVES = "**/moves"


def clock(player):
    return int(player.page.locator("#clock").text_content())


def hold_requests(player):
    """Returns a function that lets the held moves go, and later ones too."""
    held = []
    player.intercept(MOVES, lambda route: route.continue_() if held[:1] == [None] else held.append(route))

    def release():
        player.until(lambda: held)
        held.insert(0, None)
        for route in held[1:]:
            route.continue_()

    return release


def test_a_reload_keeps_the_marks_and_the_thinking_time(player):
    player.page.clock.install()
    player.page.reload()
    player.ready().click(MINE, button="right")
    player.click(SAFE, button="right", click_count=2)
    before = player.rows()
    player.page.clock.run_for(42_000)
    player.page.reload()
    assert player.ready().rows() == before
    assert 42 < clock(player) < 60
    player.click((1, 5))
    assert player.saved()["clock_ms"] >= 42_000


def test_a_crashed_tab_refunds_no_thinking_time(player, new_player):
    player.page.clock.install()
    player.page.reload()
    player.ready().saved()
    player.page.clock.run_for(42_000)
    with player.page.expect_event("crash"), pytest.raises(Exception, match=r"crash|ABORTED"):
        player.page.goto("chrome://crash")
    player.page.close()
    assert clock(new_player(beside=player).visit("/classic/beginner")) >= 42


def test_a_pause_stops_the_clock_and_outlasts_a_reload(player):
    player.page.clock.install()
    player.page.reload()
    player.ready().button("Pause").click()
    paused_at = player.saved()["clock_ms"]
    player.page.clock.run_for(60_000)
    player.page.reload()
    player.button("Resume").click()
    assert player.saved()["clock_ms"] == paused_at


def test_hiding_the_page_pauses(player):
    # A headless browser never hides a page by itself.
    player.page.evaluate(
        """Object.defineProperty(document, "hidden", {value: true});
        document.dispatchEvent(new Event("visibilitychange"))"""
    )
    expect(player.button("Resume")).to_be_visible()
    assert player.saved()["paused"]


def test_the_clock_shows_no_more_than_999_and_keeps_the_true_time(desktop, database):
    seed_game(database, clock_ms=1_234_000)
    desktop.visit("/classic/beginner").click(SAFE)
    assert clock(desktop) == 999
    assert desktop.saved()["clock_ms"] >= 1_234_000


def test_each_size_waits_on_the_start_screen(player):
    player.click(MINE, button="right")
    before = player.rows()
    player.visit("/classic/expert").begin()
    player.page.get_by_role("link", name="Start screen").click()
    expect(player.page.get_by_role("link", name="Continue Expert")).to_be_visible()
    player.page.get_by_role("link", name="Continue Beginner").click()
    assert player.ready().rows() == before
    expect(player.page.get_by_role("grid")).to_be_visible()


def test_a_game_plays_on_while_the_server_is_dead_and_catches_up(desktop, tmp_path):
    server = desktop.server = Server(tmp_path / "games.db")
    try:
        layout = desktop.visit("/classic/beginner").begin()
        server.kill()
        desktop.clear(layout)
        expect(desktop.page.get_by_text("Not saved yet")).to_be_visible()
        dialog = desktop.page.get_by_role("dialog", name="Board cleared")
        expect(dialog).to_be_visible()
        server.start()
        expect(dialog).to_contain_text("Personal best!")
        expect(desktop.page.get_by_text("Not saved yet")).to_be_hidden()
        assert desktop.saved()["rows"] == desktop.rows()
    finally:
        server.stop()


def test_unsent_moves_outlive_their_tab(player, new_player):
    player.saved()
    player.intercept(MOVES, lambda route: route.abort(), whole_window=True)
    player.click(MINE, button="right")
    player.click(NUMBER)
    before = player.rows()
    player.page.close()
    player.page.context.unroute(MOVES)
    assert new_player(beside=player).visit("/classic/beginner").rows() == before


def test_lost_answers_apply_no_move_twice(player, layout):
    requests = []

    def lose_every_other_answer(route):
        requests.append(route.fetch())
        if len(requests) % 2:
            route.abort()
        else:
            route.fulfill(response=requests[-1])

    player.intercept(MOVES, lose_every_other_answer)
    for mine in layout.mines:
        player.click(mine, button="right")
    game = player.saved()
    assert (game["clicks"], game["rows"]) == (11, player.rows())


def test_input_during_the_deal_is_kept_in_order_and_off_the_clock(desktop):
    desktop.page.clock.install()
    desktop.visit("/no-guess/expert").saved()
    release = hold_requests(desktop)
    desktop.click((4, 4))
    expect(desktop.cell((4, 4))).to_contain_class("pressed")
    desktop.click((29, 15), button="right", click_count=2)
    desktop.click((4, 5), button="right")
    desktop.page.clock.run_for(10_000)
    assert clock(desktop) == 1
    release()
    desktop.shows((4, 5), "open")
    game = desktop.saved()
    assert (game["clicks"], game["clock_ms"], game["rows"]) == (4, 0, desktop.rows())


def test_moves_are_drawn_before_the_server_answers(player):
    player.saved()
    release = hold_requests(player)
    player.click(MINE, button="right")
    player.click(NUMBER)
    predicted = player.rows()
    assert predicted[5][1:4] == "111"
    release()
    assert player.saved()["rows"] == predicted


def test_a_game_can_be_won_when_no_layout_is_given(desktop):
    def withhold_layout(route):
        answer = route.fetch()
        route.fulfill(response=answer, json=answer.json() | {"layout": None})

    def open_and_wait(square):
        desktop.click(square)
        desktop.shows(square, "open")

    desktop.intercept(MOVES, withhold_layout)
    desktop.clear(desktop.visit("/no-guess/beginner").begin(), open_and_wait)
    expect(desktop.page.get_by_role("dialog", name="Board cleared")).to_be_visible()


def test_play_goes_on_when_browser_storage_is_refused(desktop, layout):
    desktop.page.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('Refused'); }})"
    )
    desktop.visit("/classic/beginner").clear(layout)
    expect(desktop.page.get_by_role("dialog", name="Board cleared")).to_contain_text("Personal best!")


def test_a_second_tab_takes_over_and_the_first_can_take_it_back(player, new_player):
    second = new_player(beside=player).visit("/classic/beginner")
    expect(player.page.get_by_text("Another tab has taken this game over.")).to_be_visible()
    second.click(MINE, button="right")
    second.saved()
    player.button("Take it back").click()
    player.shows(MINE, "flag")
    expect(second.button("Take it back")).to_be_visible()


def test_another_browser_takes_over_too(player, new_player):
    new_player().visit("/classic/beginner").saved()
    player.click(MINE, button="right")
    expect(player.button("Take it back")).to_be_visible()


def test_a_move_refused_for_good_reloads_the_saved_game(player):
    before = player.saved()["rows"]
    player.intercept(
        MOVES, lambda route: route.continue_(post_data=route.request.post_data_json | {"first": 99}), times=1
    )
    player.click(MINE, button="right")
    expect(player.page.locator("#notice")).to_contain_text("as it was last saved")
    player.shows(MINE, "covered")
    assert player.ready().rows() == before
    player.page.once("dialog", lambda question: question.accept())
    player.button("Discard").click()
    player.click(SAFE)
    assert player.saved()["rows"][5][3] == "1"


def test_a_tab_that_lost_its_game_cannot_restart_it(player, new_player):
    player.click(MINE, button="right")
    before = player.saved()["rows"]
    new_player(beside=player).visit("/classic/beginner")
    expect(player.button("Take it back")).to_be_focused()
    player.press("F2", "Space")
    expect(player.page.get_by_role("grid")).to_be_visible()
    assert player.ready().saved()["rows"] == before


def test_a_pause_from_an_earlier_game_does_not_come_back(player):
    player.press("Escape", "F2")
    player.click((0, 0), button="right")
    player.page.reload()
    expect(player.ready().page.get_by_role("grid")).to_be_visible()


def test_a_reload_keeps_the_place_on_a_large_board(desktop):
    desktop.visit("/classic/70x70x900").begin((35, 35))
    desktop.press("+", "PageUp", "Home")
    before = desktop.cell((0, 0)).bounding_box()
    desktop.page.reload()
    desktop.until(lambda: desktop.ready().cell((0, 0)).bounding_box() == before)


def test_an_outbox_of_the_first_format_is_sent(desktop, server):
    desktop.page.goto(server.url)
    parcel = """{"format":1,"id":"old","tab":"t","first":0,"has_layout":false,"queued":1,
        "claim":{"setup":{"mode":"classic","width":9,"height":9,"mines":10},"retry_of":null},
        "moves":[{"kind":"flag","x":8,"y":7,"clock_ms":0}]}"""
    install = desktop.page.evaluate("JSON.parse(document.querySelector('#boot').textContent).install")
    desktop.page.evaluate(
        "([key, text]) => { localStorage[key] = text }", [f"minewise:{install}:local:outbox:old", parcel]
    )
    desktop.visit("/classic/beginner").shows((8, 7), "flag")


def test_what_release_0_2_0_left_unsent_with_no_network_arrives(desktop, server):
    desktop.page.goto(server.url)
    setup = '{"mode":"classic","width":5,"height":5,"mines":1,"first_open":"safe"}'
    unsent = {
        "outbox:old": f"""{{"format":1,"id":"old","tab":"t","first":0,"has_layout":false,"queued":1,
            "claim":{{"setup":{setup},"retry_of":null}},"setup":{setup},"began_on":"2026-12-30",
            "deal":{{"layouts":[[".....",".....",".....",".....","....*"]]}},"held_up":true,
            "claimed_at":1798617600000,"moved_at":1798617602000,
            "moves":[{{"kind":"open","x":3,"y":3,"clock_ms":0}},{{"kind":"open","x":0,"y":0,"clock_ms":900}}]}}""",
        "training:unsent:a": '{"at":1798617600000,"result":{"kind":"sprint","score":12,"id":"a"}}',
    }
    install = desktop.page.evaluate("JSON.parse(document.querySelector('#boot').textContent).install")
    for key, text in unsent.items():
        desktop.page.evaluate(
            "([key, text]) => { localStorage[key] = text }", [f"minewise:{install}:local:{key}", text]
        )
    desktop.visit("/classic/beginner").saved()
    game = server.api("GET", "games/old")
    assert (game["status"], game["clock_ms"]) == ("won", 900)
    desktop.page.goto(f"{server.url}/train")
    desktop.until(lambda: server.api("GET", "training")["best_sprint"] == 12)


def test_a_game_displaced_from_another_device_can_be_taken_back(player, server):
    rows = player.rows()
    player.saved()
    server.api("PUT", "games/elsewhere", {"tab": "other", "setup": BEGINNER_SETUP})
    player.click(MINE, button="right")
    player.button("Take it back").click()
    assert player.ready().rows() == rows
    assert "abandoned" not in player.page.request.get(f"{server.url}/api/v1/history.csv").text()


def test_an_unsent_restart_is_forgotten_and_a_refusal_on_another_screen_is_told(player, new_player, server):
    rows = player.rows()
    player.saved()
    player.page.context.set_offline(True)
    player.click(MINE, button="right")
    player.button("New game").click()
    server.api("POST", "games/resume", {"tab": "other", "setup": BEGINNER_SETUP})
    player.page.close()
    player.page.context.set_offline(False)
    later = new_player(beside=player)
    with later.page.expect_response("**/offline/store"):
        later.page.goto(server.url)
    assert later.visit("/classic/beginner").rows() == rows
    expect(later.page.get_by_role("region", name="Not saved")).to_contain_text("taken over")
