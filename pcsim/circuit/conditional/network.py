"""A neural network as plain arrays.

Values are numbered as in an operation graph: the inputs, the constants, then each step's results.
A step names its operands by number, so reshaping, slicing and padding are no work at all.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

FUNCTIONS: dict[str, Callable[[np.ndarray, np.ndarray], np.ndarray]] = {
    "add": np.add,
    "multiply": np.multiply,
    "max": np.maximum,
    "subtract": np.subtract,
    "divide": np.divide,
    "at_least": np.greater_equal,
    "exp": lambda left, _: np.exp(left),
    "log": lambda left, _: np.log(left),
}


@dataclass(frozen=True, eq=False)
class Dense:
    """out[p, o] = bias[o] + sum_i weight[o, i] * value[source[p, i]]

    A linear layer has one position p; a convolution has one for each place of its window.
    """

    source: np.ndarray  # (P, I) int32
    weight: np.ndarray  # (O, I) float32
    bias: np.ndarray  # (O,) float32

    @property
    def size(self) -> int:
        return len(self.source) * len(self.bias)

    def apply(self, values: np.ndarray) -> np.ndarray:
        results = self.weight @ values[self.source] + self.bias[:, None]
        return results.reshape(self.size, -1)


@dataclass(frozen=True, eq=False)
class Elementwise:
    """out[n] = operation(value[left[n]], value[right[n]]); a unary one names its operand twice."""

    operation: str  # a key of FUNCTIONS
    left: np.ndarray  # (N,) int32
    right: np.ndarray  # (N,) int32

    @property
    def size(self) -> int:
        return len(self.left)

    def apply(self, values: np.ndarray) -> np.ndarray:
        return FUNCTIONS[self.operation](values[self.left], values[self.right])


Step = Dense | Elementwise


@dataclass(frozen=True, eq=False)
class Network:
    inputs: int
    constants: np.ndarray  # float64
    steps: tuple[Step, ...]
    outputs: np.ndarray  # int32; any values, inputs and constants too

    @property
    def leaves(self) -> int:
        return self.inputs + len(self.constants)

    @property
    def values(self) -> int:
        return self.leaves + sum(step.size for step in self.steps)

    def evaluate(self, inputs: np.ndarray) -> np.ndarray:
        """The outputs in float64. Both arrays have one column for each row of data."""
        values = np.empty((self.values, inputs.shape[1]))
        values[: self.inputs] = inputs
        values[self.inputs : self.leaves] = self.constants[:, None]
        start = self.leaves
        for step in self.steps:
            values[start : start + step.size] = step.apply(values)
            start += step.size
        return values[self.outputs]
