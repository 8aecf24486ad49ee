"""What people do to a screenshot before they post it: crop it, resize it and draw on it."""

from collections.abc import Iterator
from dataclasses import replace
from math import cos, sin, tau
from random import Random
from typing import NamedTuple

from PIL import Image, ImageDraw

from benchmarks.screenshots.shot import Box, Shot
from minewise.core.sides import Side

SMALLEST_PIECE = 5
SMALLEST_PITCH = 13
CROP_TRIES = 200
LARGEST_PIECE = 14
NUMBERS = "12345678"
PEN_COLOURS = ("#ed1c24", "#ffd400", "#00a2e8", "#22b14c")


class Copy(NamedTuple):
    kind: str
    shot: Shot
    quality: int | None = None
    """Its quality as a JPEG. None is a PNG."""


def generate_copies(shot: Shot, turn: int, random: Random) -> Iterator[Copy]:
    """Two pictures of a position, one whole and one cut. `turn` picks their kinds."""
    window = _crop(shot, shot.window) if shot.window else shot
    piece = _cut_piece(window, random)
    quality = random.randint(55, 90)
    match turn % 6:
        case 0:
            yield from (Copy("screen", shot), Copy("piece", piece))
        case 1:
            yield from (Copy("window", window), Copy("piece-resized", _resize(piece, random), quality))
        case 2:
            yield from (Copy("screen-resized", _resize(shot, random), quality), Copy("piece", piece))
        case 3:
            yield from (Copy("window-resized", _resize(window, random)), Copy("piece", piece, quality))
        case 4:
            yield from (Copy("window", window, quality), Copy("piece-scribbled", _scribble(piece, random)))
        case _:
            yield Copy("window-scribbled", _scribble(window, random))
            yield Copy("piece-resized", _resize(piece, random))


def _crop(shot: Shot, to: Box) -> Shot:
    left, top = max(0, round(to[0])), max(0, round(to[1]))
    right, bottom = min(shot.image.width, round(to[2])), min(shot.image.height, round(to[3]))
    xs, ys = tuple(x - left for x in shot.xs), tuple(y - top for y in shot.ys)
    return replace(shot, image=shot.image.crop((left, top, right, bottom)), xs=xs, ys=ys, window=None)


def _cut_piece(shot: Shot, random: Random) -> Shot:
    """A crop through the board, with covered squares and numbers in it."""
    width, height = len(shot.rows[0]), len(shot.rows)
    for _ in range(CROP_TRIES):
        (x0, x1), (y0, y1) = _choose_range(width, random), _choose_range(height, random)
        rows = tuple(row[x0:x1] for row in shot.rows[y0:y1])
        inner = {Side.LEFT: x0 > 0, Side.TOP: y0 > 0, Side.RIGHT: x1 < width, Side.BOTTOM: y1 < height}
        squares = "".join(rows)
        if any(inner.values()) and squares.count("H") > 3 and sum(map(squares.count, NUMBERS)) > 5:
            break
    cut = shot.cut | {side for side, is_inner in inner.items() if is_inner}
    piece = replace(shot, rows=rows, xs=shot.xs[x0 : x1 + 1], ys=shot.ys[y0 : y1 + 1], cut=cut, counter=None)
    # Past a wall there is enough to see it by, and seldom enough to show a counter.
    more = [
        shot.pitch * (random.uniform(0, 0.8) if side in cut else random.uniform(0.4, 0.6)) for side in inner
    ]
    left, top, right, bottom = piece.box
    return _crop(piece, (left - more[0], top - more[1], right + more[2], bottom + more[3]))


def _choose_range(length: int, random: Random) -> tuple[int, int]:
    kept = random.randint(min(SMALLEST_PIECE, length), min(length, LARGEST_PIECE))
    start = random.choice([0, length - kept, *(random.randint(0, length - kept) for _ in range(2))])
    return start, start + kept


def _resize(shot: Shot, random: Random) -> Shot:
    scale = max(random.uniform(*random.choice([(0.5, 0.9), (1.1, 1.6)])), SMALLEST_PITCH / shot.pitch)
    size = (round(shot.image.width * scale), round(shot.image.height * scale))
    method = random.choice([Image.Resampling.BILINEAR, Image.Resampling.BICUBIC, Image.Resampling.LANCZOS])
    xs = tuple(x * size[0] / shot.image.width for x in shot.xs)
    ys = tuple(y * size[1] / shot.image.height for y in shot.ys)
    return replace(shot, image=shot.image.resize(size, method), xs=xs, ys=ys)


def _scribble(shot: Shot, random: Random) -> Shot:
    """A wobbly ring around a number. The squares whose middles it touches count as hidden."""
    pitch, xs, ys = shot.pitch, shot.xs, shot.ys
    numbers = [(x, y) for y, row in enumerate(shot.rows) for x, shown in enumerate(row) if shown in NUMBERS]
    x, y = random.choice(numbers)
    wide, tall, wobble = random.uniform(1, 2.2), random.uniform(1, 1.8), random.uniform(0, tau)
    points = [
        (
            xs[x] + pitch * (0.5 + wide * cos(angle) * (1 + 0.07 * sin(3 * angle + wobble))),
            ys[y] + pitch * (0.5 + tall * sin(angle) * (1 + 0.02 * angle)),
        )
        for angle in (tau * step / 60 for step in range(66))
    ]
    ink = Image.new("L", shot.image.size)
    ImageDraw.Draw(ink).line(points, 255, max(2, round(pitch * random.uniform(0.08, 0.18))), "curve")
    image = shot.image.copy()
    image.paste(random.choice(PEN_COLOURS), mask=ink)

    def is_touched(x: int, y: int) -> bool:
        rim = 0.2 * pitch
        return ink.crop((xs[x] + rim, ys[y] + rim, xs[x + 1] - rim, ys[y + 1] - rim)).getbbox() is not None

    rows = (
        "".join("_" if is_touched(x, y) else shown for x, shown in enumerate(row))
        for y, row in enumerate(shot.rows)
    )
    return replace(shot, image=image, rows=tuple(rows))
