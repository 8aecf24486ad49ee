"""Adventure."""

from minewise.modes.adventure.levels import all_levels
from minewise.modes.adventure.rules import Adventure, AdventureCareer
from minewise.modes.base.mode import UnavailableError
from minewise.modes.base.package import ModePackage, Progress, Screen


def _game(level: int) -> Adventure:
    return Adventure(level)


def _ending(progress: Progress[AdventureCareer]) -> dict[str, object]:
    if len(progress.career.stars) < len(all_levels()):
        raise UnavailableError("The ending comes after the last level.")
    return {"levels": all_levels()}


def _current_world(progress: Progress[AdventureCareer]) -> list[Adventure]:
    levels = all_levels()
    world = levels[min(progress.career.next_level, len(levels)) - 1].world
    return [Adventure(level.number) for level in levels if level.world == world]


_SCREENS = {
    "/adventure": Screen("map.html", lambda _: {"levels": all_levels()}, works_offline=True),
    "/adventure/ending": Screen("ending.html", _ending),
}
PACKAGE = ModePackage(
    Adventure,
    30,
    {"/adventure/{level}": _game},
    _SCREENS,
    share_done=lambda progress: len(progress.career.stars) / len(all_levels()),
    likely_games=_current_world,
    hub=lambda progress: vars(progress.career) | {"next_level": progress.career.next_level},
)
