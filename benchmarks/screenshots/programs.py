"""The other programs: how to start each of their skins, at several sizes."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from minewise.core.size import PRESETS, Size

EASY, MEDIUM, HARD = PRESETS.values()
EIGHT_BY_EIGHT = Size(8, 8, 10)
DARK = {"GTK_THEME": "Adwaita:dark"}


@dataclass(frozen=True)
class Setup:
    command: str
    size: Size
    window: tuple[int, int] | None = None
    """The size to give the window, if the program's own will not do."""
    settings: Mapping[str, str] = field(default_factory=dict)
    """The text of files, by their paths under `~/.config`."""
    environment: Mapping[str, str] = field(default_factory=dict)
    counts_down: bool = True
    """Whether it shows the mines left. Others show the flags and the total."""
    plain_settings: Mapping[str, str] | None = None
    """Settings with the same geometry and clear edges, in which to measure the tiles."""
    opens_itself: bool = False
    """Whether a game starts with a patch open."""


def _tatham() -> list[Setup]:
    return [
        Setup("sgt-mines 9x9n12", Size(9, 9, 12), counts_down=False),
        Setup("sgt-mines 16x16n40", MEDIUM, (720, 780), counts_down=False),
        Setup("sgt-mines 30x16n99", HARD, (980, 620), environment=DARK, counts_down=False),
    ]


def _gnome_mines(theme: str) -> list[Setup]:
    settings = {"glib-2.0/settings/keyfile": f"[org/gnome/Mines]\ntheme='{theme}'\n"}
    # At these heights every tile is of one size, so that equal tiles match.
    levels = (
        ("small", EIGHT_BY_EIGHT, (800, 572)),
        ("medium", MEDIUM, (940, 732)),
        ("big", HARD, (1400, 652)),
    )
    return [
        Setup(
            f"gnome-mines --{level}",
            size,
            window,
            settings,
            DARK if size is MEDIUM else {},
            counts_down=False,
        )
        for level, size, window in levels
    ]


def _kmines(theme: str) -> list[Setup]:
    levels = (("Easy", EASY, (560, 500)), ("Medium", MEDIUM, (900, 860)), ("Hard", HARD, (1300, 820)))
    text = "[KgDifficulty]\nLevel={}\n[KgTheme]\nTheme=themes/{}.desktop\n"
    return [
        Setup(
            "kmines",
            size,
            window,
            {"kminesrc": text.format(level, theme)},
            plain_settings={"kminesrc": text.format(level, "default")},
            counts_down=False,
        )
        for level, size, window in levels
    ]


def _xdemineur() -> list[Setup]:
    sizes = (Size(12, 9, 15), MEDIUM, Size(30, 16, 80))
    return [
        Setup(f"xdemineur -geometry {size.width}x{size.height} -m {size.mines}", size, opens_itself=True)
        for size in sizes
    ]


def _xbomb() -> list[Setup]:
    levels = ((1, EIGHT_BY_EIGHT, (440, 500)), (2, MEDIUM, None), (3, HARD, (980, 590)))
    return [Setup(f"xbomb -square -{level}", size, window) for level, size, window in levels]


TUNING = {"tatham": _tatham(), "kmines": _kmines("default"), "gnome-mines": _gnome_mines("bgcolors")}
KEPT_OUT = {
    "ace-of-penguins": [Setup("ace-minesweeper", Size(32, 32, 200))] * 3,
    "xdemineur": _xdemineur(),
    "xbomb": _xbomb(),
    **{f"kmines-{theme}": _kmines(theme) for theme in ("classic", "green", "graveyard-mayhem")},
    **{f"gnome-mines-{theme}": _gnome_mines(theme) for theme in ("default", "classic")},
}
