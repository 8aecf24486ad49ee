"""Checks of how a page looks and reads, and what it weighs."""

from pathlib import Path

from tests.support.programs import need

_COLOURS = """(cells) => cells.map((cell) => {
    const style = getComputedStyle(cell);
    const parts = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).map(Number);
    return [parts(style.color), parts(style.backgroundColor)];
})"""
_ONLY_VIOLATIONS = {"resultTypes": ["violations"], "selectors": False}
_RUN_AXE = "async ([part, options]) => (await axe.run(window[part], options)).violations"
_NOTE_PLAYABLE = """new MutationObserver(() => {
    if (document.querySelector("#board[aria-busy=false]"))
        window.fetchedEarly ??= performance.getEntriesByType("resource")
            .filter(({name}) => name.includes("/offline/"));
}).observe(document, {subtree: true, attributeFilter: ["aria-busy"]})"""


def violations(page, part="document", **options):
    """What axe-core finds in `part`, which is a variable of the page, with any options of its `run`."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Path(need("node_modules"), "axe-core/axe.min.js").read_text(encoding="utf-8") + "; 0")
    found = page.evaluate(_RUN_AXE, [part, options | _ONLY_VIOLATIONS])
    return [(rule["id"], node["html"], node["failureSummary"]) for rule in found for node in rule["nodes"]]


def colours(cells):
    """The text and background colour of each element, as (red, green, blue) from 0 to 255."""
    return cells.evaluate_all(_COLOURS)


def contrast(first, second):
    darker, lighter = sorted(map(_luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour):
    linear = [part / 3294.6 if part <= 10 else ((part / 255 + 0.055) / 1.055) ** 2.4 for part in colour]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def weigh_cold_visit(player):
    """The bytes of each response, headers included, from the start screen to the first open.

    Getting ready for offline play is left out, and must not have begun before the game is playable.
    """
    sizes, addresses = {}, {}
    devtools = player.page.context.new_cdp_session(player.page)
    devtools.send("Network.enable")
    devtools.on(
        "Network.requestWillBeSent",
        lambda event: addresses.update({event["requestId"]: event["request"]["url"]}),
    )
    devtools.on(
        "Network.loadingFinished",
        lambda event: sizes.update({event["requestId"]: event["encodedDataLength"]}),
    )
    player.page.add_init_script(_NOTE_PLAYABLE)
    player.page.goto(player.server.url, wait_until="networkidle")
    player.button("Play").click()
    player.ready().begin()
    assert player.page.evaluate("fetchedEarly") == []
    return [size for request, size in sizes.items() if "/offline/" not in addresses[request]]
