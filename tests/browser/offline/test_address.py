"""The installed app, when another program answers at its address or its player has gone."""

from contextlib import closing

from playwright.sync_api import expect

from tests.browser.offline.test_app import visited_once
from tests.browser.screens.test_signed_out import notice, sign_out_from_elsewhere
from tests.support.installed import Device
from tests.support.stranger import stranger

HAS_WORKER = "navigator.serviceWorker.getRegistration().then(Boolean)"


def test_it_lets_go_only_for_another_program_and_its_unsent_game_arrives_later(browser, tmp_path):
    with visited_once(browser, tmp_path) as device:
        server, page = device.server, device.get_ready().page
        server.kill()
        device.visit("/classic/beginner").click((4, 4))
        device.win()
        with stranger(0) as portal:
            to_portal = {"Location": f"http://127.0.0.1:{portal.server_port}/"}
            for status, headers in ((502, {}), (302, to_portal)):
                with stranger(server.port, status, headers=headers) as proxy:
                    page.goto(server.url)
                    device.until(lambda proxy=proxy: "/manifest.json" in proxy.asked)
                    expect(device.button("Play")).to_be_visible()
                    assert page.evaluate(HAS_WORKER)

        with stranger(server.port, 404, '{"error": "Not Found", "message": "No recipe"}') as other:
            # The open page goes on trying to send its game.
            device.until(lambda: sum("/games/" in path for path in other.asked) > 2)
            page.goto(server.url)
            expect(page.locator("body")).to_contain_text("No recipe")
            assert (page.evaluate(HAS_WORKER), page.evaluate("caches.keys()")) == (False, [])

        server.start()
        page.goto(server.url)
        expect(page.locator("[data-best=beginner]")).to_contain_text("Best")


def test_pages_from_the_cache_renew_the_cookie_offer_a_code_and_tell_of_a_sign_out(
    browser, club, new_device, tmp_path
):
    with closing(Device(browser, club, tmp_path)) as device:
        page = device.get_ready().page
        device.visit("/classic/beginner").click((4, 4))
        device.win()
        device.until(lambda: '"offers_code":true' in page.evaluate("Object.values(localStorage).join()"))
        [cookie] = page.context.cookies()
        old = {
            "value": cookie["value"].partition(".")[0] + ".20000",
            "expires": cookie["expires"] - 390 * 86_400,
        }
        page.context.add_cookies([cookie | old])
        assert page.goto(club.url).from_service_worker
        expect(device.link("Get a recovery code")).to_be_visible()
        device.until(lambda: page.context.cookies()[0]["expires"] >= cookie["expires"])

        page.goto(f"{club.url}/guide", wait_until="networkidle")
        sign_out_from_elsewhere(device, new_device())
        page.reload()
        expect(notice(device)).to_be_visible()
        device.until(lambda: not device.keys(":store"))
