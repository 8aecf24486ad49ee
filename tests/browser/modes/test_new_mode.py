import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

import minewise
from tests.support.api import Tab, move
from tests.support.server import Server


@pytest.fixture
def server(tmp_path, monkeypatch):
    """Runs a copy of Minewise that has gained one mode's package and one skin's sheet."""
    copy = shutil.copytree(Path(minewise.__file__).parent, tmp_path / "minewise")
    shutil.copytree(Path(__file__).with_name("tiny"), copy / "modes/tiny")
    (copy / "skins/plum.css").write_text(
        '/* Plum: purple. */\n[data-skin="plum"] { --accent: rgb(90, 0, 90); }'
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with Server(tmp_path / "games.db") as server:
        yield server


def test_a_mode_is_one_package_and_a_skin_one_sheet(server, desktop):
    with server.client() as client:
        tab = Tab(client)
        tab.claim({"mode": "tiny"})
        tab.play(move("open", (0, 0)))
        assert tab.win(5000)["result"]["personal_best"]
        client.patch("settings", json={"skin": "plum"}).raise_for_status()
        client.post("import", content=client.get("export").content).raise_for_status()

    page = desktop.page
    page.goto(server.url)
    expect(page.locator("html")).to_have_css("--accent", "rgb(90,0,90)")
    page.get_by_role("link", name="Tiny Two lives 1 win").click()
    expect(page.locator("#tip")).to_have_text("You have two lives.")
    page.get_by_role("gridcell").first.click()
    expect(page.get_by_role("gridcell").first).to_have_attribute("data-state", "open")
    page.goto(f"{server.url}/statistics")
    expect(page.get_by_role("row", name="Tiny 1 100% 5.00")).to_be_visible()
