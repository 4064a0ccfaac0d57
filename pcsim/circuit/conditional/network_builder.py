"""Building a network one step at a time."""

from functools import partialmethod

import numpy as np

from pcsim.circuit.conditional.network import FUNCTIONS, Dense, Elementwise, Network, Step

Operand = np.ndarray | float  # an array of value numbers, or one constant


class NetworkBuilder:
    """Methods take and give arrays of value numbers, which broadcast as values would.

    Constants have negative numbers until `network` knows how many there are.
    """

    def __init__(self, inputs: int) -> None:
        self.inputs = np.arange(inputs)
        self._constants: list[float] = []
        self._steps: list[Step] = []
        self._count = inputs

    def constant(self, values: np.ndarray | float) -> np.ndarray:
        distinct, position = np.unique(values, return_inverse=True)
        first = len(self._constants)
        self._constants += distinct.tolist()
        return np.asarray(-1 - first - position).reshape(np.shape(values))

    def dense(self, source: np.ndarray, weight: np.ndarray, bias: np.ndarray) -> np.ndarray:
        """Map the last axis of `source` through weight (outputs, inputs)."""
        weight, bias = (np.ascontiguousarray(array, np.float32) for array in (weight, bias))
        step = Dense(source.reshape(-1, source.shape[-1]), weight, bias)
        return self.append(step).reshape(*source.shape[:-1], len(bias))

    def apply(self, operation: str, left: Operand, right: Operand | None = None) -> np.ndarray:
        """An operation on constants alone is done now."""
        first = self._numbers(left)
        second = first if right is None else self._numbers(right)
        first, second = np.broadcast_arrays(first, second)
        fixed = (first < 0) & (second < 0)
        results = np.empty(first.shape, int)
        results[~fixed] = self.append(Elementwise(operation, first[~fixed], second[~fixed]))
        if fixed.any():
            known = np.array(self._constants[::-1])
            folded = FUNCTIONS[operation](known[first[fixed]], known[second[fixed]])
            results[fixed] = self.constant(folded.astype(float))
        return results

    add = partialmethod(apply, "add")
    subtract = partialmethod(apply, "subtract")
    multiply = partialmethod(apply, "multiply")
    divide = partialmethod(apply, "divide")
    maximum = partialmethod(apply, "max")
    exp = partialmethod(apply, "exp")
    log = partialmethod(apply, "log")

    def reduce(self, operation: str, values: np.ndarray) -> np.ndarray:
        """Combine along the last axis as a balanced tree, leaving that axis of length one."""
        while (half := values.shape[-1] // 2) > 0:
            pairs = self.apply(operation, values[..., :half], values[..., half : 2 * half])
            values = np.concatenate([pairs, values[..., 2 * half :]], axis=-1)
        return values

    def sigmoid(self, values: np.ndarray) -> np.ndarray:
        return self.divide(1.0, self.add(1.0, self.exp(self.multiply(-1.0, values))))

    def softmax(self, values: np.ndarray) -> np.ndarray:
        """Along the last axis."""
        powers = self.exp(self.subtract(values, self.reduce("max", values)))
        return self.multiply(powers, self.divide(1.0, self.reduce("add", powers)))

    def include(self, network: Network, inputs: np.ndarray) -> np.ndarray:
        """Apply another network to `inputs`; gives its outputs."""
        results = self._count + np.arange(network.values - network.leaves)
        numbers = np.concatenate([inputs, self.constant(network.constants), results])
        for step in network.steps:
            self.append(step.renumbered(numbers))
        return numbers[network.outputs]

    def network(self, outputs: np.ndarray) -> Network:
        inputs, constants = len(self.inputs), len(self._constants)
        results = np.arange(inputs, self._count) + constants
        backwards = inputs + np.arange(constants)[::-1]
        numbers = np.concatenate([self.inputs, results, backwards]).astype(np.int32)
        steps = tuple(step.renumbered(numbers) for step in self._steps)
        return Network(inputs, np.array(self._constants, float), steps, numbers[outputs.ravel()])

    def append(self, step: Step) -> np.ndarray:
        if step.size:
            self._steps.append(step)
        self._count += step.size
        return np.arange(self._count - step.size, self._count)

    def _numbers(self, operand: Operand) -> np.ndarray:
        return operand if isinstance(operand, np.ndarray) else self.constant(float(operand))
