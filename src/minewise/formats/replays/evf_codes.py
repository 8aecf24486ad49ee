"""The numbers that EVF gives to events, modes and settings. RMV shares the first two."""

from minewise.formats.errors import UnreadableFileError
from minewise.formats.parsing.events import EventKind
from minewise.formats.replay_mode import ReplayMode

KINDS_BY_CODE = {
    1: EventKind.MOVE,
    2: EventKind.LEFT_PRESS,
    3: EventKind.LEFT_RELEASE,
    4: EventKind.RIGHT_PRESS,
    5: EventKind.RIGHT_RELEASE,
    6: EventKind.MIDDLE_PRESS,
    7: EventKind.MIDDLE_RELEASE,
    8: EventKind.EARLY_FLAG,
    9: EventKind.BOTH_PRESS,
    10: EventKind.LEFT_CHANGE,
    11: EventKind.RIGHT_CHANGE,
    12: EventKind.MIDDLE_CHANGE,
}
END_OF_EVENTS, WAIT = 0, 255
WON_BIT, FAIR_BIT, NO_FLAGS_BIT, CONVERTED_BIT = 0x80, 0x20, 0x10, 0x08
QUESTIONS_BIT = 0x80
"""The bit that turns question marks on in real files, though the published description says off."""

MODES_BY_CODE = {
    0: ReplayMode.CLASSIC,
    1: ReplayMode.KNOWN_BOARD,
    2: ReplayMode.HINTED,
    3: ReplayMode.DENSITY,
    4: ReplayMode.WINDOWS_7,
    5: ReplayMode.NO_GUESS,
    6: ReplayMode.STRICT_NO_GUESS,
    7: ReplayMode.WEAK_NO_GUESS,
    8: ReplayMode.BLESSING,
    9: ReplayMode.FORGIVING_NO_GUESS,
    10: ReplayMode.FORGIVING,
}
"""The modes whose clicks do what they do in Classic."""
NO_RULES = 0xFFFF
"""The mode that is written for one that is not known."""


def read_mode(code: int, offset: int) -> ReplayMode:
    if code not in MODES_BY_CODE:
        raise UnreadableFileError(
            f"Byte {offset} gives game mode {code}, whose rules Minewise does not play."
        )
    return MODES_BY_CODE[code]
