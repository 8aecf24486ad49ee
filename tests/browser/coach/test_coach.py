import re

from playwright.sync_api import expect

from minewise import Game, solve
from minewise.core.layout import Layout
from tests.support.browser import TABLET
from tests.support.looks import violations
from tests.support.seeding import BEGINNER, seed_game

MINE, SAFE = (3, 4), (3, 5)


def marked(player, note):
    cells = player.page.locator(f"[data-note~={note}]")
    return {
        tuple(square) for square in cells.evaluate_all("(all) => all.map(({dataset: d}) => [+d.x, +d.y])")
    }


def lose(player):
    player.click(MINE)
    player.button("Review").click()
    expect(player.page.locator("#verdict")).to_contain_text(
        "Avoidable: the last move opened a square that had to be a mine."
    )


def test_a_hint_points_then_takes_the_cursor_to_a_safe_square_and_the_game_is_assisted(player, layout):
    page = player.page
    card, live = page.get_by_role("region", name="Hint"), page.locator("#live")
    player.press("ArrowUp")
    player.press("h")
    expect(card.locator(".pointing")).to_have_text(re.compile(r"^Look at these two\s1s\.$"))
    expect(live).to_have_text(re.compile(r"^Look at the 1 at row .* Press H for more\.$"))
    assert len(marked(player, "mark-number") & set(player.squares("1"))) == 2
    player.press("h")
    expect(live).to_have_text(re.compile(r"is a mine\.$"))
    assert not marked(player, "answer") | marked(player, "mark-safe")
    player.press("h")
    [square] = marked(player, "answer")
    assert square in marked(player, "mark-safe")
    expect(card.locator(".pointing")).to_have_text(re.compile(r"so th\w+ squares? \w+ safe\.$"))
    expect(live).to_have_text(re.compile(r"safe\. Press H to go there\.$"))
    assert violations(page) == []
    live.evaluate("(live) => live.replaceChildren()")
    page.set_viewport_size({"width": 1200, "height": 800})
    player.press("h")
    expect(player.cell(square)).to_be_focused()
    expect(live).to_be_empty()
    player.press("Enter")
    expect(card).to_be_hidden()
    player.clear(layout)
    expect(page.get_by_role("dialog")).to_contain_text("sets no record")


def test_a_hint_comes_after_its_code_failed_to_load_and_escape_closes_it_before_it_pauses(player):
    card = player.page.get_by_role("region", name="Hint")
    player.intercept("**/live-coach.js*", lambda route: route.abort(), times=1)
    player.press("h")
    expect(player.page.locator("#notice")).to_have_text("The server cannot be reached.")
    player.press("h")
    expect(card).to_be_visible()
    player.press("Escape")
    expect(card).to_be_hidden()
    expect(player.button("Resume")).to_be_hidden()
    player.press("Escape")
    expect(player.button("Resume")).to_be_visible()


def test_the_odds_follow_the_game_and_end_with_it(player):
    game = Game(Layout.from_rows(BEGINNER))
    game.open((0, 0))
    player.button("Odds").click()
    for square in (SAFE, None):
        solution = solve(game.position)
        player.until(lambda solution=solution: marked(player, "found-safe") == solution.safe)
        unsure = next(square for square, chance in solution.odds.items() if 0.1 < chance < 0.9)
        expect(player.cell(unsure)).to_have_text(str(round(100 * solution.odds[unsure])))
        if square:
            player.click(square)
            game.open(square)
    player.button("New game").click()
    expect(player.button("Odds")).to_have_attribute("aria-pressed", "false")
    player.begin()
    assert not player.saved()["assisted"]


def test_a_boss_fight_offers_neither(desktop):
    desktop.visit("/boss/1")
    expect(desktop.page.get_by_role("button", name=re.compile("Hint|Odds"))).to_have_count(0)


def test_a_review_steps_plays_shows_odds_and_starts_a_practice_game(player):
    page = player.page
    first = player.rows()
    player.click(SAFE)
    before_the_mine = player.rows()
    lose(player)
    assert player.rows() == before_the_mine
    assert marked(player, "answer") == marked(player, "played") == {MINE}
    expect(page.locator(".advice .mark-mine")).to_be_visible()
    assert violations(page) == []
    expect(page.get_by_role("link", name="Play again")).to_have_attribute("href", "/classic/beginner")
    player.button("Step back").click()
    assert player.rows() == first
    player.button("Odds").click()
    player.until(lambda: SAFE in marked(player, "found-safe"))
    page.get_by_label("Speed").select_option("4")
    player.button("Play").click()
    player.shows(MINE, "exploded")
    player.button("Try again from here").click()
    assert player.ready().rows() == before_the_mine
    player.clear(player.layout())
    expect(page.get_by_role("dialog", name="Board cleared")).to_contain_text("sets no record")


def test_the_history_leads_to_a_review_and_that_to_the_analysis_board(player):
    page, rows = player.page, player.rows()
    lose(player)
    expect(page.get_by_text("Chance of surviving the guesses")).to_be_hidden()
    page.goto(f"{player.server.url}/statistics")
    expect(page.get_by_text("Mistakes 1")).to_be_visible()
    expect(page.locator(".tiles dt")).to_have_text(["Games", "Win rate", "Streak", "Best streak"])
    assert violations(page) == []
    page.get_by_role("link", name="Review").click()
    player.button("Analyse").click()
    expect(page.locator("#summary")).to_contain_text("safe square")
    assert player.rows() == rows


def test_a_review_lies_as_the_game_did_and_renames_its_squares_when_the_screen_turns(new_player, database):
    seed_game(database, [row + ("...*" if y % 8 == 0 else "....") for y, row in enumerate(BEGINNER)])
    player = new_player(TABLET).visit("/classic/13x9x12")
    page = player.page
    expect(player.cell(MINE)).to_have_accessible_name("covered")
    player.tap(MINE)
    player.button("Review").tap()
    for window, name in (((768, 1024), "row 4, column 5"), ((1024, 768), "row 5, column 4")):
        page.set_viewport_size(dict(zip(("width", "height"), window, strict=True)))
        expect(page.locator(".advice p .unseen")).to_contain_text(name, ignore_case=True)


def test_a_phone_shows_an_expert_review_with_its_controls_and_explanation(phone, database):
    seed_game(database, [row + "." * 21 for row in BEGINNER] + ["." * 30] * 7)
    phone.visit("/classic/30x16x10")
    for _ in range(2):
        phone.tap(MINE)
    phone.button("Details").tap()
    phone.button("Review").tap()
    phone.page.locator("#moments button").last.tap()
    phone.page.locator(".viewer").evaluate("(stage) => stage.scrollIntoView()")
    for part in (".static-board", ".transport", ".advice p"):
        expect(phone.page.locator(part)).to_be_in_viewport(ratio=1)
