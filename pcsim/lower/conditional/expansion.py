"""A network as two-input operations."""

import numpy as np

from pcsim.circuit.conditional.network import Dense, Elementwise, Network, Step
from pcsim.lower.builder import GraphBuilder, refuse_past_limit
from pcsim.lower.opgraph import ADD, OPERATIONS, OpGraph


def expand(network: Network) -> OpGraph:
    """With the same inputs and outputs. A dot product is a balanced tree, and then the bias."""
    dense = [step for step in network.steps if isinstance(step, Dense)]
    refuse_past_limit(sum(2 * step.size * step.weight.shape[1] for step in dense))
    builder = GraphBuilder()
    values = np.empty(network.values, np.int32)
    values[: network.inputs] = builder.inputs(network.inputs)
    values[network.inputs : network.leaves] = builder.constant(network.constants)
    start = network.leaves
    for step in network.steps:
        values[start : start + step.size] = _results(builder, step.renumbered(values)).ravel()
        start += step.size
    return builder.finish(values[: network.inputs], values[network.outputs])


def _results(builder: GraphBuilder, step: Step) -> np.ndarray:
    if isinstance(step, Elementwise):
        return builder.apply(OPERATIONS.index(step.operation), step.left, step.right)
    assert isinstance(step, Dense)
    terms = builder.multiply(builder.constant(step.weight), step.source[:, None])
    return builder.add(builder.reduce_last_axis(ADD, terms), builder.constant(step.bias))
