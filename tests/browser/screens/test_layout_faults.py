"""The detector behind the test of every screen finds each kind of fault, and lets sound pages pass."""

import pytest

from tests.support.layout import WINDOWS, Inspector

PAGE = """<!doctype html><html lang=en><title>Page</title>
<style>body {{ margin: 0; font: 1rem sans-serif }} button, select {{ font: inherit }}</style>
<main><h1>Page</h1>{}</main>"""
LONG = "Alexandra Wilhelmina Featherstonehaugh"
LINES = "One<br>Two<br>Three<br>Four<br>Five"
FADE = "mask: linear-gradient(red, #0000)"
BOARD = "<div role=grid style='width: 900px'><div role=row><div role=gridcell>1</div></div></div>"
MENU = """<button aria-expanded={} aria-controls=m>Menu</button>
<div id=m style='position: absolute; background: #fff'>Item</div><div>Under</div>"""

FAULTY = {
    "text on text": ("overlap", "<p>One</p><p style='margin-top: -2em'>Two</p>"),
    "button on button": ("overlap", "<button>A</button><button style='margin-left: -6px'>B</button>"),
    "card on text": (
        "overlap",
        "<p>One</p><p style='position: relative; top: -3em; height: 3em; background: #eee'>",
    ),
    "closed menu on text": ("overlap", MENU.format("false")),
    "ellipsis": (
        "clipped",
        f"<p style='overflow: hidden; text-overflow: ellipsis; white-space: nowrap; width: 6em'>{LONG}",
    ),
    "last line hidden": ("clipped", f"<p style='height: 3em; overflow: hidden'>{LINES}"),
    "option": ("clipped", f"<select aria-label=Name style='width: 6em'><option>{LONG}</select>"),
    "above a scroller's top": (
        "clipped",
        f"<div style='display: grid; align-content: center; height: 3em; overflow: auto'><p>{LINES}",
    ),
    "plain scroller": ("no sign of more", f"<p tabindex=0 style='height: 3em; overflow: auto'>{LINES}"),
    "table out of its card": (
        "spills",
        "<div style='width: 3em; background: #eee'><table><td>Wilhelmina</table></div>",
    ),
    "words out of their button": ("spills", "<button style='width: 2em'>Wilhelmina</button>"),
    "wide page": ("sideways", "<div style='width: 330px; height: 9px'></div>"),
    "wide table": (
        "sideways",
        "<div tabindex=0 style='width: 3em; overflow: auto'><table><td>Wilhelmina</table></div>",
    ),
    "left of the page": ("off the screen", "<p style='margin-left: -1em'>One"),
    "fixed below the fold": ("off the screen", "<p style='position: fixed; top: 100%'>One"),
    "pixels": ("does not grow", "<p style='font-size: 16px'>One"),
    "capped by the width": ("does not grow", "<p style='font-size: min(1rem, 6vw)'>One"),
    "flicker": (
        "never settles",
        "<style>p { height: 0; animation: g 1s linear infinite } @keyframes g { to { height: 9em } }</style>"
        "<p id=p>",
    ),
    "nameless button": ("axe", "<button></button>"),
    "nameless with large text": (
        "axe",
        "<style>@media (max-width: 18em) { b { display: none } }</style><button><b>A</b></button>",
    ),
    "faint in the dark": (
        "axe",
        "<style>@media (prefers-color-scheme: dark) { p { color: #ddd } }</style><p>One",
    ),
    "in a dialog": ("overlap", "<dialog><p>One</p><p style='margin-top: -2em'>Two</p></dialog>"),
}
SOUND = {
    "wrapped name": f"<p style='overflow-wrap: anywhere; line-height: 1.1'>{LONG} {'W' * 40}",
    "fading scroller": f"<p tabindex=0 style='height: 3em; overflow: auto; {FADE}'>{LINES}",
    "panned board": f"<div tabindex=0 style='overflow: auto'>{BOARD}</div>",
    "open menu": MENU.format("true"),
    "dialog over the page": f"<p>{LINES * 4}</p><dialog>One</dialog>",
    "spoken only": f"<p style='position: fixed; width: 1px; overflow: hidden; clip-path: inset(50%)'>{LONG}",
}


@pytest.fixture(scope="module")
def find_faults(browser):
    def find(markup):
        page.set_content(PAGE.format(markup))
        page.evaluate("document.querySelector('dialog')?.showModal()")
        return Inspector(page).find_faults(WINDOWS[:1])

    with browser.new_page() as page:
        yield find


@pytest.mark.parametrize(("kind", "markup"), FAULTY.values(), ids=FAULTY)
def test_it_finds(find_faults, kind, markup):
    assert kind in {found for found, _ in find_faults(markup)}


@pytest.mark.parametrize("markup", SOUND.values(), ids=SOUND)
def test_it_allows(find_faults, markup):
    assert find_faults(markup) == {}


def test_it_says_at_which_size(find_faults):
    faults = find_faults("<p style='width: 100px; background: #eee'>Wilhelmina")
    assert faults == {("spills", "p “Wilhelmina” from p"): ["320@200%"]}
