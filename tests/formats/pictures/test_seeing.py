"""Boards are found and read, and what may be misread is doubted."""

import subprocess
import sys
from random import Random

import pytest
from PIL import Image, ImageDraw, ImageFont

from minewise.core.sides import Side
from minewise.formats import UnreadableFileError, read_contents
from minewise.formats.pictures.weights import WEIGHTS
from minewise.solver.certainties import find_certainties
from tests.formats.pictures.drawing import box_of, draw, play, save

LAYOUT, ROWS = play(1)
BOTH_SKINS = pytest.mark.parametrize("dark", [False, True])


def see(image, kind="PNG", **options):
    return read_contents(save(image, kind, **options)).sighting


@BOTH_SKINS
@pytest.mark.parametrize("scale", [0.5, 0.83, 1, 3.7])
def test_a_whole_board_is_read_at_any_scale(dark, scale):
    image = draw(ROWS, dark=dark)
    seen = see(image.resize((round(image.width * scale), round(image.height * scale))), "JPEG", quality=85)
    assert (seen.rows, seen.cut) == (ROWS, set())
    box = [share * size for share, size in zip(seen.box, image.size * 2, strict=True)]
    assert box == pytest.approx(box_of(0, 0, 16, 12), abs=4)


def test_a_small_window_is_found_on_a_5k_screen_full_of_words():
    screen = Image.new("RGB", (5120, 2880), "white")
    words = "The quick brown fox jumps over 13 lazy dogs. " * 9
    ImageDraw.Draw(screen).multiline_text(
        (30, 20), "\n".join([words] * 40), "black", ImageFont.load_default(28)
    )
    screen.paste(draw(ROWS), (3001, 1103))
    assert see(screen, compress_level=0).rows == ROWS


def test_the_largest_board_is_read_and_a_larger_one_is_refused():
    rows = play(2, 100, 100)[1]
    assert see(draw(rows, 16), compress_level=1).rows == rows
    with pytest.raises(UnreadableFileError, match="more than 100 squares a side"):
        see(draw(play(2, 104, 12)[1], 16))


@BOTH_SKINS
def test_a_board_with_nothing_open_is_read(dark):
    assert see(draw(["H" * 9] * 9, dark=dark)).rows == ("H" * 9,) * 9


@BOTH_SKINS
def test_sides_that_the_picture_cuts_are_cut(dark):
    seen = see(draw(ROWS, dark=dark).crop(box_of(2.6, -1, 11.3, 8.5)))
    assert seen.rows == tuple(row[3:11] for row in ROWS[:8])
    assert seen.cut - seen.unsure_sides == {Side.LEFT, Side.RIGHT, Side.BOTTOM}


@BOTH_SKINS
def test_a_crop_along_the_grid_is_no_wall(dark):
    assert see(draw(ROWS, dark=dark).crop(box_of(3, 2, 11, 9))).cut == set(Side)


@pytest.mark.parametrize("seed", range(24))
def test_nothing_is_certain_in_a_scribbled_piece_that_is_false_on_its_board(seed):
    random = Random(seed)
    layout, rows = play(seed)
    image = draw(rows, dark=seed % 2)
    line = [box_of(random.uniform(0, 16), random.uniform(0, 12), 0, 0)[:2] for _ in range(4)]
    ImageDraw.Draw(image).line(line, random.choice(["red", "black", "yellow"]), random.randint(2, 9))
    left, top = random.uniform(-1, 5), random.uniform(-1, 3)
    piece = image.crop(box_of(left, top, left + random.uniform(6, 12), top + random.uniform(6, 10)))
    contents = read_contents(save(piece))
    x0, y0 = (round(at + contents.sighting.box[i] * piece.size[i] / 32) for i, at in enumerate((left, top)))
    found = find_certainties(contents.position)
    assert found.safe or found.mines
    assert not {(x + x0, y + y0) for x, y in found.safe} & layout.mines
    assert {(x + x0, y + y0) for x, y in found.mines} <= layout.mines


@BOTH_SKINS
def test_a_number_under_a_blot_is_hidden_from_the_solver(dark):
    x, y = next((x, y) for y in range(3, 9) for x in range(3, 9) if ROWS[y][x] in "123")
    image = draw(ROWS, dark=dark)
    ImageDraw.Draw(image).ellipse(box_of(x - 0.1, y - 0.15, x + 1.2, y + 1.1), "#e02020")
    assert (x, y) in read_contents(save(image)).position.hidden


@pytest.mark.parametrize(("shown", "left"), [("000", 0), ("007", 7), ("011", 11), ("-03", -3), ("148", 148)])
def test_the_counter_is_read_and_the_clock_is_not(shown, left):
    assert see(draw(ROWS, counter=shown).crop(box_of(-1, -4, 13.5, 9.5))).counter == left


@pytest.mark.parametrize("shown", ["256", "390"])
def test_every_digit_of_a_counter_is_read(shown):
    assert see(draw(["H" * 30] * 16, 16, counter=shown)).counter == int(shown)


def test_the_mine_count_is_the_counter_and_the_flags():
    left = len(LAYOUT.mines) - "".join(ROWS).count("F")
    image = draw(ROWS, counter=f"{left:03}")
    assert read_contents(save(image)).mine_count == len(LAYOUT.mines)
    assert read_contents(save(image.crop(box_of(-1, -4, 17, 9.5)))).mine_count is None
    assert read_contents(save(draw(ROWS))).mine_count is None


def test_a_counter_that_is_cut_or_cannot_be_true_is_not_used():
    assert see(draw(ROWS, counter="120").crop(box_of(0.9, -4, 17, 13))).counter is None
    assert see(draw(ROWS, counter="999")).counter is None


def draw_table(texts, columns):
    image = Image.new("RGB", (48 * (columns + 2), 48 * (len(texts) // columns + 3)), "white")
    pen = ImageDraw.Draw(image)
    for place, text in enumerate(texts):
        x, y = 48 * (place % columns + 1), 48 * (place // columns + 1)
        pen.rectangle((x, y, x + 48, y + 48), None, "grey")
        pen.text((x + 24, y + 24), text, "black", ImageFont.load_default(26), "mm")
    return image


@pytest.mark.parametrize(
    "image",
    [
        Image.new("RGB", (1, 1)),
        Image.new("RGB", (3, 4000), "red"),
        Image.new("RGB", (800, 600), "white"),
        Image.frombytes("L", (300, 300), Random(1).randbytes(90_000)),
        Image.effect_mandelbrot((900, 700), (-2, -1.2, 1, 1.2), 60),
        draw_table([str(day) for day in range(1, 32)], 7),
        draw_table(Random(1).choices("ABCDEGHKLMNRSTUW", k=100), 10),
        draw_table([str((place * 3 + place // 3 + place // 9) % 9 + 1) for place in range(81)], 9),
    ],
    ids=["dot", "sliver", "blank", "noise", "fractal", "calendar", "word search", "sudoku"],
)
def test_a_picture_with_no_board_is_told_so(image):
    with pytest.raises(UnreadableFileError, match="No Minesweeper board was found"):
        see(image)


def test_the_model_is_small():
    assert WEIGHTS.stat().st_size < 500_000


def test_other_files_load_neither_pillow_nor_numpy():
    program = (
        "import sys, minewise.cli.app, minewise.web.app, minewise.formats as formats\n"
        "formats.read_contents(b'3x1x1\\nH1H')\n"
        "print(sorted({'PIL', 'numpy'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"
