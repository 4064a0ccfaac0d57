"""A conditional circuit with its parameters filled in is an ordinary one."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pcsim.circuit.builder import NodeBuilder
from pcsim.circuit.conditional.part import Part
from pcsim.circuit.conditional.passes import Instance
from pcsim.circuit.nodes import Nodes


class Filling(NamedTuple):
    leaves: Sequence[np.ndarray]  # for each group, (numbers of a leaf, leaves)
    weights: Sequence[np.ndarray]  # for each layer, (nodes, children); empty for products


def linked(part: Part, raw: np.ndarray) -> Filling:
    """What one vector of raw parameters means."""
    instance = Instance(part.structure, raw)
    groups = zip(part.structure.leaves, instance.raw, strict=True)
    leaves = [group.family.link(each) for group, each in groups]
    return Filling(leaves, [np.exp(log_weights) for log_weights in instance.log_weights])


def ordinary_nodes(parts: Sequence[Part], fillings: Sequence[Filling]) -> Nodes:
    """The product of the parts. Nodes, edges and leaves have one order whatever fills them."""
    builder = NodeBuilder()
    builder.product([_add_part(builder, *pair) for pair in zip(parts, fillings, strict=True)])
    return builder.nodes()


def _add_part(builder: NodeBuilder, part: Part, filling: Filling) -> int:
    factors: list[list[int]] = [[] for _ in range(part.structure.factors)]
    for group, numbers in zip(part.structure.leaves, filling.leaves, strict=True):
        columns = part.targets[group.target].tolist()
        for factor, column, own in zip(group.factor, columns, numbers.T.tolist(), strict=True):
            factors[factor].append(builder.leaf(group.family.kind, column, own))
    nodes = [builder.product(leaves) for leaves in factors]
    for layer, weights in zip(part.structure.layers, filling.weights, strict=True):
        for child, own in zip(layer.child.tolist(), weights.tolist(), strict=True):
            children = [nodes[each] for each in child]
            nodes.append(builder.sum(children, own) if layer.gated else builder.product(children))
    return nodes[-1]
