"""Practice on ordinary boards with a chosen range of 3BV."""

from minewise.dealer.bbbv import parse_bbbv
from minewise.modes.base.package import ModePackage, Screen
from minewise.modes.base.sizes import parse_size
from minewise.modes.ranged.rules import HIGHEST_3BV, Ranged


def _game(board: str, bbbv: str) -> Ranged:
    return Ranged(*parse_size(board), *parse_bbbv(bbbv))


PACKAGE = ModePackage(
    Ranged,
    91,
    {"/practice/{board}/{bbbv}": _game},
    {"/practice": Screen("choice.html", lambda _: {"highest": HIGHEST_3BV})},
)
