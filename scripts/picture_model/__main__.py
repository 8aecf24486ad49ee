"""Remakes the picture reader's `weights.npz`: `python -m scripts.picture_model`.

It needs PyTorch, and the Debian packages that `fonts.py` lists. Every picture that it learns from is drawn
here, from a seed. It takes about an hour on two cores.

No real game's picture or art is used. To teach it a look that it misses, add that kind of look to `skins.py`
or `art.py`.
"""

import argparse
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.utils.data import DataLoader, IterableDataset

from minewise.formats.pictures import networks
from minewise.formats.pictures.networks import OBSCURED, WALLS
from minewise.formats.pictures.weights import WEIGHTS
from scripts.picture_model.dice import Dice
from scripts.picture_model.examples import IGNORED, Example, make_glyphs, make_patch, make_survey
from scripts.picture_model.layers import Optimiser, TrainedLayers
from scripts.picture_model.scenes import make_scene

Batch = tuple[Tensor, Tensor]
_SHAPES = [(10, 10), (13, 13), (12, 18), (12, 24), (18, 18), (24, 15), (34, 20)]
_SQUARES_A_STEP = 2400


class Batches(IterableDataset[dict[str, Batch]]):
    """A batch for each network, without end. Drawing is slow, so each example is kept to be shown again."""

    def __iter__(self) -> Iterator[dict[str, Batch]]:
        dice = Dice(torch.initial_seed())
        pools: dict[object, deque[Example]] = defaultdict(lambda: deque(maxlen=1500))
        pools["judge_patches"], pools["name_glyphs"] = deque(maxlen=100_000), deque(maxlen=150_000)
        while True:
            columns, rows = shape = dice.choice(_SHAPES)
            count = max(6, _SQUARES_A_STEP // (columns * rows))
            for _ in range(count * 2 // 3):
                scene = make_scene(dice, columns, rows)
                pools[shape].append(make_survey(dice, scene, columns, rows))
                pools["judge_patches"].extend(make_patch(dice, scene) for _ in range(8))
                pools["name_glyphs"].extend(make_glyphs(dice, scene))
            yield {
                "survey": _stack(dice.choices(pools[shape], k=count)),
                "judge_patches": _stack(dice.choices(pools["judge_patches"], k=96)),
                "name_glyphs": _stack(dice.choices(pools["name_glyphs"], k=128)),
            }


def _stack(examples: list[Example]) -> Batch:
    pixels, answers = (torch.from_numpy(np.stack(part)) for part in zip(*examples, strict=True))
    return pixels, answers


def _mark(scores: Tensor, answers: Tensor) -> Tensor:
    """The loss of yes-or-no scores."""
    known = answers != IGNORED
    losses = functional.binary_cross_entropy_with_logits(
        scores[known], answers[known].float(), reduction="sum"
    )
    return losses / known.sum().clamp(1)


def _survey_loss(layers: TrainedLayers, pixels: Tensor, answers: Tensor) -> Tensor:
    scores = networks.survey(layers, pixels)
    kinds = functional.cross_entropy(scores[..., :OBSCURED].flatten(0, 2), answers[..., 0].flatten().long())
    return (
        kinds
        + 3 * _mark(scores[..., OBSCURED], answers[..., 1])
        + 0.3 * _mark(scores[..., WALLS], answers[..., 2:])
    )


def _patch_loss(layers: TrainedLayers, pixels: Tensor, answers: Tensor) -> Tensor:
    scores = networks.judge_patches(layers, pixels)
    misses = (scores[:, 1:] - answers[:, 1:])[answers[:, 0] == 1]
    return _mark(scores[:, 0], answers[:, 0]) + (misses.square().sum(1) + 0.01).sqrt().mean()


def _glyph_loss(layers: TrainedLayers, pixels: Tensor, answers: Tensor) -> Tensor:
    return functional.cross_entropy(networks.name_glyphs(layers, pixels), answers, label_smoothing=0.002)


_LOSSES: dict[str, Callable[[TrainedLayers, Tensor, Tensor], Tensor]] = {
    "survey": _survey_loss,
    "judge_patches": _patch_loss,
    "name_glyphs": _glyph_loss,
}


def train(steps: int, output: Path) -> None:
    torch.manual_seed(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    learners = {name: TrainedLayers() for name in _LOSSES}
    optimisers: dict[str, Optimiser] = {}
    recent: dict[str, deque[float]] = {name: deque(maxlen=250) for name in _LOSSES}
    for step, batches in zip(range(1, steps + 1), DataLoader(Batches(), None, num_workers=1), strict=False):
        for name, (pixels, answers) in batches.items():
            loss = _LOSSES[name](learners[name], pixels.float(), answers)
            loss.backward()
            recent[name].append(loss.item())
            if name not in optimisers:
                optimisers[name] = Optimiser(learners[name])
            optimisers[name].step(min(step / 50, 1.01 - step / steps))
        if step % 250 == 0 or step == steps:
            print(step, *(f"{name} {np.mean(losses):.4f}" for name, losses in recent.items()), flush=True)
            weights = {
                f"{net}.{name}": each for net in learners for name, each in learners[net].generate_weights()
            }
            np.savez_compressed(output, **weights)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=17_000)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    train(**vars(parser.parse_args()))
