"""The review's rings, odds, controls and ways out, and how the coach's screens wait and fail."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.coach.test_coach import MINE, SAFE, marked
from tests.coach.listener import hear
from tests.support.api import Tab, move
from tests.support.bringing import paint_blank
from tests.support.browser import PHONE
from tests.support.seeding import BEGINNER, seed_game

EXPERT = [row + ("..*" * 7 if y in (0, 8) else "." * 21) for y, row in enumerate(BEGINNER)] + ["*." * 15] * 7
UNSURE = (0, 8)
TOO_OFTEN = {"error": "too_often", "message": "That was too often. Try again in a minute."}


def open_review(player, database, rows=BEGINNER):
    game_id, _ = seed_game(database, rows)
    made = [("flag", UNSURE), ("open", SAFE), ("open", MINE)]
    moves = [{"kind": kind, "x": x, "y": y, "clock_ms": 900} for kind, (x, y) in made]
    player.server.api("POST", f"games/{game_id}/moves", {"tab": "seed", "first": 1, "moves": moves})
    player.page.goto(f"{player.server.url}/review/{game_id}")
    return player.page


def stall(player, pattern):
    """Holds such requests unanswered. Returns them, and those that the page has given up."""
    held, aborted = [], []
    player.intercept(pattern, lambda route: held.append(route))
    player.page.on("requestfailed", lambda request: aborted.append(request))
    return held, aborted


def test_odds_show_on_flags_and_leave_the_rings_in_view(desktop, database):
    page = open_review(desktop, database)
    desktop.button("Odds").click()
    expect(desktop.cell(UNSURE)).to_have_text(re.compile(r"^\d\d?$"))
    desktop.shows(UNSURE, "flag")
    desktop.click((3, 3))
    desktop.press("ArrowDown")
    expect(desktop.cell(MINE)).to_be_focused()
    expect(desktop.cell(MINE)).to_have_css("background-image", re.compile("svg"))
    expect(desktop.cell(MINE)).to_have_css("box-shadow", re.compile("0px 0px 0px 2px, .* 0px 0px 0px 4px$"))
    page.get_by_label("Timeline").fill("0")
    expect(desktop.cell(UNSURE)).to_have_attribute("data-note", re.compile("odds .* played"))
    expect(desktop.cell(UNSURE)).to_have_css("box-shadow", re.compile("0px 0px 0px 2px inset"))


def test_play_on_a_loss_starts_from_the_first_move(desktop, database):
    page = open_review(desktop, database)
    expect(page.locator("#mines-left")).to_contain_text("Move 3 of 4")
    page.get_by_label("Speed").select_option("0.25")
    desktop.button("Play").click()
    expect(page.locator("#mines-left")).to_contain_text(re.compile("Move [01] of 4"))


def test_each_try_again_starts_at_its_move_and_back_returns_to_it(desktop, database):
    page = open_review(desktop, database)
    desktop.button("Step back").click()
    desktop.button("Odds").click()
    rows = desktop.rows()
    for _ in range(2):
        desktop.button("Try again from here").click()
        assert desktop.ready().rows() == rows
        desktop.click(SAFE)
        desktop.shows(SAFE, "open")
        page.go_back()
        expect(page.locator("#mines-left")).to_contain_text("Move 2 of 4")
    page.go_forward()
    desktop.ready().shows(SAFE, "open")
    page.go_back()
    desktop.button("Analyse").click()
    expect(page.locator("#summary")).to_contain_text("safe square")
    page.go_back()
    desktop.until(lambda: SAFE in marked(desktop, "found-safe"))
    assert desktop.rows() == rows


@pytest.mark.parametrize(("width", "height"), [(320, 568), (844, 390)])
def test_a_phone_has_the_buttons_in_view_and_odds_that_can_be_read(new_player, database, width, height):
    phone = new_player(PHONE | {"viewport": {"width": width, "height": height}})
    page = open_review(phone, database, EXPERT)
    for name in ("Step back", "Play", "Step forward", "Odds", "Try again from here", "Analyse"):
        expect(phone.button(name)).to_be_in_viewport(ratio=1)
    phone.button("Odds").tap()
    size = (
        phone.cell(UNSURE)
        .and_(page.locator("[data-note~=odds]"))
        .evaluate("(e) => getComputedStyle(e).fontSize")
    )
    assert float(size.removesuffix("px")) >= 12
    assert page.evaluate("document.documentElement.scrollWidth") == width


@pytest.mark.parametrize("rows", [BEGINNER, EXPERT], ids=["beginner", "expert"])
def test_a_phone_shows_the_reason_for_a_loss_with_its_square(new_player, database, rows):
    phone = new_player(PHONE | {"viewport": {"width": 390, "height": 664}})
    page = open_review(phone, database, rows)
    expect(page.locator("[data-note~=played]")).to_be_in_viewport(ratio=0.9)
    reason, controls = (page.locator(part).bounding_box() for part in (".advice", ".controls"))
    assert 0 < reason["y"] < reason["y"] + reason["height"] <= controls["y"]


def test_a_slow_review_can_be_cancelled_and_a_refused_one_says_why(desktop, database):
    held, aborted = stall(desktop, "**/api/v1/games/*/review")
    page = open_review(desktop, database)
    desktop.button("Cancel").click()
    desktop.until(lambda: aborted)
    desktop.button("Try again").click()
    desktop.until(lambda: len(held) == 2)
    held[0].abort()
    held[1].fulfill(status=429, json=TOO_OFTEN)
    expect(page.locator("#trouble")).to_have_text(TOO_OFTEN["message"])
    page.unroute_all(behavior="ignoreErrors")
    desktop.button("Try again").click()
    expect(page.locator("#verdict")).to_contain_text("Avoidable")
    expect(page.get_by_role("link", name=".mine")).to_be_hidden()
    page.get_by_text("Share or save").click()
    with page.expect_download() as download:
        page.get_by_role("link", name=".mine").click()
    assert download.value.suggested_filename.endswith(".mine")
    desktop.intercept("**/api/v1/**", lambda route: route.fulfill(status=429, json=TOO_OFTEN))
    for control in (desktop.button("Odds"), desktop.button("Analyse"), page.get_by_role("link", name=".evf")):
        page.get_by_label("Timeline").fill("900")
        desktop.button("Step back").click()
        expect(page.locator(".failure")).to_be_empty()
        control.click()
        expect(page.locator(".failure")).to_have_text(TOO_OFTEN["message"])


def test_a_slow_hint_is_cancelled_dropped_or_given_up_and_marks_no_game(desktop, layout):
    page = desktop.page
    page.clock.install()
    player = desktop.visit("/classic/beginner")
    held, aborted = stall(desktop, "**/api/v1/analysis")
    busy = page.locator("#jobs")
    endings = [
        ("Hint", lambda: player.button("Cancel").click()),
        ("Odds", lambda: player.button("Cancel").click()),
        ("Hint", lambda: player.click(SAFE)),
        ("Hint", lambda: page.clock.fast_forward("01:01")),
    ]
    for count, (name, end) in enumerate(endings, 1):
        player.button(name).click()
        expect(busy).to_contain_text(name, ignore_case=True)
        end()
        player.until(lambda count=count: len(aborted) == count)
        expect(busy).to_be_empty()
    expect(page.locator("#notice")).to_contain_text("took too long")
    expect(player.button("Odds")).to_have_attribute("aria-pressed", "false")
    player.button("Hint").click()
    player.until(lambda: len(held) == 5)
    for route in held[:4]:
        route.abort()
    held[4].fulfill(status=429, json=TOO_OFTEN)
    expect(page.locator("#notice")).to_contain_text(TOO_OFTEN["message"])
    assert not player.saved()["assisted"]


def test_the_page_lights_the_squares_that_a_hint_names_as_the_board_lies(phone, database):
    _, layout = seed_game(database, EXPERT)
    page = phone.visit(f"/classic/30x16x{len(layout.mines)}").page
    phone.from_menu("Hint")
    expect(page.locator("#advice")).to_contain_text("Look at")
    steps = 0
    while True:
        labels = page.locator("#board [data-note]").evaluate_all("""(all) => all.map((cell) => {
            const count = (element) => [...element.parentElement.children].indexOf(element) + 1;
            return `Row ${count(cell.parentElement)}, column ${count(cell)}.`;
        })""")
        assert (
            hear(page.locator("#advice p .unseen").text_content(), None)
            == hear(" ".join(labels), None)
            != set()
        )
        chips = page.locator("#advice .mark").evaluate_all("(all) => all.map((chip) => chip.classList[1])")
        assert chips
        assert all(marked(phone, chip) for chip in chips)
        following = page.locator("#advice .primary")
        if following.is_hidden():
            break
        following.tap()
        steps += 1
    assert steps > 1
    # It stands where Next did, so a tap that comes at once is dropped as a second one.
    phone.until(
        lambda: phone.button("Go to it").tap() or page.locator(".selected[data-note~=answer]").count()
    )


@pytest.mark.parametrize("sends_contextmenu", [False, True])
def test_a_hold_flags_once_whether_or_not_the_browser_sends_contextmenu(phone, sends_contextmenu):
    page = phone.page
    if not sends_contextmenu:
        page.add_init_script("addEventListener('contextmenu', (event) => event.stopPropagation(), true)")
    paint_blank(phone)
    for state in ("flag", "covered"):
        phone.fingers("start", phone.point((2, 2)))
        phone.shows((2, 2), state)
        if sends_contextmenu:
            phone.cell((2, 2)).dispatch_event("contextmenu")
        phone.fingers("end")
        # A tap elsewhere comes after any click that the lift could send.
        phone.tap((5, 5 + (state == "flag")))
        phone.shows((5, 5 + (state == "flag")), "open")
        phone.shows((2, 2), state)


def test_the_guides_tables_fit_the_narrowest_phone(new_player):
    phone = new_player(PHONE | {"viewport": {"width": 320, "height": 568}})
    phone.page.goto(f"{phone.server.url}/guide")
    parts = phone.page.locator(".prose, .scroll, th, td:visible")
    assert set(parts.evaluate_all("(all) => all.map((part) => part.scrollWidth - part.clientWidth)")) == {0}


def test_a_hesitation_is_the_same_in_both_lists_and_each_shows_its_proof(desktop, database):
    game_id, _ = seed_game(database)
    with desktop.server.client() as client:
        tab = Tab(client, game_id)
        *flagged, fatal = tab.squares("*")[:5]
        flags = [move("flag", *made) for made in zip(flagged, (1200, 6200, 9200, 11_200), strict=True)]
        tab.play(*flags, move("open", fatal, 11_300))
    page = desktop.page
    page.goto(f"{desktop.server.url}/review/{game_id}")
    longest = [f"A pause of {seconds}.0 s" for seconds in (5, 3, 2)]
    expect(page.locator("#moments .wait b")).to_have_text(longest)
    expect(page.locator("#waited")).to_have_text("11.2 s of 11.3 s went on 4 pauses for thought.")
    expect(page.locator("#spent .wait summary").first).to_contain_text("from one number")
    page.locator("#spent .wait summary").first.click()
    desktop.button("A pause of 1.2 s, at the start").click()
    expect(page.locator("#remark")).to_contain_text("the easiest move to find")
    expect(page.locator(".advice")).to_be_visible()
