"""Giving a circuit room to get likelier. Shrinking then keeps what was worth its cost."""

import numpy as np

from pcsim.circuit.circuit import Circuit
from pcsim.circuit.nodes import SUM
from pcsim.learn.energy.editing import Edit


def doubled(one: Circuit, other: Circuit, random: np.random.Generator) -> Circuit:
    """A mixture of two fits of one structure, in which each sum reads the children of both."""
    edit, count = Edit(one), len(one.nodes.kind)
    edit.add_circuit(other)
    edges = np.flatnonzero(one.nodes.kind[edit.parent % count] == SUM)
    crossing = edit.weight[edges] * random.uniform(0.01, 0.99, len(edges))
    edit.weight[edges] -= crossing
    edit.add_edges(edit.parent[edges], (edit.child[edges] + count) % (2 * count), crossing)
    root = edit.add_nodes(SUM, 1)
    edit.add_edges(root.repeat(2), np.array([count - 1, 2 * count - 1]), 1.0)
    edit.root = root[0]
    return edit.tidied()
