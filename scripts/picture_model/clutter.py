"""All that a screenshot shows besides the board: windows, words, frames, pointers and scribbles."""

from math import cos, sin, tau
from string import ascii_letters, digits

import numpy as np
from PIL import Image, ImageDraw

from scripts.picture_model import art, fonts
from scripts.picture_model.dice import BLACK, WHITE, Colour, Dice, shade

Box = tuple[float, float, float, float]
_WORDS = (
    "Game|Help|Mines|New|Easy|Expert|Time|00:42|10|99|Settings|Flags: 3/10|1 2 3|Pause|Score 120|040|16x16"
)


def draw_page(dice: Dice, size: tuple[int, int], colour: Colour, side: int) -> Image.Image:
    page = Image.new("RGB", size, colour if dice.odds(0.6) else dice.colour())
    if dice.odds(0.2):
        detail = int(dice.spread(2, 60))
        noise = dice.colour() + dice.arrays.normal(
            0, dice.spread(4, 60), (detail, detail, dice.choice([1, 3]))
        )
        page = Image.fromarray(noise.clip(0, 255).astype(np.uint8)).resize(size, Image.Resampling.BILINEAR)
    if dice.odds(0.06):
        pen, step, line = ImageDraw.Draw(page), round(side * dice.spread(0.3, 1.8)), dice.near(colour, 8, 60)
        for at in range(dice.randrange(step), max(size), step):
            pen.line([(at, 0), (at, size[1])], line)
            pen.line([(0, at), (size[0], at)], line)
    for _ in range(dice.choice([0, 0, 2, 4, 8])):
        x, y = dice.uniform(-0.2, 1) * size[0], dice.uniform(-0.2, 1) * size[1]
        draw_panel(dice, page, (x, y, x + side * dice.spread(1, 20), y + side * dice.spread(0.7, 12)), side)
    return page


def draw_panel(dice: Dice, page: Image.Image, box: Box, side: int, colour: Colour | None = None) -> None:
    """A bar, a button or a window, with words and icons on it."""
    colour = colour or dice.colour()
    edge = dice.near(colour, 20, 120) if dice.odds(0.3) else None
    _draw_box(ImageDraw.Draw(page), box, dice.maybe(0.3, 0, side / 2), colour, edge)
    write_on(dice, page, box, side, colour)


def write_on(dice: Dice, page: Image.Image, box: Box, side: int, ground: Colour) -> None:
    left, top, right, bottom = box
    tall = round(min(side * dice.spread(0.25, 1.1), (bottom - top) * 0.7))
    if tall < 4:
        return
    font, ink = (
        fonts.find_fonts(dice.choice(["DejaVuSans.", "Roboto-B", "LiberationSerif-R"]))[0],
        dice.unlike(ground),
    )
    y = top + dice.random() * min(bottom - top - tall, 2 * side)
    for _ in range(dice.choice([1, 1, 2, 6])):
        x = max(left, 0) + dice.uniform(0, 2 * side)
        while y + tall <= bottom:
            is_icon = dice.odds(0.3)
            mask = fonts.draw_icon(dice) if is_icon else fonts.draw_mask(font, dice.choice(_WORDS.split("|")))
            wide = max(1, min(tall * mask.width // mask.height, tall * 8))
            if x + wide > min(right, page.width):
                break
            if dice.odds(0.15):
                ImageDraw.Draw(page).rectangle((x - 2, y - 2, x + wide + 2, y + tall + 2), dice.colour(), ink)
            page.paste(ink, (round(x), round(y)), mask.resize((wide, tall), Image.Resampling.BILINEAR))
            x += wide + side * dice.spread(0.3, 8)
        y += tall * dice.uniform(1.4, 2.5)


def draw_surround(
    dice: Dice, page: Image.Image, board: Box, side: int, colour: Colour, *, is_classic: bool
) -> None:
    """The game's own window about its board, with a frame, and bars or buttons beside it."""
    pen = ImageDraw.Draw(page)
    rims = [dice.spread(0.04, 0.3) * side] if dice.odds(0.85 if is_classic else 0.3) else []
    rims += [
        dice.spread(0.05, 0.7) * side
        for _ in range(dice.choice([0, 1, 2, 2] if is_classic else [0, 0, 1, 1]))
    ]
    framed = _grow(board, sum(rims))
    margins = [dice.choice([0, dice.spread(0.1, 1), dice.spread(0.1, 6), 30]) * side for _ in range(4)]
    window = (framed[0] - margins[0], framed[1] - margins[1], framed[2] + margins[2], framed[3] + margins[3])
    pen.rectangle(window, colour)
    for chance, edge in ((0.65, 1), (0.35, 3), (0.12, 0), (0.2, 2)):
        if dice.odds(chance):
            bar, gap, thick = list(framed), dice.maybe(0.7, 0, 0.8) * side, dice.uniform(0.6, 3) * side
            near = framed[edge] + (gap + 1 if edge > 1 else -gap - thick - 1)
            bar[edge % 2], bar[edge % 2 + 2] = near, near + thick
            box = (bar[0], bar[1], bar[2], bar[3])
            draw_panel(dice, page, box, side, colour if dice.odds(0.6) else None)
            if is_classic and dice.odds(0.6):
                _draw_bevel(pen, _grow(box, -side * 0.15), side * 0.15, shade(colour, -64), shade(colour, 64))
    if dice.odds(0.07):
        _label_lines(dice, page, board, side, colour, sum(rims))
    for count in range(len(rims), 0, -1):
        box, rim = _grow(board, sum(rims[: count - 1])), rims[count - 1]
        if count == 1 and dice.odds(0.75 if is_classic else 0.2):
            _draw_bevel(
                pen, box, rim, shade(colour, -dice.uniform(30, 90)), shade(colour, dice.uniform(20, 70))
            )
        else:
            fill = dice.choice([colour, dice.near(colour, 8, 120), dice.colour()])
            _draw_box(pen, _grow(box, rim), 0 if is_classic else dice.maybe(0.5, 0, rim * 2), fill)


def _label_lines(dice: Dice, page: Image.Image, board: Box, side: int, ground: Colour, gap: float) -> None:
    """Numbers or letters beside the rows and columns."""
    font, ink, height = fonts.choose_font(dice), dice.unlike(ground), dice.uniform(0.25, 0.5)
    away, has_letters = round(gap + side * dice.uniform(0.75, 1)), dice.odds(0.4)
    for axis in (0, 1):
        for index in range(round((board[axis + 2] - board[axis]) / side)):
            text = ascii_letters[26 + index % 26] if has_letters and not axis else str(index + 1)
            label = art.place(art.colour_in(fonts.draw_mask(font, text), ink), side, height)
            x, y = (index * side, -away) if axis == 0 else (-away, index * side)
            page.paste(label, (round(board[0]) + x, round(board[1]) + y), label)


def draw_decoy(dice: Dice, page: Image.Image, side: int) -> None:
    """A grid that is no board: a table, a keyboard, a calendar, a chessboard or a screen of icons."""
    font, ground = fonts.choose_font(dice), dice.colour()
    ink, other = dice.unlike(ground), dice.choice([ground, ground, dice.near(ground, 20, 90)])
    line = dice.choice([None, dice.near(ground, 20, 200)])
    texts = dice.choice(
        [
            list(ascii_letters[26:]),
            [str(day) for day in range(7, 32)],
            list("♔♕♖♗♘♙♚♛♜♝♞♟"),
            list("☀☂☎★♫✂✈✉♥"),
        ]
    )
    if texts[0] not in ascii_letters + digits:
        font = fonts.find_fonts(fonts.SYMBOLA)[0]
    height, filled, pen = dice.uniform(0.3, 0.75), dice.uniform(0.4, 1.5), ImageDraw.Draw(page)
    sprites = [art.place(art.colour_in(fonts.draw_mask(font, text), ink), side, height) for text in texts]
    for y in range(dice.randint(0, 3), page.height // side - dice.randint(0, 2)):
        for x in range(1, page.width // side):
            pen.rectangle(
                (x * side, y * side, x * side + side, y * side + side), [ground, other][(x + y) % 2], line
            )
            if dice.odds(filled):
                sprite = dice.choice(sprites)
                page.paste(sprite, (x * side, y * side), sprite)


def draw_overlay(dice: Dice, size: tuple[int, int], board: Box, side: int) -> Image.Image:
    """Scribbles, a pointer or a floating button, on a clear sheet."""
    sheet = Image.new("RGBA", size)
    pen = ImageDraw.Draw(sheet)
    ink = (
        *dice.choice([dice.vivid(), dice.vivid(), (240, 20, 20), BLACK, WHITE]),
        dice.choice([255, 255, 110]),
    )
    thick = max(1, round(side * dice.spread(0.04, 0.25)))
    for _ in range(dice.choice([1, 1, 2, 3, 5])):
        x, y = dice.uniform(board[0], board[2]), dice.uniform(board[1], board[3])
        wide, tall = side * dice.spread(0.5, 4), side * dice.spread(0.5, 3)
        match dice.randrange(9):
            case 0 | 1:
                turns = np.linspace(0, tau * dice.uniform(0.9, 1.15), 30)
                wobble = 1 + np.cumsum(dice.arrays.normal(0, 0.015, 30))
                ring = [
                    (x + wide * r * cos(a), y + tall * r * sin(a)) for a, r in zip(turns, wobble, strict=True)
                ]
                pen.line(ring, ink, thick, "curve")
            case 2:
                angles = dice.uniform(0, tau) + np.cumsum(dice.arrays.normal(0, dice.spread(0.05, 0.8), 16))
                path = complex(x, y) + np.cumsum(np.exp(1j * angles)) * wide / 8
                pen.line([(point.real, point.imag) for point in path], ink, thick, "curve")
            case 3:
                pen.rectangle((x - wide, y - tall, x + wide, y + tall), None, ink, thick)
            case 4:
                arrow = [(0, 0), (0, 1), (0.25, 0.78), (0.42, 1.1), (0.55, 1.03), (0.4, 0.72), (0.7, 0.7)]
                scale = side * dice.uniform(0.4, 1.2)
                pen.polygon(
                    [(x + a * scale, y + b * scale) for a, b in arrow], dice.choice([WHITE, BLACK]), "grey"
                )
            case 5:
                pen.circle((x, y), min(wide, side * 1.2), (*ink[:3], dice.randint(30, 110)), ink, thick // 2)
            case 6:
                wide, tall = (side * dice.spread(0.15, 1) for _ in range(2))
                pen.ellipse((x - wide, y - tall, x + wide, y + tall), ink)
            case 7:
                # Players write on the squares that they are thinking about.
                x, y = (start + (at - start) // side * side for at, start in zip((x, y), board, strict=False))
                mask = fonts.draw_mask(fonts.choose_font(dice), dice.choice("XXXO?AB1"), dice.randint(0, 2))
                mark = art.place(
                    art.colour_in(mask.rotate(dice.gauss(0, 15), expand=True), ink[:3]), side, 0.9
                )
                sheet.alpha_composite(
                    mark, (round(x + dice.gauss(0, side / 8)), round(y + dice.gauss(0, side / 8)))
                )
            case _:
                colour, tall = dice.colour(), side * dice.uniform(0.35, 2 if dice.odds(0.1) else 0.9)
                box = (x - max(wide / 2, tall), y - tall, x + max(wide / 2, tall), y + tall)
                _draw_box(pen, box, tall * dice.choice([0.2, 1]), colour)
                icon = art.place(
                    art.colour_in(fonts.draw_icon(dice), dice.unlike(colour)), side, min(0.9, tall / side)
                )
                sheet.alpha_composite(icon, (round(x - side / 2), round(y - side / 2)))
    return sheet


def _grow(box: Box, by: float) -> Box:
    return (box[0] - by, box[1] - by, box[2] + by, box[3] + by)


def _draw_box(
    pen: ImageDraw.ImageDraw, box: Box, radius: float, fill: Colour, edge: Colour | None = None
) -> None:
    # Pillow raises an error if the corners all but meet.
    most = min(box[2] - box[0], box[3] - box[1]) / 2 - 2
    pen.rounded_rectangle(box, int(max(0, min(radius, most))), fill, edge)


def _draw_bevel(pen: ImageDraw.ImageDraw, box: Box, width: float, first: Colour, second: Colour) -> None:
    """A frame outside the box, in one colour at the top and left and another opposite."""
    (left, top, right, bottom), (x0, y0, x1, y1) = box, _grow(box, width)
    pen.polygon([(x0, y0), (x1, y0), (right, top), (left, top), (left, bottom), (x0, y1)], first)
    pen.polygon([(x1, y1), (x1, y0), (right, top), (right, bottom), (left, bottom), (x0, y1)], second)
