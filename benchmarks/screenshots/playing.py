"""Plays another program to the middle of a game, by moves that are proved safe."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from random import Random

from PIL import Image

from benchmarks.screenshots.desktop import SCREEN, Desktop
from benchmarks.screenshots.numbering import Numbering, agreed, narrow, to_position
from benchmarks.screenshots.programs import Setup
from benchmarks.screenshots.shot import Box, Shot
from benchmarks.screenshots.tiles import Looks, Tiles, to_pixels
from minewise.core.grid import Square
from minewise.core.position import without_count
from minewise.core.position_rows import position_rows
from minewise.formats.pasted.fitting import find_misfit
from minewise.solver.certainties import find_certainties

SHOTS = 2
MOST_GAMES = 200
"""In some programs the first click is not safe, and few games get going."""
MOST_ROUNDS = 12
FEWEST_OPEN = 18
LEFT_BUTTON, RIGHT_BUTTON = 1, 3


@dataclass(frozen=True)
class Moment:
    """A screen whose open tiles are known by their looks, and perhaps not yet by their numbers."""

    image: Image.Image
    seen: dict[Square, int]
    flags: frozenset[Square]


class Sitting:
    """Games in one window of one size, so that what is learnt of the tiles holds for the next game."""

    def __init__(self, desktop: Desktop, setup: Setup, random: Random) -> None:
        self._desktop, self._setup, self._random = desktop, setup, random
        width, height = setup.window or (800, 600)
        self._corner = (
            random.randint(5, SCREEN[0] - width - 40),
            random.randint(30, SCREEN[1] - height - 60),
        )
        self._numberings: list[Numbering] = [{}]
        with self._starting(setup.plain_settings or setup.settings) as window:
            self._window, self._tiles = window, Tiles.find(desktop.look(), window, setup.size.grid)
        self._looks = Looks(self._tiles)

    def take_shots(self) -> list[Shot]:
        moments: list[Moment] = []
        for _ in range(MOST_GAMES):
            with self._starting(self._setup.settings) as window:
                played = list(self._play()) if window == self._window else []
            if not self._numberings:
                # Some tile was taken for another, so nothing that was learnt can be trusted.
                moments, self._numberings, self._looks = [], [{}], Looks(self._tiles)
                continue
            # A long game gives its middle as well as its end.
            moments += [played[len(played) // 3], played[-1]] if len(played) > 3 else played[-1:]
            numbering = agreed(self._numberings)
            known = [moment for moment in moments if numbering.keys() >= set(moment.seen.values())]
            if len(known) >= SHOTS:
                return [self._to_shot(moment, numbering) for moment in known[:SHOTS]]
        raise RuntimeError(f"{MOST_GAMES} games of {self._setup.command} gave too few positions.")

    @contextmanager
    def _starting(self, settings: Mapping[str, str]) -> Iterator[Box]:
        """Run the program until the block ends, which is given its window."""
        for name, text in settings.items():
            path = self._desktop.home / ".config" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        with self._desktop.running(self._setup.command.split(), self._setup.environment):
            yield self._desktop.place_window(self._corner, self._setup.window)

    def _play(self) -> Iterator[Moment]:
        """A moment after each round of clicks that leaves flags on the board."""
        desktop, size, random = self._desktop, self._setup.size, self._random
        tiles, looks = self._tiles, self._looks
        before = to_pixels(desktop.look(tiles.box))
        seen, flags = dict[Square, int](), set[Square]()
        safe, mines = (
            [(random.randrange(1, size.width - 1), random.randrange(1, size.height - 1))],
            list[Square](),
        )
        if self._setup.opens_itself:
            tiles.cover_all(before)
            safe = []
        for _ in range(MOST_ROUNDS):
            desktop.click(map(tiles.middle, mines), RIGHT_BUTTON)
            desktop.click(map(tiles.middle, safe), LEFT_BUTTON)
            flags.update(mines)
            image = desktop.look(tiles.box)
            pixels = to_pixels(image)
            changed = tiles.list_changed(before, pixels)
            opened = changed - flags
            is_in_play = len(opened) < 0.85 * (size.width * size.height - size.mines)
            if not (changed >= {*safe, *flags} and is_in_play and (seen or _is_opening(tiles, opened))):
                return
            seen = {
                square: seen[square] if square in seen else looks.identify(pixels, square)
                for square in opened
            }
            self._numberings = narrow(self._numberings, size, seen)
            if not self._numberings:
                return
            if flags and len(opened) >= FEWEST_OPEN:
                yield Moment(image, seen, frozenset(flags))
            proved = find_certainties(without_count(to_position(size, seen, agreed(self._numberings))))
            safe = [square for square in sorted(proved.safe - opened) if random.random() < 0.8]
            mines = [square for square in sorted(proved.mines - flags) if random.random() < 0.4]
            if not safe and not mines:
                return

    def _to_shot(self, moment: Moment, numbering: Numbering) -> Shot:
        window, tiles, size = self._window, self._tiles, self._setup.size
        position = replace(to_position(size, moment.seen, numbering), flags=moment.flags)
        assert find_misfit(replace(position, known_mines=moment.flags)) is None
        # Xvfb's own background is black, as no desktop is.
        image = Image.merge("RGB", [_draw_shade(self._random) for _ in range(3)])
        image.paste(moment.image.crop(window), (int(window[0]), int(window[1])))
        counter = size.mines - len(moment.flags) if self._setup.counts_down else None
        return Shot(image, tuple(position_rows(position)), tiles.xs, tiles.ys, counter, window=window)


def _is_opening(tiles: Tiles, opened: set[Square]) -> bool:
    """Whether these are empty squares with their neighbours. A mine would show the others, all over."""
    grid, bits = tiles.grid, tiles.grid.bits(opened)
    inner = bits & ~grid.spread(grid.everything & ~bits)
    return bool(inner) and grid.spread(inner) == bits


def _draw_shade(random: Random) -> Image.Image:
    return Image.frombytes("L", (4, 3), random.randbytes(12)).resize(SCREEN, Image.Resampling.BICUBIC)
