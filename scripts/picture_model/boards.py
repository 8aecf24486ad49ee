"""Draws a position in a skin."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageFilter

from scripts.picture_model import art
from scripts.picture_model.dice import Colour, Dice, blend, distance, shade
from scripts.picture_model.positions import COVERED, FLAG, MINE, NOTE, Codes
from scripts.picture_model.skins import Skin, Tile

_USUAL_INKS = [
    *[(0, 0, 255), (0, 128, 0), (255, 0, 0), (0, 0, 128)],
    *[(128, 0, 0), (0, 128, 128), (0, 0, 0), (128, 128, 128)],
]


def draw_board(dice: Dice, skin: Skin, codes: Codes, side: int, *, shows_zero: bool) -> Image.Image:
    floors = [skin.empty, *(skin.numbered or [skin.empty] * 8)]
    flagged = skin.flagged or skin.covered
    mined = dice.choice([skin.empty, skin.covered, replace(skin.empty, colour=dice.vivid())])
    tiles = [*floors, skin.covered, flagged, mined, skin.covered]
    if skin.blob:
        board = _lay_tiles(skin, floors, np.where(codes < COVERED, codes, 0), side)
        _lay_blobs(dice, board, skin, codes, side)
    else:
        board = _lay_tiles(skin, tiles, codes, side)
    if skin.outline:
        covered = _enlarge(codes >= COVERED, side)
        around = covered.filter(ImageFilter.BoxBlur(max(1, round(skin.outline * side)))).point(
            [0] + [255] * 255
        )
        board.paste(shade(skin.covered.colour, -35), mask=ImageChops.subtract(around, covered))
    if dice.odds(0.3):
        board = _weather(dice, board, codes)
    for _ in range(dice.choice([0] * 8 + [1, 1, 2, 3])):
        _highlight(dice, board, codes, side)
    _lay_glyphs(dice, board, tiles, codes, side, is_classic=skin.is_classic, shows_zero=shows_zero)
    return board


def _assemble(sprites: NDArray[np.uint8], indexes: Codes) -> Image.Image:
    (height, width), side = indexes.shape, sprites.shape[1]
    return Image.fromarray(sprites[indexes].swapaxes(1, 2).reshape(height * side, width * side, -1))


def _enlarge(squares: NDArray[np.bool_], side: int, strength: int = 255) -> Image.Image:
    mask = Image.fromarray(squares.astype(np.uint8) * strength)
    return mask.resize((mask.width * side, mask.height * side), Image.Resampling.NEAREST)


def _lay_tiles(skin: Skin, tiles: list[Tile], codes: Codes, side: int) -> Image.Image:
    others = [
        replace(tile, colour=shade(tile.colour, skin.checker[code < COVERED]))
        for code, tile in enumerate(tiles)
    ]
    drawn = {tile: tile.draw(side).astype(np.uint8) for tile in {*tiles, *others}}
    odd = np.indices(codes.shape).sum(0) % 2
    return _assemble(np.stack([drawn[tile] for tile in (*tiles, *others)]), codes + odd * len(tiles))


def _lay_blobs(dice: Dice, board: Image.Image, skin: Skin, codes: Codes, side: int) -> None:
    level = dice.uniform(120, 200)
    sharpen = (
        (((np.arange(256) - level) * skin.blob * side / 100 + 0.5).clip(0, 1) * 255).astype(int).tolist()
    )
    sharpen[0], sharpen[255] = 0, 255
    apart = (codes == FLAG) & dice.odds(0.6)
    for squares, tile in (((codes >= COVERED) & ~apart, skin.covered), (apart, skin.flagged)):
        if tile and squares.any():
            mask = _enlarge(np.pad(squares, 1), side).filter(ImageFilter.BoxBlur(skin.blob * side))
            mask = mask.crop((side, side, side + board.width, side + board.height)).point(sharpen)
            board.paste(
                _lay_tiles(skin, [tile] * (COVERED + 1), np.full_like(codes, COVERED), side), mask=mask
            )
    if not apart.any():
        skin.flagged = skin.covered


def _weather(dice: Dice, board: Image.Image, codes: Codes) -> Image.Image:
    """Uneven light: across the whole board, from square to square, or as a grain."""
    height, width = codes.shape
    grain = (board.height // dice.randint(2, 12) + 1, board.width // dice.randint(2, 12) + 1)
    shape, strength, smooth = dice.choice(
        [((2, 2), 25, True), ((3, 3), 15, True), ((height, width), 6, False), (grain, 8, True)]
    )
    noise = (128 + dice.arrays.normal(0, strength * dice.uniform(0.3, 1.3), shape)).clip(0, 255)
    how = Image.Resampling.BILINEAR if smooth else Image.Resampling.NEAREST
    light = Image.fromarray(noise.astype(np.uint8)).resize(board.size, how)
    return ImageChops.add(board, light.convert("RGB"), offset=-128)


def _highlight(dice: Dice, board: Image.Image, codes: Codes, side: int) -> None:
    """Tint some squares, as a pointer, a solver or a player's marker does."""
    y, x = np.indices(codes.shape)
    reach = dice.spread(0.7, 6)
    squares = np.hypot(x - dice.randrange(x.shape[1]), y - dice.randrange(x.shape[0])) < reach
    squares &= dice.arrays.random(codes.shape) < dice.uniform(0.3, 1.5)
    if dice.odds(0.85):
        squares &= codes == COVERED
    strength = dice.randint(40, 255 if (codes[squares] == COVERED).all() else 120)
    mask = _enlarge(squares, side, strength)
    if dice.odds(0.5):
        inset = Tile((255, 255, 255), (0, 0, 0), (0.11, 0.11)).draw(side).astype(np.uint8)
        mask = ImageChops.darker(mask, _assemble(inset[None], codes * 0).getchannel(0))
    board.paste(dice.choice([dice.vivid(), dice.colour()]), mask=mask)


def _lay_glyphs(
    dice: Dice,
    board: Image.Image,
    tiles: list[Tile],
    codes: Codes,
    side: int,
    *,
    is_classic: bool,
    shows_zero: bool,
) -> None:
    draw_digit = art.choose_digits(dice, side, blocky=dice.odds(0.7 if is_classic else 0.1))
    inks = _choose_inks(dice, [tile.colour for tile in tiles[:9]], is_classic=is_classic)
    sprites = np.zeros((NOTE + 1, side, side, 4), np.uint8)
    for code in np.unique(codes).tolist():
        ground = tiles[code].colour
        if code == FLAG:
            sprites[code] = art.place(art.draw_flag(dice, ground), side, dice.uniform(0.36, 0.82))
        elif code == MINE:
            sprites[code] = art.place(art.draw_mine(dice, ground), side, dice.uniform(0.45, 0.85))
        elif code == NOTE:
            sprites[code] = art.draw_note(dice, ground, side)
        elif code != COVERED and (code or shows_zero):
            sprites[code] = draw_digit(code, inks[code])
    # Some games fade the numbers that are done with.
    faded = sprites.copy()
    faded[..., 3] = faded[..., 3] * dice.uniform(0.2, 0.6)
    done = (codes < COVERED) & (dice.arrays.random(codes.shape) < dice.maybe(0.15, 0.2, 0.8))
    glyphs = _assemble(np.concatenate([sprites, faded]), codes + done * len(sprites))
    board.paste(glyphs, mask=glyphs)


def _choose_inks(dice: Dice, grounds: list[Colour], *, is_classic: bool) -> list[Colour]:
    one = dice.unlike(grounds[1], 90)
    if dice.odds(0.7 if is_classic else 0.3):
        wash, share = dice.colour(), dice.maybe(0.5, 0, 0.4)
        inks = [one, *(blend(ink, wash, share) for ink in _USUAL_INKS)]
    else:
        inks = [one] * 9 if dice.odds(0.35) else [dice.unlike(ground) for ground in grounds]
    return [
        ink if distance(ink, ground) > 45 else dice.unlike(ground)
        for ink, ground in zip(inks, grounds, strict=True)
    ]
