"""What is drawn on squares: numbers, flags and mines, in a random style."""

from collections.abc import Callable
from math import cos, sin, tau

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from scripts.picture_model import fonts
from scripts.picture_model.dice import BLACK, WHITE, Colour, Dice, shade

_SIDE = 64
# Digits 0 to 8 as strokes through a 3 by 5 grid of points, numbered in reading order as hex, with variants.
_STROKES = (
    ["02ec0"],
    ["1d", "31d", "31d ce", "31d ce", "01d ce", "01d"],
    ["0286ce", "30286ce", "0259ce", "30259ce", "302869ce"],
    ["02ec 78", "0287 78ec", "0287 78ec", "0286 68ec", "30287 78ec9"],
    ["068 2e", "068 2e", "168 2e", "09b 2e", "e269b"],
    ["2068ec", "2068ec9", "2035ec"],
    ["20ce86", "20ce86", "10ce86", "520ce86"],
    ["02e", "025d", "025ad", "3025d", "02d"],
    ["02ec0 68", "02860 68ec6"],
)
_FLAG_ICONS = {fonts.AWESOME: "\uf024\uf11d\uf024", fonts.MATERIAL: "\ue153\ue16e", fonts.SYMBOLA: "⚑⚐🚩⛳"}
_TOKENS = "🌼🌷🌻🌹🌱🌵🌲🍄🍁💀👻🎃🦴🪦⚓🛟🚧⚠⛔📍📌🔥⭐💎🔔🎈🐞🐟🐧🥕🍎🧨🔱🗡🛡🔒🕯🪧"
_MINE_ICONS = {fonts.AWESOME: "\uf1e2\uf013\uf0a3", fonts.SYMBOLA: "💣✹✸💥☀"}


def colour_in(mask: Image.Image, colour: Colour) -> Image.Image:
    picture = Image.new("RGBA", mask.size, colour)
    picture.putalpha(mask)
    return picture


def place(art: Image.Image, side: int, height: float, stretch: float = 1, shift: complex = 0) -> Image.Image:
    """A clear square with the art in its middle. The height and the shift are shares of the side."""
    tall = max(2, round(side * height))
    wide = max(1, min(round(tall * stretch * art.width / art.height), round(side * 0.9)))
    square = Image.new("RGBA", (side, side))
    corner = (round((side - wide) / 2 + shift.real * side), round((side - tall) / 2 + shift.imag * side))
    square.paste(art.resize((wide, tall), Image.Resampling.HAMMING), corner)
    return square


def choose_digits(dice: Dice, side: int, *, blocky: bool) -> Callable[[int, Colour], Image.Image]:
    """A way to draw any digit in any colour."""
    masks = _stroke_digits(dice) if dice.odds(0.55 if blocky else 0.05) else _font_digits(dice, blocky=blocky)
    if dice.odds(0.45 if blocky else 0.04):
        dots = dice.randint(8, 13)
        masks = [_pixelate(mask, dots) for mask in masks]
    height = max(dice.uniform(0.5, 0.8) if blocky else dice.uniform(0.26, 0.74), 6.5 / side)
    stretch = dice.uniform(0.8, 1.2)
    shift = complex(dice.gauss(0, 0.025), dice.gauss(0, 0.03))
    edge = dice.choice([BLACK, WHITE, dice.colour()])
    effect = dice.choices(["", "shadow", "outline", "glow"], [20, 2, 1.5, 1])[0] if side > 18 else ""

    def draw(digit: int, colour: Colour) -> Image.Image:
        square = place(colour_in(masks[digit], colour), side, height, stretch, shift)
        if not effect:
            return square
        ink = square.getchannel("A")
        if effect == "shadow":
            ink = ink.transform(ink.size, Image.Transform.AFFINE, (1, 0, -1, 0, 1, -1))
        else:
            ink = ink.filter(ImageFilter.MaxFilter(3) if effect == "outline" else ImageFilter.BoxBlur(2))
        return Image.alpha_composite(colour_in(ink, edge), square)

    return draw


def draw_flag(dice: Dice, ground: Colour) -> Image.Image:
    cloth = (dice.randint(190, 255), dice.randint(0, 70), dice.randint(0, 60))
    if dice.odds(0.4) or ground[0] > ground[1] + 90:
        cloth = dice.unlike(ground, 50)
    if dice.odds(0.05):
        return fonts.draw_emoji(dice.choice("🚩🚩🚩🏴⛳"))
    if dice.odds(0.09):
        # A themed game marks a mine with whatever suits the theme.
        return fonts.draw_emoji(dice.choice(_TOKENS))
    if dice.odds(0.04):
        return colour_in(fonts.draw_mask(fonts.choose_font(dice), dice.choice("FF!P"), 1), cloth)
    if dice.odds(0.2):
        return colour_in(_choose_icon(dice, _FLAG_ICONS), cloth)
    return _draw_pennant(dice, cloth, ground)


def _draw_pennant(dice: Dice, cloth: Colour, ground: Colour) -> Image.Image:
    art = Image.new("RGBA", (_SIDE * 2, _SIDE * 2))
    pen = ImageDraw.Draw(art)
    pole = dice.choice([cloth, BLACK if sum(ground) > 250 else WHITE, dice.unlike(ground, 50)])
    x, top, foot, thick = _SIDE, 32, 96, dice.randint(2, 8)
    drop, reach = dice.uniform(24, 44), dice.uniform(22, 52) * dice.choice([-1, 1])
    pen.rectangle((x - thick / 2, top + dice.maybe(0.4, 0, drop), x + thick / 2, foot), pole)
    wave = dice.maybe(0.4, -6, 6)
    tips = dice.choice(
        [[(1, 0.5)], [(1, 0.5)], [(1, dice.random())], [(1, 0), (1, 1)], [(1, 0.1), (0.7, 0.5), (1, 0.9)]]
    )
    first, last = tips[0][1] * drop / 2, (1 + tips[-1][1]) * drop / 2
    outline = [
        (x, top),
        (x + reach / 2, top + first + wave),
        *((x + reach * far, top + drop * low) for far, low in tips),
        (x + reach / 2, top + last + wave),
        (x, top + drop),
    ]
    pen.polygon(outline, cloth, shade(cloth, -90) if dice.odds(0.2) else None, 2)
    if dice.odds(0.15):
        # A mound or a heap, as games set in a field have.
        pen.ellipse((x - 26, foot - dice.uniform(8, 26), x + 26, foot + 4), dice.colour())
    if dice.odds(0.6):
        wide, tall = dice.uniform(10, 28), dice.uniform(4, 13)
        match dice.randrange(4):
            case 0:
                pen.polygon([(x - wide, foot), (x, foot - tall * 1.4), (x + wide, foot)], pole)
            case 1:
                pen.ellipse((x - wide, foot - tall, x + wide, foot + 2), pole)
            case steps:
                pen.rectangle((x - wide, foot - tall, x + wide, foot), pole)
                if steps == 3:
                    pen.rectangle((x - wide / 2, foot - tall * 1.6, x + wide / 2, foot), pole)
    art = art.rotate(dice.maybe(0.25, -25, 25))
    return art.crop(art.getbbox())


def draw_mine(dice: Dice, ground: Colour) -> Image.Image:
    colour = BLACK if sum(ground) > 300 and dice.odds(0.6) else dice.unlike(ground)
    if dice.odds(0.1):
        return fonts.draw_emoji(dice.choice("💣💥"))
    if dice.odds(0.2):
        return colour_in(_choose_icon(dice, _MINE_ICONS), colour)
    art = Image.new("RGBA", (_SIDE, _SIDE))
    pen, spikes, thick = ImageDraw.Draw(art), dice.choice([4, 6, 8, 8, 8, 12]), dice.randint(3, 9)
    for spike in range(spikes):
        pen.line(
            (32, 32, 32 + 31 * cos(tau * spike / spikes), 32 + 31 * sin(tau * spike / spikes)), colour, thick
        )
    pen.circle((32, 32), dice.uniform(18, 26), colour)
    if dice.odds(0.6):
        pen.circle((25, 25), dice.uniform(3, 6), WHITE)
    return art


def draw_note(dice: Dice, ground: Colour, side: int) -> Image.Image:
    """What else is put on a covered square: a question mark, a solver's odds, or a spot."""
    colour = BLACK if sum(ground) > 350 and dice.odds(0.4) else dice.unlike(ground, 50)
    font = fonts.choose_font(dice)
    match dice.randrange(4):
        case 0 | 1:
            mark = colour_in(fonts.draw_mask(font, "?", dice.randint(0, 2)), colour)
            return place(mark, side, dice.uniform(0.4, 0.8), dice.uniform(0.9, 1.3))
        case 2:
            text = dice.choice(["50", "33", "12", "25%", "0.17", "100", "8.4", "67", "20"])
            return place(colour_in(fonts.draw_mask(font, text), colour), side, dice.uniform(0.2, 0.4))
    spot = fonts.draw_mask(fonts.find_fonts(fonts.SYMBOLA)[0], dice.choice("■■●✓✕○"))
    return place(colour_in(spot, colour), side, dice.uniform(0.25, 0.7))


def _choose_icon(dice: Dice, icons: dict[str, str]) -> Image.Image:
    family = dice.choice(sorted(icons))
    return fonts.draw_mask(fonts.find_fonts(family)[0], dice.choice(icons[family]))


def _font_digits(dice: Dice, *, blocky: bool) -> list[Image.Image]:
    font, weight = fonts.choose_font(dice), dice.choice([0, 1, 2] if blocky else [0, 0, 0, 1])
    masks = [fonts.draw_mask(font, str(digit), weight) for digit in range(9)]
    widen = dice.uniform(1, 1.4) if blocky else 1
    return [mask.resize((round(mask.width * widen), mask.height)) for mask in masks]


def _stroke_digits(dice: Dice) -> list[Image.Image]:
    """Digits of straight strokes with cut corners, as pixel fonts have."""
    wide, tall = dice.randint(34, 62), 60
    stem = dice.uniform(0.17, 0.33) * wide
    bar, cut = min(stem, dice.uniform(8, 13)), dice.maybe(0.8, 2, 8)
    masks = []
    for digit, variants in enumerate(_STROKES):
        mask = Image.new("L", (wide + 1, tall + 1))
        pen = ImageDraw.Draw(mask)
        narrow = dice.uniform(0.6, 0.9) if digit == 1 else 1
        for stroke in dice.choice(variants).split():
            places = [divmod(int(point, 16), 3) for point in stroke]
            points = np.array(
                [complex(x * narrow * (wide - stem) / 2, y * (tall - bar) / 4) for y, x in places]
            )
            for dot in _trace(points, 0 if digit in (1, 4, 7) else cut):
                pen.rectangle((dot.real, dot.imag, dot.real + stem, dot.imag + bar), 255)
        masks.append(mask.crop(mask.getbbox()))
    return masks


def _trace(points: np.ndarray, cut: float) -> np.ndarray:
    """Dots along a path whose corners are cut."""
    ways = np.diff(points) / abs(np.diff(points))
    ends = np.stack([points[:-1] + ways * cut, points[1:] - ways * cut], 1).ravel()
    if points[0] == points[-1]:
        ends = np.append(ends, ends[0])
    else:
        ends[0], ends[-1] = points[0], points[-1]
    along = np.append(0, np.cumsum(abs(np.diff(ends))))
    return np.interp(np.linspace(0, along[-1], int(along[-1] / 3) + 2), along, ends)


def _pixelate(mask: Image.Image, dots: int) -> Image.Image:
    small = mask.resize((max(1, round(dots * mask.width / mask.height)), dots), Image.Resampling.BOX)
    ink = np.asarray(small) > 0.45 * np.asarray(small).max()
    return Image.fromarray(ink.astype(np.uint8) * 255).resize(mask.size, Image.Resampling.NEAREST)
