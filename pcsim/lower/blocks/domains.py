"""The two ways to hold a block: as probabilities, or as their logarithms."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from pcsim.circuit.conditional.network_builder import NetworkBuilder
from pcsim.lower.depths import operation_depths
from pcsim.lower.opgraph import EXP, OPERATIONS, OpGraph
from pcsim.lower.passes import prune
from pcsim.numerics.formats import NumberFormat

WeightedSum = Callable[..., np.ndarray]


class Linear:
    product, quotient = "multiply", "divide"

    def __init__(self, builder: NetworkBuilder) -> None:
        self.builder = builder

    def constants(self, probabilities: np.ndarray) -> np.ndarray:
        return probabilities

    def encoded(self, probabilities: np.ndarray) -> np.ndarray:
        """Values that hold probabilities, in this domain."""
        return probabilities

    def densities(self, graph: OpGraph, inputs: np.ndarray) -> np.ndarray:
        """The outputs of a shallow scalar graph, with one step for each level and operation."""
        values = np.zeros(graph.values, np.int64)
        values[: graph.leaves] = np.append(inputs, self.builder.constant(graph.constants))
        kinds = operation_depths(graph)[graph.leaves :] * len(OPERATIONS) + graph.operation
        for kind in np.unique(kinds):
            chosen = np.flatnonzero(kinds == kind)
            operands = values[graph.left[chosen]], values[graph.right[chosen]]
            operation = OPERATIONS[kind % len(OPERATIONS)]
            values[graph.leaves + chosen] = self.builder.apply(operation, *operands)
        return values[graph.outputs]

    def summed(self, weighted_sum: WeightedSum, *factors: np.ndarray) -> np.ndarray:
        """Apply a function that is linear in each factor, and reduces the last axis of each."""
        return weighted_sum(*factors)


class Logarithmic(Linear):
    """A sum rescales each factor by its greatest entry, so that no format's range is left."""

    product, quotient = "add", "subtract"

    def __init__(self, builder: NetworkBuilder, number_format: NumberFormat) -> None:
        super().__init__(builder)
        self._lowest = -(2.0 ** min(number_format.max_exponent, 100))

    def constants(self, probabilities: np.ndarray) -> np.ndarray:
        with np.errstate(divide="ignore"):
            return np.log(probabilities)

    def encoded(self, probabilities: np.ndarray) -> np.ndarray:
        return self.builder.log(probabilities)

    def densities(self, graph: OpGraph, inputs: np.ndarray) -> np.ndarray:
        """A density that ends in an exponential stops short of it."""
        last = graph.outputs - graph.leaves
        ends_in_exp = graph.operation[last] == EXP
        outputs = np.where(ends_in_exp, graph.left[last], graph.outputs)
        values = super().densities(prune(replace(graph, outputs=outputs)), inputs)
        values[~ends_in_exp] = self.encoded(values[~ends_in_exp])
        return values

    def summed(self, weighted_sum: WeightedSum, *factors: np.ndarray) -> np.ndarray:
        builder, scaled, scales = self.builder, [], []
        for factor in factors:
            # The floor keeps an impossible block from giving infinity minus infinity.
            scales.append(builder.maximum(builder.reduce("max", factor), self._lowest))
            scaled.append(builder.exp(builder.subtract(factor, scales[-1])))
        scale = builder.reduce("add", np.concatenate(scales, axis=-1))
        return builder.add(builder.log(weighted_sum(*scaled)), scale)
