"""A screenshot is answered on its picture in the two engines that the other browser tests leave out."""

import json

import pytest

from tests.engines.test_main_path import READY, cell, text_of
from tests.support.seeding import seed_game
from tests.support.webdriver import firefox, webkit

pytestmark = pytest.mark.slow

DROP = """(() => {
    const dataTransfer = new DataTransfer();
    const bytes = Uint8Array.from(atob(%s), (letter) => letter.charCodeAt(0));
    dataTransfer.items.add(new File([bytes], "shot.png", {type: "image/png"}));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
})()"""


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_dropped_screenshot_is_answered_and_a_square_corrected(engine, tmp_path, server, database):
    _, layout = seed_game(database)
    with engine(tmp_path) as window:
        window.visit(f"{server.url}/classic/beginner")
        window.until(READY)
        window.evaluate(DROP % json.dumps(window.screenshot()))
        window.until(f"{text_of('#verdict')} === 'Yes, there is a safe move'")
        assert window.evaluate("document.querySelector('.backing canvas').width") > 0
        while not window.evaluate("!!document.querySelector('[data-note~=answer]')"):
            window.evaluate("document.querySelector('.advice .primary:not([hidden])').click()")
        answer = window.evaluate("({...document.querySelector('[data-note~=answer]').dataset})")
        assert (int(answer["x"]), int(answer["y"])) not in layout.mines
        window.click(cell((3, 4)))
        window.click("#checker [value=F]")
        window.until(f"document.querySelector('{cell((3, 4))}').dataset.state === 'flag'")
