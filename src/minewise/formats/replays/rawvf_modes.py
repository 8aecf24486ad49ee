"""The words of RAWVF's `Mode` line, which is free text."""

import re

from minewise.formats.replay_mode import ReplayMode

NAMES = {
    ReplayMode.CLASSIC: "Classic",
    ReplayMode.DENSITY: "Density",
    ReplayMode.WINDOWS_7: "Win7",
    ReplayMode.NO_GUESS: "No Guess",
    ReplayMode.STRICT_NO_GUESS: "No Guess (strict)",
    ReplayMode.WEAK_NO_GUESS: "No Guess (weak)",
    ReplayMode.BLESSING: "No Guess (blessing)",
    ReplayMode.UNKNOWN: "Unknown",
    ReplayMode.FORGIVING: "Lucky",
    ReplayMode.FORGIVING_NO_GUESS: "Lucky (no guess)",
    ReplayMode.HINTED: "Cheat",
    ReplayMode.KNOWN_BOARD: "UPK",
}
_UNRANKED_BY_WORD = {
    "upk": ReplayMode.KNOWN_BOARD,
    "cheat": ReplayMode.HINTED,
    "hinted": ReplayMode.HINTED,
    "lucky": ReplayMode.FORGIVING,
}


def read_mode(text: str) -> ReplayMode:
    """The mode, or Classic if none. A ranked one must be named exactly, as any other word may be an aid."""
    if not text:
        return ReplayMode.CLASSIC
    words = _split(text)
    named = (mode for mode, name in NAMES.items() if "".join(_split(name)) == "".join(words))
    mentioned = (mode for word, mode in _UNRANKED_BY_WORD.items() if word in words)
    return next(named, None) or next(mentioned, ReplayMode.UNKNOWN)


def _split(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())
