"""The step of a network that a systolic array runs."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pcsim.circuit.conditional.network import FUNCTIONS


@dataclass(frozen=True, eq=False)
class Contraction:
    """out[f, p, o] = reduction over i of operation(weight[f, o, i], x[f, p, i])

    These are F matrix products by default. x is the product of the values along the last axis of
    `source`: one value, or the two factors of an outer product.
    """

    source: np.ndarray  # (F, P, I, 1 or 2)
    weight: np.ndarray  # (F, O, I)
    operation: str = "multiply"
    reduction: str = "add"

    @property
    def size(self) -> int:
        return len(self.weight) * self.source.shape[1] * self.weight.shape[1]

    def apply(self, values: np.ndarray) -> np.ndarray:
        factors = values[self.source].prod(axis=3)
        terms = FUNCTIONS[self.operation](self.weight[:, None, :, :, None], factors[:, :, None])
        reduction: Any = FUNCTIONS[self.reduction]
        return reduction.reduce(terms, axis=3).reshape(self.size, -1)

    def renumbered(self, numbers: np.ndarray) -> "Contraction":
        return replace(self, source=numbers[self.source])
