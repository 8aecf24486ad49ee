"""Events pass at once through each proxy that the manual describes."""

from urllib.parse import urlsplit

import pytest

from tests.support import caddy, nginx
from tests.support.groups import Racer, following, make_group, make_race


@pytest.mark.slow
@pytest.mark.parametrize("backend", ["sqlite"])
@pytest.mark.parametrize("proxy", [caddy, nginx], ids=lambda module: module.__name__)
def test_a_race_is_followed_through_a_proxy(club, tmp_path, proxy):
    with proxy.https_proxy(club, tmp_path) as url:
        site = urlsplit(url)
        hooks = {"request": [lambda request: request.extensions.update(sni_hostname=site.hostname)]}
        with club.client(headers={"Host": site.netloc, "Origin": url}, event_hooks=hooks) as player:
            player.base_url = f"https://127.0.0.1:{site.port}/api/v1"
            race = make_race(player, make_group(player)[0])
            with following(player, race) as events:
                assert next(events)["racers"] == []
                Racer(player, race).win()
                assert any(racer["place"] for race in events for racer in race["racers"])
