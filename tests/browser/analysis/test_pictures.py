"""A screenshot of a game becomes an answer on that picture. The pictures are of Minewise's own board."""

import io
import re
from random import Random

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.bringing import CLIPBOARD, choose, copy_picture, drop, open_analyse, paste_picture
from tests.support.browser import PHONE
from tests.support.groups import Racer, make_group, make_race
from tests.support.installed import Device
from tests.support.looks import violations
from tests.support.seeding import seed_game
from tests.support.server import Server

YES = "Yes, there is a safe move"
COPIED_PICTURE = """async () => {
    const [item] = await navigator.clipboard.read();
    return [...new Uint8Array(await (await item.getType("image/png")).arrayBuffer())];
}"""
POST_TO_SHARE_TARGET = """async () => {
    const {action, method, enctype, params} = (await (await fetch("/manifest.json")).json()).share_target;
    const form = Object.assign(document.createElement("form"), {action, method, enctype, id: "system"});
    form.append(Object.assign(document.createElement("input"), {type: "file", name: params.files[0].name}));
    document.body.append(form);
}"""


@pytest.fixture
def game(player):
    """A screenshot of the known Beginner game, and the rows that it shows."""
    return player.page.screenshot(), player.rows()


def with_sighting(player, **fields):
    """Lays these over what the reader sees, so that a test has doubts however good the reader becomes."""

    def amend(route):
        response = route.fetch(post_data=route.request.post_data_buffer)
        opened = response.json()
        opened["sighting"] |= {"unsure": [], "cut": [], "unsure_sides": [], "counter": None} | fields
        route.fulfill(response=response, json=opened)

    player.intercept("**/api/v1/files*", amend)


def record_positions(player):
    sent = []
    player.page.on(
        "request", lambda asked: asked.url.endswith("/v1/analysis") and sent.append(asked.post_data_json)
    )
    return sent


def follow_proof(player):
    """Step to the end of the proof, and give the square that it calls safe."""
    page = player.page
    expect(page.locator("#verdict")).to_have_text(YES)
    while player.button("Next").is_visible():
        player.button("Next").press("Enter")
    expect(page.locator(".advice .pointing").first).to_contain_text(re.compile(r"(is|are) safe\.$"))
    answer = page.locator("[data-note~=answer][data-note~=mark-safe]")
    square = tuple(int(answer.get_attribute(f"data-{axis}")) for axis in "xy")
    expect(player.cell(square)).to_be_in_viewport(ratio=1)
    return square


def keeps_nothing(page):
    stored = page.evaluate("JSON.stringify([{...sessionStorage}, {...localStorage}, history.state])")
    return "data:image" not in stored and page.evaluate("indexedDB.databases()") == []


def test_a_screenshot_pasted_on_the_start_screen_gives_a_move_that_is_safe(new_player, game, layout):
    picture, rows = game
    player = new_player(permissions=CLIPBOARD)
    page = player.page
    page.goto(player.server.url, wait_until="networkidle")
    paste_picture(player, picture)
    assert follow_proof(player) not in layout.mines
    assert player.rows() == rows
    expect(page.locator(".backing canvas")).to_be_visible()
    assert keeps_nothing(page)
    assert violations(page) == []

    player.button("Copy picture").click()
    expect(player.button("Copied")).to_be_visible()
    assert Image.open(io.BytesIO(bytes(page.evaluate(COPIED_PICTURE)))).width >= 900

    page.reload()
    expect(page.locator("#reading")).to_contain_text("The picture is not kept")
    expect(page.locator("#verdict")).to_have_text(YES)
    expect(page.locator(".backing canvas")).to_have_count(0)


@pytest.mark.parametrize("kind", ["JPEG", "WEBP"])
def test_a_phone_chooses_a_screenshot_on_the_start_screen(phone, game, layout, kind):
    Image.open(io.BytesIO(game[0])).convert("RGB").save(saved := io.BytesIO(), kind, quality=90)
    phone.page.goto(phone.server.url, wait_until="networkidle")
    choose(phone, "shot", saved.getvalue(), "Screenshot")
    assert follow_proof(phone) not in layout.mines
    expect(phone.page.locator(".backing canvas")).to_be_visible()


def test_an_expert_board_is_large_enough_on_a_phone_and_follows_its_proof(new_player, database):
    mines = Random(1).sample([(x, y) for x in range(30) for y in range(16) if x < 25 or y < 11], 99)
    rows = ["".join(".*"[(x, y) in mines] for x in range(30)) for y in range(16)]
    _, layout = seed_game(database, rows, opened=(29, 15))
    picture = new_player().visit("/classic/expert").page.screenshot()
    phone = new_player(PHONE | {"viewport": {"width": 390, "height": 664}})
    page = open_analyse(phone)
    with_sighting(phone)
    choose(phone, "expert.png", picture, "Choose a screenshot")
    square = follow_proof(phone)
    assert square not in layout.mines
    assert phone.cell(square).bounding_box()["width"] >= 28
    expect(page.locator("#verdict")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    phone.button("Zoom").tap()
    for corner in ((0, 0), (29, 15)):
        expect(phone.cell(corner)).to_be_in_viewport(ratio=1)


def test_no_answer_rests_on_a_doubt_until_one_tap_settles_it(phone, game):
    picture, rows = game
    page, sent = open_analyse(phone), record_positions(phone)
    misread = [*rows[:4], rows[4][:2] + "7" + rows[4][3:], *rows[5:]]
    with_sighting(
        phone, rows=misread, unsure=[[0, 0], [2, 4]], cut=["left"], unsure_sides=["left"], counter=10
    )
    choose(phone, "shot.png", picture, "Choose a screenshot")
    checker = page.locator("#checker")
    expect(page.locator("#verdict")).to_have_text(YES)
    phone.button("Check 3").tap()
    expect(checker).to_contain_text("Is this blank?")
    expect(page.locator("#doubts")).to_contain_text("2 circled squares and 1 edge are in doubt")
    expect(phone.cell((2, 4))).to_have_accessible_name(re.compile("^7, .*in doubt$"))
    first = phone.until(lambda: sent)[0]
    hidden = [(x, y) for y, row in enumerate(first["rows"]) for x, symbol in enumerate(row) if symbol == "?"]
    assert (hidden, first["cut"], first["counted"]) == ([(0, 0), (2, 4)], ["left"], False)
    assert violations(page) == []

    checker.get_by_role("button", name="Blank").tap()
    expect(checker).to_contain_text("Is this a 7?")
    checker.get_by_role("button", name="1", exact=True).tap()
    expect(checker).to_contain_text("Its left edge is not clear")
    page.get_by_role("button", name="Left edge: in doubt").tap()
    expect(checker).to_be_hidden()
    expect(page.get_by_role("spinbutton", name="Mines left")).to_have_value("10")
    last = phone.until(lambda: sent[-1]["counted"] and sent[-1])
    assert (last["rows"], last["cut"], last["mines"]) == (rows, [], 10)

    phone.button("Undo").tap()
    expect(checker).to_contain_text("Its left edge is not clear")
    phone.until(lambda: sent[-1]["cut"] == ["left"])


def test_the_doubts_come_first_if_nothing_is_safe_without_them(phone, game):
    picture, rows = game
    page = open_analyse(phone)
    numbers = [[x, y] for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol != "H"]
    with_sighting(phone, unsure=numbers, cut=["top"])
    choose(phone, "shot.png", picture, "Choose a screenshot")
    expect(page.locator("#verdict")).to_have_text("No safe move yet")
    expect(page.locator(".advice")).to_be_hidden()
    phone.button(f"Confirm all {len(numbers)} as read").tap()
    expect(page.locator("#verdict")).to_have_text(YES)


def test_keys_settle_doubts_correct_any_square_and_give_the_count(desktop, game):
    picture, rows = game
    page, sent = open_analyse(desktop), record_positions(desktop)
    with_sighting(desktop, unsure=[[0, 0], [2, 4]], cut=["top"], unsure_sides=["top"])
    choose(desktop, "shot.png", picture, "Choose a screenshot")
    expect(page.locator("#verdict")).to_have_text(YES)
    desktop.button("Check 3").press("Enter")
    expect(page.locator("#checker").get_by_role("button", name="Blank")).to_be_focused()
    desktop.press("Enter", "1")
    expect(desktop.button("It ends there")).to_be_focused()
    desktop.press("Enter")
    expect(page.locator("#verdict")).to_be_focused()
    expect(page.locator("#counter")).to_contain_text("How many mines are left?")

    desktop.cell((2, 4)).focus()
    desktop.press("ArrowRight", "Enter")
    expect(page.locator("#asked")).to_contain_text("Read as covered")
    desktop.press("f")
    expect(desktop.cell((3, 4))).to_be_focused()
    page.get_by_role("spinbutton", name="Mines left").fill("9")
    desktop.press("Enter")
    expect(page.locator("#counter")).to_contain_text("With 1 flag, that is 10 in all.")
    last = desktop.until(lambda: sent[-1]["counted"] and sent[-1])
    assert (last["rows"][4], last["mines"]) == (rows[4][:3] + "F" + rows[4][4:], 10)


def test_a_picture_with_no_board_gets_the_servers_message_and_spoils_nothing(desktop, game, tmp_path):
    page = open_analyse(desktop)
    choose(desktop, "shot.png", game[0], "Choose a screenshot")
    expect(page.locator("#verdict")).to_have_text(YES)
    Image.linear_gradient("L").save(tmp_path / "sky.png")
    with desktop.server.client() as client:
        message = client.post("files", content=(tmp_path / "sky.png").read_bytes()).json()["message"]
    drop(desktop, tmp_path / "sky.png")
    expect(page.get_by_role("dialog")).to_contain_text(f"sky.png: {message}")
    desktop.press("Escape")
    assert desktop.rows() == game[1]


def test_a_slow_first_picture_gives_way_to_the_second_and_back_retraces_them(new_player, player, game):
    player.click((3, 4), button="right")
    player.shows((3, 4), "flag")
    flagged, flagged_rows = player.page.screenshot(), player.rows()
    asker, held = new_player(permissions=CLIPBOARD), []
    page = open_analyse(asker)
    asker.intercept("**/api/v1/files*", lambda route: held.append(route), times=1)
    paste_picture(asker, game[0])
    expect(page.get_by_role("dialog")).to_contain_text("Reading…")
    with page.expect_event("requestfailed"):
        paste_picture(asker, flagged)
    expect(page.locator("#verdict")).to_have_text(YES)
    assert asker.rows() == flagged_rows

    paste_picture(asker, game[0])
    asker.shows((3, 4), "covered")
    expect(asker.button("Copy link")).to_be_enabled()
    expect(page.locator(".backing canvas")).to_have_count(1)
    page.go_back()
    asker.shows((3, 4), "flag")
    expect(page.locator(".backing canvas")).to_have_count(0)
    page.go_back()
    copy_picture(asker, game[0])
    asker.button("Paste").click()
    asker.shows((3, 4), "covered")


def test_with_no_connection_a_picture_is_refused_and_an_edit_can_be_tried_again(desktop, game):
    page = open_analyse(desktop)
    page.context.set_offline(True)
    choose(desktop, "shot.png", game[0], "Choose a screenshot")
    expect(page.get_by_role("dialog")).to_contain_text("The server cannot be reached.")
    desktop.press("Escape")
    page.context.set_offline(False)
    with_sighting(desktop)
    choose(desktop, "shot.png", game[0], "Choose a screenshot")
    expect(page.locator("#verdict")).to_have_text(YES)
    page.context.set_offline(True)
    page.get_by_role("button", name="Top edge").click()
    expect(page.locator("#verdict")).to_have_text("No answer")
    expect(page.locator("[data-note~=found-safe][role=gridcell]")).to_have_count(0)
    for name in ("Copy link", "Copy picture"):
        expect(desktop.button(name)).to_be_disabled()
    page.context.set_offline(False)
    desktop.button("Try again").click()
    expect(page.locator("#verdict")).to_have_text(YES)


class TestHosted:
    @pytest.fixture
    def server(self, club):
        return club

    def test_a_racers_screenshot_gets_no_answer(self, desktop, new_device):
        owner, page = new_device(), desktop.page
        race = make_race(owner, make_group(owner)[0], size="intermediate")
        racer = Racer(owner, race)
        racer.open(*racer.squares[:10])
        desktop.become(owner)
        picture = desktop.visit(f"/{race}/play").page.screenshot()
        open_analyse(desktop)
        choose(desktop, "race.png", picture, "Choose a screenshot")
        expect(page.locator("#summary")).to_contain_text("a race that is still open")
        expect(page.locator("[role=gridcell][data-note*=found]")).to_have_count(0)


def share(player, picture):
    """Post a picture as Android does, by the manifest's terms."""
    player.page.evaluate(POST_TO_SHARE_TARGET)
    player.page.set_input_files(
        "#system input", {"name": "s.png", "mimeType": "image/png", "buffer": picture}
    )
    player.page.evaluate("document.querySelector('#system').submit()")


def test_a_picture_shared_to_the_app_is_handed_over_once(browser, tmp_path, game):
    with Server(tmp_path / "games.db") as server:
        device = Device(browser, server, tmp_path / "profile")
        try:
            page = device.get_ready().page
            with page.expect_request("**/share/*") as handing:
                share(device, game[0])
            expect(page.locator("#verdict")).to_have_text(YES)
            assert device.rows() == game[1]
            assert page.evaluate("async (url) => (await fetch(url)).status", handing.value.url) == 404
            assert keeps_nothing(page)
        finally:
            device.close()


def test_a_shared_picture_that_no_worker_takes_is_asked_for(desktop, game):
    open_analyse(desktop)
    share(desktop, game[0])
    expect(desktop.page.get_by_role("dialog")).to_contain_text("did not arrive")
