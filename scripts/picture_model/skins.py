"""Made-up looks for a board's squares."""

from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from scripts.picture_model.dice import Colour, Dice, blend, shade


@dataclass(frozen=True)
class Tile:
    """The look of a bare square. Lengths are shares of its side, and light is in levels of 255."""

    colour: Colour
    ground: Colour
    """What shows in the gaps between tiles."""
    gaps: tuple[float, float] = (0, 0)
    """The gap at the top and left, and that at the bottom and right."""
    radius: float = 0
    rim: float = 0
    rim_light: tuple[float, float, float, float] = (0, 0, 0, 0)
    """Added to the rim at the top, right, bottom and left."""
    is_rim_soft: bool = False
    slope: complex = 0
    """Light that is added from one side to the other, across and down."""
    gloss: float = 0
    glow: float = 0
    dash: float = 0
    """How far from each corner the gaps are filled in, which leaves dashes."""
    pattern: int = 0
    """The seed of a texture, or 0 for none."""

    def draw(self, side: int) -> NDArray[np.float32]:
        along = (np.arange(side, dtype=np.float32) + 0.5) / side
        x, y = np.meshgrid(along, along)
        before, after = self.gaps
        edges = np.stack([y - before, 1 - after - x, 1 - after - y, x - before])
        across, down = np.minimum(edges[1], edges[3]), np.minimum(edges[0], edges[2])
        corner = np.hypot(np.maximum(self.radius - across, 0), np.maximum(self.radius - down, 0))
        depth = np.where(corner > 0, np.minimum(self.radius - corner, edges.min(0)), edges.min(0))
        in_rim = (
            (self.rim - depth) / (self.rim + 1e-6) if self.is_rim_soft else (self.rim - depth) * side + 0.5
        )
        light = in_rim.clip(0, 1) * np.array(self.rim_light)[edges.argmin(0)]
        light += self.slope.real * (x - 0.5) + self.slope.imag * (y - 0.5)
        light += self.gloss * (y + 0.3 * x < 0.55) + self.glow * (
            0.25 - 2 * (x - 0.5) ** 2 - 2 * (y - 0.5) ** 2
        )
        if self.pattern:
            light += _draw_pattern(Dice(self.pattern), x, y)
        cover = (depth * side + 0.5).clip(0, 1)
        cover[np.maximum(across, down) < self.dash] = 1
        face = (np.array(self.colour) + light[..., None]).clip(0, 255)
        return (self.ground + (face - self.ground) * cover[..., None]).astype(np.float32)


def _draw_pattern(dice: Dice, x: NDArray[np.float32], y: NDArray[np.float32]) -> NDArray[np.float64]:
    """Stripes, a grain or a boss in the middle."""
    strength = dice.spread(6, 45) * dice.choice([-1, 1])
    if dice.odds(0.3):
        power = dice.choice([1, 2, 8])
        return strength * (abs(x - 0.5) ** power + abs(y - 0.5) ** power < dice.uniform(0.08, 0.36) ** power)
    count, reach = dice.choice([1, 2, 12, 12]), dice.spread(10, 60)
    waves = (
        np.sin(dice.gauss(0, reach) * x + dice.gauss(0, reach) * y + dice.uniform(0, 7)) for _ in range(count)
    )
    return strength * sum(waves) / count**0.5 / 2


@dataclass
class Skin:
    covered: Tile
    empty: Tile
    page: Colour
    flagged: Tile | None = None
    numbered: list[Tile] = field(default_factory=list)
    """Tiles for 1 to 8, where they differ from an empty one."""
    checker: tuple[float, float] = (0, 0)
    """Light added to every other covered square, and to every other open one."""
    blob: float = 0
    """If set, the covered squares are drawn as one shape, whose corners have this radius."""
    outline: float = 0
    """The width of a line around the covered squares together."""
    is_classic: bool = False


def make_skin(dice: Dice) -> Skin:
    skin = dice.choices([_make_classic, _make_tiled, _make_chequered, _make_merged], [26, 42, 9, 23])[0](dice)
    if not skin.is_classic and not skin.blob and dice.odds(0.15):
        share = dice.uniform(0.15, 0.6)
        base = dice.choice([skin.empty.colour, dice.near(skin.empty.colour, 10, 80)])
        tints = [dice.vivid() for _ in range(8)] if dice.odds(0.8) else [dice.colour()] * 8
        skin.numbered = [replace(skin.empty, colour=blend(base, tint, share)) for tint in tints]
    if dice.odds(0.03 if skin.is_classic else 0.14):
        skin.covered = replace(skin.covered, pattern=dice.getrandbits(30))
    if not skin.numbered and dice.odds(0.06):
        skin.empty = replace(skin.empty, pattern=dice.getrandbits(30))
    if skin.flagged is None and dice.odds(0.05 if skin.is_classic else 0.3):
        colour = dice.choice([dice.colour(), dice.near(skin.covered.colour, 10, 60)])
        skin.flagged = replace(skin.covered, colour=colour)
    return skin


def _make_classic(dice: Dice) -> Skin:
    grey = dice.choice([192, 192, 198, dice.randint(150, 235), dice.randint(40, 110)])
    face = (
        dice.colour() if dice.odds(0.2) else blend((grey, grey, grey), dice.vivid(), dice.maybe(0.3, 0, 0.1))
    )
    floor = dice.choice([face, face, dice.near(face, 4, 40), dice.near(face, 4, 140)])
    line = shade(floor, -dice.uniform(15, 80)) if sum(floor) > 150 else dice.near(floor, 10, 50)
    width = dice.choice([1 / 16, dice.uniform(0.02, 0.09)])
    gaps = dice.choice([(width, 0), (width, 0), (width / 2, width / 2), (0, width)])
    light, dark = dice.uniform(20, 80), -dice.uniform(25, 90)
    rim = dice.choice([1 / 8, dice.uniform(0.04, 0.17)])
    covered = Tile(face, line, gaps if dice.odds(0.3) else (0, 0), 0, rim, (light, dark, dark, light))
    empty = Tile(floor, line, gaps)
    if dice.odds(0.12):
        empty = replace(empty, gaps=(0, 0), rim=width, rim_light=(dark, light, light, dark))
    page = dice.choice([face, face, dice.colour()])
    return Skin(replace(covered, is_rim_soft=dice.odds(0.12)), empty, page, is_classic=True)


def _make_tiled(dice: Dice) -> Skin:
    floor, page = dice.colour(), dice.colour()
    face = dice.near(floor, 14, 90) if dice.odds(0.35) else dice.unlike(floor, 25)
    page = dice.choice([page, page, dice.near(floor, 4, 40), dice.near(floor, 4, 40), floor])
    ground = dice.choice([page, page, page, dice.colour(), dice.near(floor, 8, 80), shade(face, -60)])
    gap, radius = dice.spread(0.006, 0.08), dice.maybe(0.6, 0.03, 0.25) or dice.maybe(0.05, 0.3, 0.45)
    gaps = dice.choice([(gap, gap)] * 4 + [(0, gap * 1.5), (gap * 1.5, 0)])
    covered, empty = Tile(face, ground, gaps, radius), Tile(floor, ground, gaps, radius)
    if dice.odds(0.15):
        empty = Tile(floor, dice.near(floor, 5, 60), (gap / 2, gap / 2))
    if dice.odds(0.6):
        covered = _decorate(dice, covered, 1)
    if dice.odds(0.3):
        empty = _decorate(dice, empty, -0.5)
    checker = (dice.maybe(0.08, -14, 14), dice.maybe(0.15, -16, 16))
    return Skin(covered, empty, page, checker=checker)


def _decorate(dice: Dice, tile: Tile, relief: float) -> Tile:
    light, dark = relief * dice.uniform(10, 80), -relief * dice.uniform(10, 90)
    rims = [(light, dark, dark, light)] * 2 + [
        (0, 0, dark, 0),
        (light, 0, dark, 0),
        (dark,) * 4,
        (light,) * 4,
    ]
    return replace(
        tile,
        rim=dice.maybe(0.8, 0.03, 0.2),
        rim_light=dice.choice(rims),
        is_rim_soft=dice.odds(0.5),
        slope=relief * complex(dice.maybe(0.3, -60, 30), dice.maybe(0.5, -70, 30)),
        gloss=relief * dice.maybe(0.15, 8, 40),
        glow=relief * dice.maybe(0.25, -60, 90),
    )


def _make_chequered(dice: Dice) -> Skin:
    floor = dice.colour()
    face = dice.unlike(floor, 25)
    checker = (dice.choice([-1, 1]) * dice.uniform(4, 16), dice.choice([-1, 1]) * dice.uniform(4, 20))
    outline = dice.maybe(0.7, 0.04, 0.12)
    return Skin(Tile(face, face), Tile(floor, floor), dice.colour(), checker=checker, outline=outline)


def _make_merged(dice: Dice) -> Skin:
    floor = dice.choice([dice.colour(), dice.hue(dice.maybe(0.5, 0, 0.3), dice.choice([0.13, 0.2, 0.96, 1]))])
    face, gap = dice.unlike(floor, 40), dice.spread(0.004, 0.02)
    covered, empty, checker = Tile(face, face), Tile(floor, floor), 0.0
    if dice.odds(0.5):
        dash = dice.maybe(0.8, 0.1, 0.25)
        empty = Tile(floor, dice.near(floor, 20, 80), (gap, gap), dash=dash)
        if dice.odds(0.6):
            covered = Tile(face, dice.near(face, 8, 50), (gap, gap), dash=dash)
    elif dice.odds(0.75):
        inset = dice.maybe(0.6, 0.02, 0.08)
        empty, checker = Tile(floor, floor, (inset, inset), inset * 2), dice.near(floor, 3, 22)[0] - floor[0]
    if dice.odds(0.2):
        covered = Tile(face, dice.near(face, 8, 50), (gap, gap))
    flagged = blend(floor, dice.choice([face, dice.unlike(floor)]), dice.uniform(0.2, 1))
    page = floor if dice.odds(0.7) else dice.choice([dice.colour(), dice.near(floor, 6, 40)])
    blob = dice.uniform(0.06, 0.3)
    return Skin(
        covered, empty, page, Tile(flagged, flagged), checker=(dice.maybe(0.2, -10, 10), checker), blob=blob
    )
