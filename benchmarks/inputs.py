"""Models of any size, for the benchmarks of growth."""

import numpy as np

from pcsim.circuit.layers import EinsumLayer, LeafLayer
from pcsim.circuit.nodes import BERNOULLI
from pcsim.circuit.tensor_graph import TensorGraph
from pcsim.circuit.variables import Variable


def einsum_tree(variables, width=8):
    """A balanced tree of Einsum blocks: about 1,100 operations a variable."""
    random = np.random.default_rng(0)
    layers = [LeafLayer(BERNOULLI, np.arange(variables), random.random((variables, width, 1)))]
    waiting = list(range(variables))
    while len(waiting) > 1:
        pairs, outputs = len(waiting) // 2, width if len(waiting) > 2 else 1
        weights = random.dirichlet(np.ones(width * width), (pairs, outputs))
        children = np.reshape(waiting[: 2 * pairs], (pairs, 2))
        layers.append(EinsumLayer(children, weights.reshape(pairs, outputs, width, width)))
        first = 2 * variables - len(waiting)
        waiting = waiting[2 * pairs :] + list(range(first, first + pairs))
    return TensorGraph((Variable(),) * variables, tuple(layers))
