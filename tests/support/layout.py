"""Takes an open page through every size of screen and of text, and lists what is wrong with it at each."""

import re
from base64 import b64decode
from collections import defaultdict
from itertools import product
from pathlib import Path
from typing import NamedTuple

from tests.support.looks import violations

_DETECTOR = Path(__file__).with_name("layout-faults.js").read_text(encoding="utf-8")
# Scripts answer a resize in the next frame, and what they change can set off more.
_LOOK = """async (scale) => {
    await document.fonts.ready;
    const measure = () => [...document.querySelectorAll("[id]")]
        .map((one) => `${one.offsetTop} ${one.offsetHeight}`).join();
    let [last, stillFrames] = ["", 0];
    for (let frame = 0; frame < 40 && stillFrames < 3; frame++) {
        await new Promise(requestAnimationFrame);
        const now = measure();
        [last, stillFrames] = [now, now === last ? stillFrames + 1 : 0];
    }
    if (!matchMedia(`(width: ${innerWidth / 16 / scale}em)`).matches)
        throw new Error("The text has another size.");
    const faults = findLayoutFaults(scale);
    if (stillFrames < 3) faults.push(["never settles", "the page"]);
    return [faults, changedParts.length > 0];
}"""
_USUAL_FONTS = {"standard": 16, "fixed": 13}


class Window(NamedTuple):
    width: int
    height: int
    has_touch: bool


WINDOWS = (Window(320, 568, True), Window(390, 664, True), Window(768, 1024, True), Window(1280, 720, False))
TEXT_SCALES = (1, 2)


class Inspector:
    def __init__(self, page, pictures=None):
        """`pictures` is the start of the path of a screenshot at each size, if those are wanted."""
        self._page = page
        self._pictures = pictures
        self._devtools = page.context.new_cdp_session(page)

    def find_faults(self, windows=WINDOWS):
        """Each fault, as its kind and what has it, with the sizes at which it shows."""
        faults = defaultdict(list)
        self._page.evaluate(_DETECTOR)
        for turn, (scale, window) in enumerate(product(TEXT_SCALES, windows)):
            size = f"{window.width}@{scale:.0%}"
            self._show(window, scale)
            found, has_changed = self._page.evaluate(_LOOK, scale)
            # axe-core is slow, so after the first size it looks only at the parts that have changed.
            if not turn or has_changed:
                found += self._ask_axe("changedParts" if turn else "document")
            for fault in found:
                faults[tuple(fault)].append(size)
            if self._pictures:
                self._photograph(Path(f"{self._pictures}-{size[:-1]}.png"), window)
            # Here, since large text is let off with less contrast.
            if (scale, window) == (1, windows[-1]):
                faults.update(dict.fromkeys(self._ask_axe_in_the_dark(), ("dark",)))
        return dict(faults)

    def _show(self, window, scale):
        """The text's size is the browser's own setting, which reaches `rem`, `em` and media queries."""
        self._devtools.send("Emulation.setTouchEmulationEnabled", {"enabled": window.has_touch})
        self._page.set_viewport_size({"width": window.width, "height": window.height})
        sizes = {family: size * scale for family, size in _USUAL_FONTS.items()}
        self._devtools.send("Page.setFontSizes", {"fontSizes": sizes})

    def _ask_axe_in_the_dark(self):
        self._page.emulate_media(color_scheme="dark")
        found = self._ask_axe("document", runOnly=["color-contrast", "link-in-text-block"])
        self._page.emulate_media(color_scheme="light")
        return found

    def _photograph(self, path, window):
        """Playwright's own picture of a whole page would put the text back to its usual size."""
        height = self._page.evaluate("document.querySelector(':modal') ? 0 : document.body.scrollHeight")
        self._page.set_viewport_size({"width": window.width, "height": min(max(height, window.height), 3000)})
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(b64decode(self._devtools.send("Page.captureScreenshot")["data"]))
        self._page.set_viewport_size({"width": window.width, "height": window.height})

    def _ask_axe(self, part, **options):
        found = violations(self._page, part, **options)
        return {("axe", f"{rule}: {html[:100]} {' '.join(why.split())[:240]}") for rule, html, why in found}


def list_faults(faults):
    """A line for each, but one for all that differ only in their words, as the rows of a list do."""
    alike = {re.sub("“.*?”", "", f"{fault}{sizes}"): (*fault, sizes) for fault, sizes in faults.items()}
    return "\n".join(f"{kind}: {what} [{' '.join(sizes)}]" for kind, what, sizes in sorted(alike.values()))
