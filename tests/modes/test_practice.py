from dataclasses import replace

from minewise.core.moves import Move, MoveKind
from minewise.modes.base.mode import Nothing
from minewise.modes.practice.rules import Practice
from minewise.play.transfer.opening import read_board_link
from minewise.text.wording import to_text

CHALLENGE = Practice(("...", "..*"), (0, 0), 1234)
RELEASED_LINK = "1.eNqrVspJrMwvLVGyilbS09NS0gGSekqxOkrFJYlFIFEDHQMgLyk1sSQ-t1jJytDI2KQWAJZaDvw"


def test_a_challenge_says_that_its_time_had_help():
    helped = read_board_link(replace(CHALLENGE, beat_assisted=True).path.removeprefix("/board/"))
    game = helped.begin(Nothing(), None)
    assert (
        to_text(helped.scene(game).tip)
        == "Your friend cleared this board in 1.234 s with hints. Can you beat that?"
    )
    for square in ((0, 0), (2, 0)):
        game = helped.apply(game, Move(MoveKind.OPEN, square, 1000))
    assert to_text(helped.story(game, Nothing()).text).endswith(
        "than your friend. Their time was set with hints."
    )
    assert helped.slot != CHALLENGE.slot


def test_a_challenge_without_help_keeps_its_link_and_its_slot():
    challenge = read_board_link(RELEASED_LINK)
    assert challenge.path == f"/board/{RELEASED_LINK}"
    assert challenge.slot == "board/3f05e446bfb887dbfd6402dd15d0b8ef"
