import re

import pytest
from sqlalchemy import func, select

from minewise.store import tables


def test_fetching_pages_creates_no_game(client, server, database):
    for path in ("/", "/classic/expert", "/no-guess/20x20x70"):
        assert client.get(server.url + path).status_code == 200
    with database.transaction() as transaction:
        assert transaction.scalar(select(func.count()).select_from(tables.games)) == 0


@pytest.mark.parametrize(
    ("path", "status", "message"),
    [
        ("/classic/3x9x1", 422, "Width must be a whole number from 4 to 100."),
        ("/classic/9x9x2.5", 422, "Mines must be a whole number from 1 to 72."),
        ("/classic/<b>", 422, "&#39;&lt;b&gt;&#39; is not a board"),
        ("/no-guess/expert?grade=cruel", 422, "The grade in this address must be"),
        ("/nowhere", 404, "There is nothing at this address."),
    ],
)
def test_a_bad_address_gets_a_page_that_names_the_cause(client, server, path, status, message):
    page = client.get(server.url + path)
    assert page.status_code == status
    assert message in page.text


def test_assets_are_cached_under_their_version(client, server):
    address = re.search(r'src="(/static/\w+/[^"]+)"', client.get(server.url).text)[1]
    script = client.get(server.url + address)
    assert "immutable" in script.headers["Cache-Control"]
    assert script.headers["Content-Encoding"] == "br"
    older = client.get(server.url + address, headers={"Accept-Encoding": "gzip, deflate"})
    assert (older.headers["Content-Encoding"], older.text) == ("gzip", script.text)
    assert client.get(server.url + re.sub(r"/static/\w+", "/static/stale", address)).status_code == 404


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "other.example"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Minewise-Install": "x"}, 503),
    ],
)
def test_requests_meant_for_elsewhere_change_nothing(client, headers, status):
    assert client.patch("settings", json={"sound": False}, headers=headers).status_code == status
    assert client.get("settings").json()["sound"]


def test_settings_change_one_at_a_time_and_refuse_nonsense(client):
    client.patch("settings", json={"hold_ms": 300})
    client.patch("settings", json={"turn": "tall"})
    assert "hold_ms" in client.patch("settings", json={"hold_ms": 5}).json()["message"]
    assert client.patch("settings", content="{", headers={"Content-Type": "application/json"}).json() == {
        "error": "invalid",
        "message": "The request's body is not valid JSON.",
    }
    settings = client.get("settings").json()
    assert (settings["hold_ms"], settings["turn"], settings["question_marks"]) == (300, "tall", True)


@pytest.mark.parametrize(("offered", "used"), [("gzip, br", "br"), ("gzip", "gzip"), ("identity", None)])
def test_a_page_is_compressed_as_the_browser_allows(client, server, offered, used):
    page = client.get(server.url, headers={"Accept-Encoding": offered})
    assert (page.headers.get("Content-Encoding"), page.text.rstrip()[-7:]) == (used, "</html>")
