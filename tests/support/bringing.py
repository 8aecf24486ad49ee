"""The ways in which a player brings the page a file, a picture or some text."""

from playwright.sync_api import expect

CLIPBOARD = ["clipboard-read", "clipboard-write"]
_COPY_PICTURE = """(bytes) => navigator.clipboard.write([
    new ClipboardItem({"image/png": new Blob([new Uint8Array(bytes)], {type: "image/png"})})])"""


def open_analyse(player):
    player.page.goto(f"{player.server.url}/analysis")
    expect(player.page.get_by_role("heading", name="Is there a safe move?")).to_be_visible()
    return player.page


def paint_blank(player, name="Beginner"):
    open_analyse(player).get_by_role("button", name=name).click()
    expect(player.cell((0, 0))).to_be_visible()


def type_position(player, text):
    player.page.get_by_role("textbox", name="Type or paste it").fill(text)
    player.button("Read it").click()


def choose(player, name, data, label="Choose a file"):
    with player.page.expect_file_chooser() as chooser:
        player.page.get_by_label(label).click()
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


def pick(player, name, data):
    """Open a file from Analyse."""
    open_analyse(player)
    choose(player, name, data)


def drop(player, *paths):
    # Chromium can lose a drop on a page that it has not yet drawn, and a hover waits for that.
    player.page.locator("main").hover(force=True)
    devtools = player.page.context.new_cdp_session(player.page)
    files = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    for phase in ("dragEnter", "dragOver", "drop"):
        devtools.send("Input.dispatchDragEvent", {"type": phase, "x": 200, "y": 200, "data": files})


def copy_picture(player, png):
    """Put a picture on the clipboard. The window needs the permissions `CLIPBOARD`."""
    player.page.evaluate(_COPY_PICTURE, list(png))


def paste_picture(player, png):
    copy_picture(player, png)
    player.press("Control+v")
