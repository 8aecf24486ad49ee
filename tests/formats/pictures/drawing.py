"""Draws positions in two skins of the tests' own, with a font that the reader was not trained on."""

from io import BytesIO
from random import Random

from PIL import Image, ImageDraw, ImageFont

from minewise.core.layout import Layout

INKS = ["", "#0000ff", "#008000", "#ff0000", "#000080", "#800000", "#008080", "#000000", "#808080"]
LIT = "0abcdef 1bc 2abdeg 3abcdg 4bcfg 5acdfg 6acdefg 7abc 8abcdefg 9abcdfg -g"
SEGMENTS = {each[0]: each[1:] for each in LIT.split()}
BARS = {
    **{"a": (1, 0, 9, 2), "b": (8, 1, 10, 9), "c": (8, 11, 10, 19), "d": (1, 18, 9, 20)},
    **{"e": (0, 11, 2, 19), "f": (0, 1, 2, 9), "g": (1, 9, 9, 11)},
}
MARGIN, HEADER = 1, 4
"""The squares' worth of window beside the board, and above it."""


def play(seed, width=16, height=12):
    """A layout, and the rows of a game on it that is about half done."""
    random = Random(seed)
    squares = [(x, y) for y in range(height) for x in range(width)]
    mines = set(random.sample(squares, len(squares) // 6))
    layout = Layout.from_rows(["".join(".*"[(x, y) in mines] for x in range(width)) for y in range(height)])
    wanted = [(x, y) for x, y in squares if x / width + y / height < random.uniform(0.8, 1.1)]
    opened = layout.grid.square_set(layout.flood(layout.grid.bits(set(wanted) - mines), layout.safe_bits))
    symbols = {square: "F" for square in sorted(mines.intersection(wanted)) if random.random() < 0.6}
    symbols |= {square: str(layout.number(square)) for square in opened}
    return layout, tuple("".join(symbols.get((x, y), "H") for x in range(width)) for y in range(height))


def draw(rows, side=32, *, dark=False, counter=None):
    size = ((len(rows[0]) + 2 * MARGIN) * side, (len(rows) + HEADER + MARGIN) * side)
    image = Image.new("RGB", size, "#15181d" if dark else "#c0c0c0")
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(side * 0.7)
    if not dark:
        left, top, right, bottom = box_of(0, 0, len(rows[0]), len(rows), side)
        _bevel(
            pen, (left - side // 5, top - side // 5, right + side // 5, bottom + side // 5), "grey", "white"
        )
    for y, row in enumerate(rows):
        for x, symbol in enumerate(row):
            left, top, right, bottom = box_of(x, y, x + 1, y + 1, side)
            (_flat_tile if dark else _classic_tile)(pen, (left, top, right - 1, bottom - 1), symbol.isdigit())
            middle, low = left + side / 2, top + side / 2
            if symbol == "F":
                pen.line(
                    (middle, low - side / 3, middle, low + side / 3), "white" if dark else "black", side // 12
                )
                pen.polygon(
                    [(middle, low - side / 3), (middle - side / 3, low - side / 7), (middle, low)], "red"
                )
            elif symbol in "123456789":
                ink = "#e8e8f0" if dark else INKS[int(symbol) % 9 or 1]
                pen.text((middle, low), symbol, ink, font, "mm", stroke_width=side // 32)
    if counter is not None:
        _draw_counter(pen, counter, side * MARGIN + 4, side, side / 16)
        _draw_counter(pen, "137", size[0] - 4 * side, side, side / 16)
    return image


def box_of(left, top, right, bottom, side=32):
    """The pixels between those lines of the grid."""
    return tuple(round(side * at) for at in (left + MARGIN, top + HEADER, right + MARGIN, bottom + HEADER))


def save(image, kind="PNG", **options):
    saved = BytesIO()
    image.save(saved, kind, **options)
    return saved.getvalue()


def _bevel(pen, box, first, second):
    left, top, right, bottom = box
    pen.rectangle(box, second)
    slope = min(right - left, bottom - top) / 2
    corners = [(left, top), (right, top), (right - slope, top + slope), (left + slope, bottom - slope)]
    pen.polygon([*corners, (left, bottom)], first)


def _classic_tile(pen, box, is_open):
    left, top, right, bottom = box
    rim = (right - left + 1) // 8
    if is_open:
        pen.rectangle(box, "grey")
        pen.rectangle((left + rim // 2, top + rim // 2, right, bottom), "#c0c0c0")
    else:
        _bevel(pen, box, "white", "grey")
        pen.rectangle((left + rim, top + rim, right - rim, bottom - rim), "#c0c0c0")


def _flat_tile(pen, box, is_open):
    left, top, right, bottom = box
    gap = (right - left) // 20 + 1
    inner = (left + gap, top + gap, right - gap, bottom - gap)
    pen.rounded_rectangle(inner, gap * 2, "#232830" if is_open else "#3f6ea5")


def _draw_counter(pen, text, left, top, unit):
    pen.rectangle((left, top, left + unit * (13 * len(text) + 1), top + 24 * unit), "black")
    for place, sign in enumerate(text):
        x, y = left + unit * (13 * place + 2), top + 2 * unit
        for name in sorted(BARS, key=lambda name: name in SEGMENTS[sign]):
            x0, y0, x1, y1 = (unit * each for each in BARS[name])
            pen.rectangle((x + x0, y + y0, x + x1, y + y1), "red" if name in SEGMENTS[sign] else "#400000")
