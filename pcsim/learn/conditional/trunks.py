"""The built-in networks that turn evidence into features."""

from collections.abc import Sequence
from itertools import pairwise

import torch
from torch import Tensor, nn


class Perceptron(nn.Module):
    """Dense layers with ReLU. With `skip`, the inputs are among the features too."""

    def __init__(
        self, inputs: int, hidden: Sequence[int], dropout: float = 0.0, skip: bool = False
    ) -> None:
        super().__init__()
        widths = [inputs, *hidden]
        self.skip = skip and bool(hidden)
        self.features = widths[-1] + inputs * self.skip
        self.layers = nn.Sequential()
        for before, after in pairwise(widths):
            self.layers.extend([nn.Linear(before, after), nn.ReLU(), nn.Dropout(dropout)])

    def forward(self, inputs: Tensor) -> Tensor:
        features = self.layers(inputs)
        return torch.cat([features, inputs], dim=1) if self.skip else features


class Convolutional(nn.Module):
    """5 x 5 convolutions of stride 2, then dense layers. The inputs are flat images."""

    def __init__(
        self, shape: Sequence[int], filters: Sequence[int], hidden: Sequence[int], dropout: float
    ) -> None:
        super().__init__()
        self.shape = (*shape, 1)[:3]  # height, width, colours
        self.convolutions = nn.Sequential()
        for before, after in pairwise([self.shape[2], *filters]):
            self.convolutions.extend([nn.Conv2d(before, after, 5, stride=2, padding=2), nn.ReLU()])
        maps = self._maps(torch.zeros(1, *self.shape).flatten(1))
        self.dense = Perceptron(maps.shape[1], hidden, dropout)
        self.features = self.dense.features

    def forward(self, inputs: Tensor) -> Tensor:
        return self.dense(self._maps(inputs))

    def _maps(self, inputs: Tensor) -> Tensor:
        return self.convolutions(inputs.unflatten(1, self.shape).permute(0, 3, 1, 2)).flatten(1)
