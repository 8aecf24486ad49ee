import re

import pytest

from tests.support.api import BEGINNER_SETUP, Tab, move
from tests.support.past import INTERMEDIATE, begin, clear, export, look_around
from tests.support.rows import dump
from tests.support.server import host

PAGES = (
    "/ /classic/expert /daily /relax /adventure /adventure/1 /boss /boss/1 /statistics /player /join /guide"
    " /train /groups /invite"
)
CLAIM = ("put", "games/{game_id}")
BODIES = {
    "put": {"tab": "seed", "setup": BEGINNER_SETUP},
    "post": {"tab": "seed", "first": 1, "moves": [move("pause")]},
}


def test_no_route_reads_or_changes_anothers_game(new_device, club):
    owner, other = new_device(), new_device()
    ids = [clear(begin(owner)).id, begin(owner).id]
    before = look_around(owner, ids), export(owner)
    other.patch("settings", json={"sound": False})
    routes = [
        (method, path.removeprefix("/api/v1/").replace("{extension}", "evf"))
        for path, methods in other.get("openapi.json").json()["paths"].items()
        for method in methods
    ]
    assert sum("{game_id}" in path for _, path in routes) == 11
    for game_id in ids:
        assert Tab(other).claim(INTERMEDIATE, retry_of=game_id).status_code == 404
        # A claim goes last: it makes a game of the caller's own, under the same id.
        for method, path in sorted(routes, key=lambda route: route == CLAIM):
            body = {"content": bytes(8)} if path.endswith("/pointer") else {"json": BODIES.get(method)}
            answer = other.request(method, re.sub(r"{\w+}", game_id, path), **body)
            if "{game_id}" not in path:
                assert game_id not in answer.text
            elif (method, path) == CLAIM:
                assert (answer.json()["width"], answer.json()["layout"]) == (9, None)
            else:
                assert answer.status_code == 404
    assert other.post("games/resume", json={"tab": "b", "setup": INTERMEDIATE}).json() is None
    assert ids[0] not in export(other) + other.get(f"{club.url}/statistics").text
    assert (look_around(owner, ids), export(owner)) == before


def test_fetching_creates_no_row(new_device, club, club_database):
    before, device = dump(club_database), new_device()
    for path in [
        *PAGES.split(),
        *(f"/api/v1/{route}" for route in ("overview", "player", "export", "health")),
    ]:
        assert device.get(club.url + path).status_code == 200
    assert dump(club_database) == before


def test_the_cookie_is_guarded_renewed_and_stored_only_as_a_hash(new_device, club, club_database):
    device = new_device()
    cookie = device.get(club.url).headers["Set-Cookie"]
    token = re.fullmatch(
        r"minewise-\w{8}=(\S{43}); Max-Age=34560000; Path=/; HttpOnly; SameSite=Lax", cookie
    )[1]
    begin(device)
    codes = [device.post(f"player/{kind}-code").json()["code"] for kind in ("device", "recovery")]
    renewed = device.get(f"{club.url}/daily").headers["Set-Cookie"]
    assert re.sub(r"\.\d+;", ";", renewed) == cookie
    assert (
        device.get(club.url, headers={"X-Forwarded-Proto": "https"}).headers["Set-Cookie"]
        == f"{renewed}; Secure"
    )
    device.get(f"{club.url}/board/{token}?code={token}")
    device.post("player/join", json={"code": codes[0]})
    device.get(f"groups/{'0' * 32}/tables")
    assert "POST /api/v1/player/join 204" in club.log
    assert "GET /api/v1/groups/{group_id}/tables 404" in club.log
    for secret in (
        token,
        *codes,
        *(code.replace("-", "") for code in codes),
        device.headers["X-Forwarded-For"],
    ):
        assert secret not in repr(dump(club_database)) + club.log


@pytest.mark.slow
def test_a_second_install_keeps_its_own_cookie_and_trusts_no_proxy_by_default(new_device, location):
    device = new_device()
    begin(device)
    with host(location) as other:
        assert (
            "Secure"
            not in device.get(other.url, headers={"X-Forwarded-Proto": "https"}).headers["Set-Cookie"]
        )
        assert device.get("player").json()["games"] == 1
        statuses = [
            device.post(
                f"{other.url}/api/v1/player/join",
                json={"code": "AAAA-AAAA"},
                headers={"X-Forwarded-For": f"198.19.1.{n}"},
            ).status_code
            for n in range(150)
        ]
    assert statuses[-1] == 429


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_a_write_from_another_origin_is_refused_and_sets_no_cookie(new_device, headers):
    device = new_device()
    begin(device)
    answer = device.delete("player", headers=headers)
    assert (answer.status_code, "Set-Cookie" in answer.headers) == (403, False)
    assert device.get("player").json()["games"] == 1


def test_a_proxy_that_is_set_up_wrongly_is_named_as_the_cause(new_device, club):
    headers = {"Origin": club.url.replace("http", "https"), "Sec-Fetch-Site": "same-origin"}
    script = re.search(r'src="(/static/[^"]+)"', new_device().get(club.url).text)[1]
    assert new_device().get(club.url + script, headers=headers).is_success
    assert "--trusted-proxy" in new_device().patch("settings", json={}, headers=headers).json()["message"]
    assert (
        new_device().patch("settings", json={}, headers=headers | {"X-Forwarded-Proto": "https"}).is_success
    )


def test_every_page_has_a_strict_policy_and_is_never_cached(new_device, club):
    for path in [*PAGES.split(), "/nowhere"]:
        headers = new_device().get(club.url + path).headers
        assert headers["Content-Security-Policy"].startswith("default-src 'self';")
        assert "unsafe" not in headers["Content-Security-Policy"]
        assert headers["Cache-Control"] == "no-store"
