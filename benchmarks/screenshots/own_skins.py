"""Screenshots of Minewise's own skins, whose squares the page states."""

import tempfile
from collections.abc import Iterator
from contextlib import closing
from io import BytesIO
from pathlib import Path
from random import Random
from typing import Any

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

from benchmarks.screenshots.shot import Box, Shot
from minewise.core.position_rows import parse_position
from minewise.core.sides import Side
from minewise.core.size import PRESETS
from minewise.skins import SKINS
from minewise.solver.certainties import find_certainties
from tests.support.browser import DESKTOP, PHONE, launch
from tests.support.player import SYMBOLS, Player
from tests.support.server import Server

PORT = 8420
MOTION_MS = 500
MOST_GAMES = 30
ROUNDS = 3
CLICKS_A_ROUND = 5
FEWEST_NUMBERS = 14
SCREENS = (
    (PHONE | {"device_scale_factor": 3, "color_scheme": "light"}, "beginner"),
    (DESKTOP | {"color_scheme": "light"}, "expert"),
    (PHONE | {"device_scale_factor": 2, "color_scheme": "dark"}, "intermediate"),
    (DESKTOP | {"device_scale_factor": 2, "color_scheme": "dark"}, "intermediate"),
    (PHONE | {"device_scale_factor": 3, "color_scheme": "dark"}, "expert"),
    (DESKTOP | {"color_scheme": "dark"}, "beginner"),
)
# By their places on the screen, since a phone may turn the board, or show only a part of it.
CELLS = """[...document.querySelectorAll("[role=gridcell]")].map((cell) => {
    const {left, top, right, bottom} = cell.getBoundingClientRect();
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const rim = [[left + 1, y], [right - 1, y], [x, top + 1], [x, bottom - 1]];
    const isInView = rim.every((point) => document.elementFromPoint(...point)?.closest("[role=grid]"));
    const box = [left, top, right, bottom].map((edge) => edge * devicePixelRatio);
    return {x: +cell.dataset.x, y: +cell.dataset.y, box, isInView,
        shown: cell.dataset.number ?? cell.dataset.state};
})"""


def generate_own_shots(random: Random) -> Iterator[tuple[str, list[Shot]]]:
    """Each skin's name, with its shots."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "minewise.db", PORT, ("serve",)) as server,
        sync_playwright() as playwright,
        closing(launch(playwright)) as browser,
    ):
        # The automatic skin is the light one or the dark one.
        for skin in sorted(SKINS.keys() - {"auto"}):
            yield (
                f"minewise-{skin}",
                [_take_shot(browser, server, skin, screen, board, random) for screen, board in SCREENS],
            )


def _take_shot(
    browser: Browser, server: Server, skin: str, screen: dict[str, Any], board: str, random: Random
) -> Shot:
    with (
        closing(browser.new_context(**screen, service_workers="block")) as context,
        server.client() as client,
    ):
        client.patch("settings", json={"skin": skin}).raise_for_status()
        player = Player(context.new_page(), server)
        player.become(client)
        player.visit(f"/classic/{board}")
        mines = PRESETS[board].mines
        _play(player, mines, random)
        player.page.mouse.move(0, 0)
        player.page.wait_for_timeout(MOTION_MS)
        return _read_page(player, mines - len(player.squares("F")))


def _play(player: Player, mines: int, random: Random) -> None:
    """Make proved moves in view, until there are flags and enough is open."""
    for _ in range(MOST_GAMES):
        in_view = {(cell["x"], cell["y"]) for cell in player.page.evaluate(CELLS) if cell["isInView"]}
        first = random.choice(sorted(in_view))
        player.click(first)
        player.shows(first, "open")
        for _ in range(ROUNDS):
            position = parse_position(player.rows(), mines)
            proved = find_certainties(position)
            for square in sorted((proved.mines - position.flags) & in_view)[::2][:CLICKS_A_ROUND]:
                player.click(square, button="right")
            # Enough is left for the game to go on.
            if len(position.covered) > 2.5 * mines:
                for square in sorted(proved.safe & in_view)[::2][:CLICKS_A_ROUND]:
                    if square in player.squares("H"):
                        player.click(square)
        if (
            player.squares("F")
            and len(player.squares("H")) > mines
            and len(player.squares("12345")) > FEWEST_NUMBERS
        ):
            return
        player.press("F2")
        player.shows(first, "covered")
    raise RuntimeError(f"{MOST_GAMES} games gave no position.")


def _read_page(player: Player, counter: int) -> Shot:
    image = Image.open(BytesIO(player.page.screenshot())).convert("RGB")
    cells = player.page.evaluate(CELLS)
    shown = {(round(cell["box"][0]), round(cell["box"][1])): cell for cell in cells if cell["isInView"]}
    lefts, tops = (sorted({corner[axis] for corner in shown}) for axis in (0, 1))
    # A control may lie over some squares of a line.
    symbols = {corner: SYMBOLS.get(cell["shown"], cell["shown"]) for corner, cell in shown.items()}
    rows = tuple("".join(symbols.get((left, top), "_") for left in lefts) for top in tops)
    box, whole = _enclose(list(shown.values())), _enclose(cells)
    sides = (Side.LEFT, Side.TOP, Side.RIGHT, Side.BOTTOM)
    cut = frozenset(side for side, seen, real in zip(sides, box, whole, strict=True) if abs(seen - real) > 1)
    return Shot(image, rows, (*lefts, box[2]), (*tops, box[3]), counter, cut)


def _enclose(cells: list[dict[str, Any]]) -> Box:
    lefts, tops, rights, bottoms = zip(*(cell["box"] for cell in cells), strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)
