"""Pages that follow a group or a race stay true, and bring a racer to the start."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.groups import Racer, answer, join, make_group, make_race, racers
from tests.support.relay import Relay

# Under automation Chromium holds every tab to be in view, so the test says what the browser would.
SET_HIDDEN = """(value) => {
    Object.defineProperty(document, "hidden", {value, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def server(club):
    return club


@pytest.fixture
def owner(new_device):
    return new_device()


@pytest.fixture
def group(owner):
    return make_group(owner)[0]


@pytest.fixture
def member(new_device, owner, group):
    member = new_device()
    answer(join(member, answer(owner.get(group))["invite"], "B"))
    return member


@pytest.fixture
def race(owner, member, group):
    """A lobby that the member has entered."""
    race = make_race(owner, group, "live")
    answer(member.put(f"{race}/entry"))
    return race


@pytest.fixture
def relay(club):
    with Relay(club) as relay:
        yield relay


@pytest.fixture
def show(new_player, relay):
    """Opens a page as that client's player, and waits until it has its stream."""

    def show(client, path, **options):
        player = new_player(**options)
        player.become(client)
        with player.page.expect_response("**/events?*"):
            player.page.goto(f"{relay.url}/{path}")
        return player

    return show


def test_a_racer_whose_stream_has_died_reaches_the_start(show, relay, owner, member, race):
    racer = show(member, race)
    answer(owner.put(f"{race}/entry"))
    expect(racer.page.locator("#lanes li")).to_have_count(2)
    relay.silence_streams()
    answer(owner.post(f"{race}/countdown"))
    racer.ready().until(lambda: ("B", "racing") in racers(owner, race, "name", "status"))


def test_a_racer_on_the_groups_page_is_brought_to_the_start(show, owner, member, group, race):
    racer, onlooker = show(member, group), show(owner, group)
    expect(racer.page.locator("#open-races mark")).to_have_text("Joined")
    expect(onlooker.page.locator("#open-races mark")).to_have_text("Join")
    answer(owner.post(f"{race}/countdown"))
    racer.ready().until(lambda: racers(owner, race, "status") == [("racing",)])
    expect(onlooker.page.locator("#open-races mark")).to_have_text("Race")
    racer.page.go_back()
    answer(owner.post(f"{race}/end"))
    for player in (racer, onlooker):
        expect(player.page.locator("#past-races li")).to_have_count(1)
        expect(player.page.locator("#open-races li")).to_have_count(0)


def test_a_second_device_leaves_the_board_to_the_one_in_the_lobby(show, owner, member, group, race):
    laptop = show(member, group)
    answer(owner.post(f"{race}/countdown"))
    expect(laptop.page.locator("#count")).to_be_visible()
    laptop.until(lambda: member.post(f"{race}/attempt", json={"tab": "phone"}).is_success)
    expect(laptop.button("Take it back")).to_be_visible()
    laptop.button("Take it back").click()
    expect(laptop.button("Take it back")).to_be_hidden()


def test_one_hidden_tab_listens_for_the_start_and_goes_when_it_is_seen(
    show, relay, owner, member, group, race
):
    first = show(member, group)
    last, onlooker = show(member, race, beside=first), show(owner, race)
    for tab in (first, last, onlooker):
        tab.page.evaluate(SET_HIDDEN, True)
    last.until(lambda: len(relay.streams) == 1)
    with first.page.expect_response("**/events?*"):
        last.page.goto("about:blank")
    answer(owner.post(f"{race}/countdown"))
    expect(first.page).to_have_title(re.compile("Your race starts in"))
    expect(first.page).to_have_title(re.compile("Go!"))
    assert racers(owner, race, "status") == [("waiting",)]
    first.page.evaluate(SET_HIDDEN, False)
    first.ready().until(lambda: racers(owner, race, "status") == [("racing",)])


def test_an_invitation_that_is_replaced_is_replaced_wherever_it_is_shown(show, owner, member, group, race):
    screen, *dialogs = show(owner, f"{race}/screen"), show(member, race), show(member, group)
    for player in dialogs:
        player.button("Invite").click()
    pictures = set()
    for renew in (owner.get, owner.post):
        invite = answer(renew(f"{group}/invitation"))["invite"]
        for player in (screen, *dialogs):
            expect(player.page.get_by_text(invite)).to_be_visible()
        pictures.add(screen.page.get_by_role("img", name="The invitation").get_attribute("src"))
    assert len(pictures) == 2

    screen.intercept("**/invitation?*", lambda route: route.abort())
    invite = answer(owner.post(f"{group}/invitation"))["invite"]
    expect(screen.page.locator(".ticket")).to_be_hidden()
    screen.page.unroute("**/invitation?*")
    expect(screen.page.get_by_text(invite)).to_be_visible()


def test_every_page_says_that_its_group_was_deleted(show, relay, owner, member, group):
    race = make_race(owner, group)
    Racer(member, race)
    away = show(member, race)
    away.page.evaluate(SET_HIDDEN, True)
    players = [show(member, path) for path in (group, f"{race}/screen", f"{race}/play")]
    deleter = show(owner, group)
    away.until(lambda: len(relay.streams) == 4)
    deleter.button("Members").click()
    deleter.button("Delete the group").click()
    deleter.button("Delete").click()
    expect(deleter.page).to_have_url(f"{relay.url}/groups")
    for player in players:
        expect(player.page.get_by_role("alertdialog")).to_contain_text("“\u2068Club\u2069” has been deleted")
    away.page.evaluate(SET_HIDDEN, False)
    expect(away.page.get_by_role("alertdialog")).to_contain_text("deleted, or you have been removed")
    away.press("Escape")
    expect(away.page).to_have_url(f"{relay.url}/groups")


def test_a_races_page_offers_only_what_can_still_be_done(show, owner, member, group, race):
    player = show(member, race)
    expect(player.button("Start")).to_be_hidden()
    answer(owner.put(f"{group}/owner", json={"member": answer(member.get(group))["you"]}))
    expect(player.button("Start")).to_be_visible()
    answer(owner.post(f"{race}/end"))
    rematch = make_race(owner, group, "live", rematch_of=race.rpartition("/")[2])
    expect(player.button("Join the rematch")).to_be_visible()
    answer(owner.post(f"{rematch}/end"))
    expect(player.button("Rematch")).to_be_visible()
