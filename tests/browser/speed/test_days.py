"""Days in the page are those of the player's own time zone."""

from playwright.sync_api import expect

from tests.formats.builders import avf
from tests.support.bringing import open_analyse


def test_summer_and_winter_games_keep_their_days_in_the_list_the_filter_and_the_table(new_player, tmp_path):
    player = new_player(timezone_id="America/New_York", locale="en-US")
    page = player.page
    for month, time in ((6, "23:14"), (1, "00:30")):
        page.request.delete(f"{player.server.url}/api/v1/player")
        (replay := tmp_path / "game.avf").write_bytes(
            avf(summary=f"[3|W4H3M2|3.{month}.2020.{time}:00|B4T3.50]".encode())
        )
        open_analyse(player)
        with page.expect_file_chooser() as chooser:
            page.get_by_label("Import files").click()
        chooser.value.set_files(replay)
        expect(page.get_by_role("dialog", name="1 replay imported")).to_be_visible()
        day = f"2020-{month:02}-03"
        page.goto(f"{player.server.url}/statistics?since={day}&until={day}")
        page.wait_for_url("**/*time_zone=America%2FNew_York*")
        expect(page.locator("#history time")).to_contain_text(
            "Jun 3, 2020, 11:14" if month == 6 else "Jan 3, 2020, 12:30"
        )
        with page.expect_download() as download:
            player.link("Download all as a table (CSV)").click()
        assert f"\n{day}T{time}:02-0" in download.value.path().read_text(encoding="utf-8-sig")
