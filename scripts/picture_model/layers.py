"""The reader's layers in PyTorch, where they can learn."""

from collections.abc import Iterator

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn


class TrainedLayers(nn.Module):
    """`Layers` that make each of their weights when it is first asked for."""

    arrays = torch

    def __init__(self) -> None:
        super().__init__()
        self.hidden = nn.ModuleDict()
        self.last = nn.ModuleDict()

    def convolve(self, name: str, x: Tensor, width: int, size: int = 1, step: int = 1) -> Tensor:
        if name not in self.hidden:
            convolution = nn.Conv2d(x.shape[3], width, size, step, (size - step) // 2, bias=False)
            self.hidden[name] = nn.Sequential(convolution, nn.BatchNorm2d(width, momentum=0.02))
        return self.hidden[name](x.permute(0, 3, 1, 2)).permute(0, 2, 3, 1)

    def score(self, name: str, x: Tensor, width: int) -> Tensor:
        if name not in self.last:
            self.last[name] = nn.Linear(x.shape[3], width)
        return self.last[name](x)

    @torch.no_grad()
    def generate_weights(self) -> Iterator[tuple[str, NDArray[np.float16]]]:
        """Each layer as one matrix, with its normalisation folded in and its bias as the last row."""
        for name, (convolution, norm) in self.hidden.items():
            gain = norm.weight / (norm.running_var + norm.eps).sqrt()
            matrix = convolution.weight.permute(2, 3, 1, 0).flatten(0, 2) * gain
            yield name, _pack(matrix, norm.bias - norm.running_mean * gain)
        for name, linear in self.last.items():
            yield name, _pack(linear.weight.T, linear.bias)


def _pack(matrix: Tensor, bias: Tensor) -> NDArray[np.float16]:
    # Eight bits of precision read as well as eleven, and compress better.
    return torch.vstack([matrix.bfloat16(), bias]).half().numpy()


class Optimiser:
    """Muon for the convolutions, which learn in far fewer steps by it, and AdamW for the rest.

    PyTorch's own Muon takes no convolutions, and works in a number type that most processors are slow at.
    """

    def __init__(self, layers: TrainedLayers) -> None:
        self._layers = layers
        self._momenta = {each: torch.zeros_like(each) for each in layers.parameters() if each.ndim == 4}
        self._adam = torch.optim.AdamW(
            [each for each in layers.parameters() if each.ndim < 4], weight_decay=0
        )

    @torch.no_grad()
    def step(self, rate: float) -> None:
        """Learn from the gradients, at that share of the full rate."""
        nn.utils.clip_grad_norm_(self._layers.parameters(), 2)
        self._adam.param_groups[0]["lr"] = 0.004 * rate
        self._adam.step()
        for weight, momentum in self._momenta.items():
            momentum.lerp_(weight.grad, 0.08)
            change = _orthogonalise(weight.grad.lerp(momentum, 0.92).flatten(1))
            weight.mul_(1 - 0.0006 * rate).sub_(change.reshape(weight.shape), alpha=0.015 * rate)
        self._layers.zero_grad()


def _orthogonalise(matrix: Tensor) -> Tensor:
    """The matrix with its singular values brought near 1, by Newton-Schulz steps."""
    matrix = matrix / (matrix.norm() + 1e-9)
    for _ in range(5):
        square = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * square @ square - 4.775 * square) @ matrix
    return matrix
