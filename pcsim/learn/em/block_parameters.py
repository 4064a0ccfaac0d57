"""The parameters of a circuit in block form while EM fits them, in torch.

Layers of one shape share a tensor, so that an update costs a few calls however many layers exist.
"""

import math
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from pcsim.circuit.layers import LeafLayer
from pcsim.circuit.nodes import GAUSSIAN, POISSON
from pcsim.learn.em.features import LEAST_RATE, LEAST_VARIANCE, Features


def tensor(array: np.ndarray) -> Tensor:
    """A float32 or int64 copy, on a GPU if there is one."""
    dtype = torch.float32 if array.dtype.kind == "f" else torch.int64
    return torch.tensor(array, dtype=dtype, device="cuda" if torch.cuda.is_available() else "cpu")


class Weights:
    """The sums of all layers whose sums have equally many terms, one sum a row."""

    def __init__(self, weights: Sequence[np.ndarray], rows: int, pseudocount: float) -> None:
        self._shapes = [weight.shape for weight in weights]
        by_block = [weight.reshape(*weight.shape[:2], -1) for weight in weights]
        self.weight = tensor(np.concatenate([np.concatenate(each) for each in by_block]))
        self.gradient = torch.zeros_like(self.weight)
        # A weight of zero is structure, and stays zero.
        self._prior = (self.weight > 0) * (pseudocount / self.weight.shape[1])
        share = np.concatenate([np.full(math.prod(s[:2]), 1 / s[1]) for s in self._shapes])
        self._counts = self.weight * tensor(rows * share[:, None])

    def by_layer(self, values: Tensor) -> list[Tensor]:
        """Views of blocks x nodes x terms."""
        parts = values.split([shape[0] * shape[1] for shape in self._shapes])
        return [part.unflatten(0, s[:2]) for part, s in zip(parts, self._shapes, strict=True)]

    def update(self, step_size: float, scale: float) -> None:
        self._counts.mul_(1 - step_size).addcmul_(
            self.weight, self.gradient, value=step_size * scale
        )
        self.gradient.zero_()
        torch.add(self._counts, self._prior, out=self.weight)
        self.weight /= self.weight.sum(1, keepdim=True).clamp_(min=1e-30)

    def arrays(self) -> list[np.ndarray]:
        """Each layer's weights, normalised again in float64."""
        exact = self.weight.cpu().double()
        exact /= exact.sum(1, keepdim=True).clamp(min=1e-30)
        parts = zip(self.by_layer(exact), self._shapes, strict=True)
        return [part.numpy().reshape(shape) for part, shape in parts]


class Leaves:
    """One layer of leaves. `natural` and `expected` are blocks x features x nodes."""

    def __init__(
        self,
        layer: LeafLayer,
        features: Features,
        natural: Tensor,
        expected: Tensor,
        rows: int,
        pseudocount: float,
    ) -> None:
        self._layer, self._features = layer, features
        self._natural, self._expected = natural, expected
        variable = layer.variable[:, None]
        self._centre, self._scale = (
            tensor(features.centre[variable]),
            tensor(features.scale[variable]),
        )
        self._prior = tensor(pseudocount * features.prior[features.of(layer.variable), None])
        means = features.means(layer.kind, variable, layer.parameter).swapaxes(1, 2)
        self._counts = tensor(np.ascontiguousarray(means) * rows / means.shape[2])
        self._set_natural()

    def update(self, step_size: float, scale: float) -> None:
        self._counts.mul_(1 - step_size).add_(self._expected, alpha=step_size * scale)
        self._expected.zero_()
        self._set_natural()

    def layer(self) -> LeafLayer:
        kind, variable = self._layer.kind, self._layer.variable
        totals = (self._counts + self._prior).cpu().double().numpy().swapaxes(1, 2)
        return LeafLayer(kind, variable, self._features.estimate(kind, variable[:, None], totals))

    def _set_natural(self) -> None:
        """The coefficients that make the log value from the features, but for a constant."""
        totals, kind = self._counts + self._prior, self._layer.kind
        if kind not in (GAUSSIAN, POISSON):
            torch.log(totals.div_(totals.sum(1, keepdim=True)).clamp_(min=1e-30), out=self._natural)
            return
        mean, square = (totals[:, 1:] / totals[:, :1]).unbind(1)
        if kind == GAUSSIAN:
            precision = 1 / (square - mean * mean).clamp(min=LEAST_VARIANCE)
            constant = (precision.log() - precision * mean * mean) / 2
            coefficients = [constant, precision * mean, -precision / 2]
        else:
            rate = (self._centre + self._scale * mean).clamp(min=LEAST_RATE)
            coefficients = [self._centre * rate.log() - rate, self._scale * rate.log(), 0 * rate]
        torch.stack(coefficients, 1, out=self._natural)
