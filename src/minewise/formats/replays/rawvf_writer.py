"""Writes RAWVF, with only the events that every version of its reference parser reads.

That leaves out `mt`, so one setting of question marks, in the header, has to serve the whole game.
"""

from collections.abc import Iterator

from minewise.core.figures import Units
from minewise.formats.contents import Contents
from minewise.formats.parsing.events import STANDARD_SQUARE_SIZE, EventKind
from minewise.formats.replay import UNRANKED, MouseTrack
from minewise.formats.replays import rawvf_modes

_LEVELS = {(8, 8, 10): "Beginner", (16, 16, 40): "Intermediate", (30, 16, 99): "Expert"}
"""The levels as replay programs know them, with Beginner on 8x8."""
_RIGHT_CLICK = (EventKind.RIGHT_PRESS, EventKind.RIGHT_RELEASE)
_STAND_INS: dict[EventKind, tuple[EventKind, ...]] = {
    EventKind.EARLY_FLAG: _RIGHT_CLICK,
    EventKind.TOGGLE_QUESTIONS: (EventKind.MOVE,),
}


def caveats(contents: Contents) -> Iterator[str]:
    replay = contents.require_replay()
    if replay.has_questions and replay.track.skipping_questions:
        yield "Question marks are on throughout, so taking off a flag is always two right clicks."
    yield UNRANKED


def write(contents: Contents) -> bytes:
    replay = contents.require_replay()
    layout = replay.layout
    width, height, mines = size = layout.grid.width, layout.grid.height, layout.mine_bits.bit_count()
    track = replay.track
    questions = replay.has_questions or (track.questions and not track.skipping_questions)
    header = {
        "RawVF_Version": "Rev6",
        "Program": replay.program,
        "Player": replay.player,
        "Level": _LEVELS.get(size, "Custom"),
        "Width": width,
        "Height": height,
        "Mines": mines,
        "Marks": "On" if questions else "Off",
        "Time": _to_seconds(replay.time_ms),
        "BBBV": Units(layout).total,
        "Status": replay.outcome.title(),
        "Mode": rawvf_modes.NAMES[replay.mode],
    }
    if replay.played_at:
        header["Timestamp"] = replay.played_at.isoformat(timespec="milliseconds")
    lines = [
        *(f"{key}: {value}" for key, value in header.items()),
        "Board:",
        *(row.replace(".", "0") for row in layout.rows),
        "Events:",
        *_generate_event_lines(track, questions),
        "",
    ]
    return "\n".join(lines).encode()


def _generate_event_lines(track: MouseTrack, questions: bool) -> Iterator[str]:
    size = STANDARD_SQUARE_SIZE
    for index, (time_ms, kind, x, y) in enumerate(track.events):
        # Some readers ignore a stated size of square, and some refuse a time below zero.
        x, y = x * size // track.square_size, y * size // track.square_size
        seconds = _to_seconds(max(0, time_ms))
        kinds = _STAND_INS.get(kind, (kind,))
        if questions and index in track.skipping_questions:
            kinds = (*_RIGHT_CLICK, kind)
        for written in kinds:
            yield f"{seconds} {written} {x // size + 1} {y // size + 1} ({x} {y})"


def _to_seconds(time_ms: int) -> str:
    return f"{time_ms // 1000}.{time_ms % 1000:03}"
