"""What each network learns from a scene: its input, and the right answer."""

from math import tau
from typing import Any

import numpy as np
from numpy.typing import NDArray

from minewise.formats.pictures.lattice import Axis, Lattice
from minewise.formats.pictures.networks import COARSE, FINE, GLYPHS, PATCH, Kind
from scripts.picture_model.dice import Dice
from scripts.picture_model.positions import COVERED, NOTE
from scripts.picture_model.scenes import Scene, Span

Example = tuple[NDArray[np.uint8], NDArray[Any]]
IGNORED = -100
"""An answer that is not marked, since either would do."""
_KINDS = np.array([Kind.EMPTY, *[Kind.NUMBER] * 8, Kind.COVERED, Kind.MARKED, Kind.MARKED, Kind.COVERED])
_WRONG_SCALES = [1 / 3, 0.5, 0.5, 0.5, 0.67, 0.75, 0.84, 1.2, 1.33, 1.5, 2, 2, 2, 3]


def make_survey(dice: Dice, scene: Scene, columns: int, rows: int) -> Example:
    """The whole picture. A square's answer is its kind, whether it is obscured, and its four walls."""
    answers = np.full((rows, columns, 6), IGNORED, np.int8)
    answers[..., 0] = Kind.OUTSIDE
    views, places = [], []
    for span, count in ((scene.across, columns), (scene.down, rows)):
        first = -int(np.ceil(span.squares.start / span.squares.pitch))
        views.append(_jog(dice, span.squares.part(first, first + count)))
        places.append(np.arange(span.squares.length) - first)
    pixels = Lattice(*views).sample(scene.image, COARSE)
    if scene.codes is None:
        return pixels, answers

    truth = np.full((*scene.codes.shape, 6), IGNORED, np.int8)
    seen = np.minimum(scene.down.seen[:, None], scene.across.seen)
    truth[..., 0] = np.select([seen > 0.9, seen > 0.72], [_KINDS[scene.codes], IGNORED], Kind.OUTSIDE)
    truth[..., 1] = np.select(
        [seen < 0.9, scene.obscured > 0.35, scene.obscured < 0.2], [IGNORED, 1, 0], IGNORED
    )
    for side, (span, end) in enumerate(
        [(scene.down, 0), (scene.across, 1), (scene.down, 1), (scene.across, 0)]
    ):
        lines = truth if span is scene.down else truth.swapaxes(0, 1)
        for least in (0.9, 0.72):
            last = np.flatnonzero(span.seen > least)[-end]
            lines[last, lines[last, :, 0] > 0, 2 + side] = span.walls[end]
    xs, ys = ((place >= 0) & (place < count) for place, count in zip(places, (columns, rows), strict=True))
    answers[np.ix_(places[1][ys], places[0][xs])] = truth[np.ix_(ys, xs)]
    return pixels, answers


def make_patch(dice: Dice, scene: Scene) -> Example:
    """A few squares at some offset, perhaps at a wrong pitch. The answer is as `judge_patches` gives."""
    scales = [dice.uniform(0.95, 1.05), dice.uniform(0.95, 1.05)]
    is_right = dice.odds(0.6)
    if not is_right:
        wrong = dice.choice(_WRONG_SCALES)
        for axis in dice.choice([(0, 1), (0, 1), (0,), (1,)]):
            scales[axis] *= wrong if wrong < 2.5 else dice.choice([2, 3])
    is_anywhere = dice.odds(0.2)
    axes, turns, inside = [], [], []
    for span, scale in zip((scene.across, scene.down), scales, strict=True):
        low, high = max(span.low, span.squares.start), min(span.high, span.squares.end)
        middle = dice.uniform(0, span.size) if is_anywhere else dice.uniform(low, high)
        pitch = span.squares.pitch
        axes.append(Axis(middle - pitch * scale * PATCH / 2, pitch * scale, PATCH))
        turn = tau * ((span.squares.start - middle) / pitch + PATCH / 2)
        turns += [np.cos(turn), np.sin(turn)]
        inside.append(min(middle - low, high - middle) / pitch)
    verdict = float(is_right and scene.codes is not None and min(inside) > -1)
    answer = np.array([IGNORED if verdict and min(inside) < 0.3 else verdict, *turns], np.float32)
    return Lattice(*axes).sample(scene.image, COARSE), answer


def make_glyphs(dice: Dice, scene: Scene) -> list[Example]:
    """A square or two of each sort that the scene has, each with its place in `GLYPHS`."""
    if scene.codes is None:
        return []
    names = np.array([GLYPHS.index(name) for name in " 12345678 F*?"])[scene.codes]
    names[(scene.codes == 0) & scene.shows_zero] = GLYPHS.index("0")
    names[scene.obscured > 0.6] = GLYPHS.index("?")
    in_view = np.minimum(scene.down.seen[:, None], scene.across.seen) > 0.85
    sorts = [scene.codes == code for code in (*range(NOTE + 1), 1, 2, 3, COVERED, COVERED + 1, COVERED + 1)]
    examples = []
    for sort in [*sorts, *[scene.obscured > 0.03] * 3]:
        if len(places := np.argwhere(sort & in_view)):
            y, x = dice.choice(places.tolist())
            square = Lattice(_jog_one(dice, scene.across, x), _jog_one(dice, scene.down, y))
            examples.append((square.squares(scene.image, FINE)[0, 0].copy(), np.array(names[y, x])))
    return examples


def _jog(dice: Dice, axis: Axis) -> Axis:
    """The run, as a lattice that was found only roughly would have it."""
    start, end = (place + axis.pitch * dice.gauss(0, 0.04) for place in (axis.start, axis.end))
    return Axis(start, (end - start) / axis.length, axis.length)


def _jog_one(dice: Dice, span: Span, index: int) -> Axis:
    return _jog(dice, span.squares.part(index, index + 1))
