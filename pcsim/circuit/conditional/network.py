"""A neural network as plain arrays.

Values are numbered as in an operation graph: the inputs, the constants, then each step's results.
A step names its operands by number, so reshaping, slicing and padding are no work at all.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

CHUNK_VALUES = 2_000_000  # held at once while evaluating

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


class Step(Protocol):
    @property
    def size(self) -> int:
        """How many values it makes."""

    def apply(self, values: np.ndarray) -> np.ndarray:
        """Its results, from all earlier values (values, rows)."""

    def renumbered(self, numbers: np.ndarray) -> "Step":
        """The same step, reading numbers[v] for each operand v."""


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
        return results.reshape(self.size, values.shape[1])

    def renumbered(self, numbers: np.ndarray) -> "Dense":
        return replace(self, source=numbers[self.source])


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
        with np.errstate(over="ignore"):  # a sigmoid's exp may be infinite
            return FUNCTIONS[self.operation](values[self.left], values[self.right])

    def renumbered(self, numbers: np.ndarray) -> "Elementwise":
        return replace(self, left=numbers[self.left], right=numbers[self.right])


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

    @property
    def weights(self) -> int:
        dense = [step for step in self.steps if isinstance(step, Dense)]
        return sum(step.weight.size + step.bias.size for step in dense)

    def chunks(self, rows: int) -> Iterator[slice]:
        """Runs of rows that are short enough to evaluate together."""
        length = max(16, CHUNK_VALUES // (self.values + len(self.outputs)))
        return (slice(start, start + length) for start in range(0, rows, length))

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
