"""Random structures for circuits whose parameters come from a neural network.

Both give every target the same number of leaves.
"""

from collections.abc import Sequence

import numpy as np

from pcsim.circuit.conditional.structure import Structure, StructureBuilder
from pcsim.circuit.variables import Variable


def region_graph(
    targets: Sequence[Variable], depth: int, repetitions: int, sums: int, inputs: int, seed: int
) -> Structure:
    """Balanced random trees of regions, with `inputs` factors a leaf region and `sums` gates an
    inner one, under one root gate."""
    builder, random = StructureBuilder(targets), np.random.default_rng(seed)

    def alternatives(region: np.ndarray, depth: int) -> list[int]:
        if depth == 0 or len(region) == 1:
            return [builder.factor(region.tolist()) for _ in range(inputs)]
        left, right = (distributions(half, depth - 1) for half in np.array_split(region, 2))
        return [builder.product([first, second]) for first in left for second in right]

    def distributions(region: np.ndarray, depth: int) -> list[int]:
        nodes = alternatives(region, depth)
        return (
            nodes if depth == 0 or len(region) == 1 else [builder.gate(nodes) for _ in range(sums)]
        )

    trees = [alternatives(random.permutation(len(targets)), depth) for _ in range(repetitions)]
    builder.gate([node for tree in trees for node in tree])
    return builder.structure()[0]


def mixture_tree(targets: Sequence[Variable], gates: int, children: int, seed: int) -> Structure:
    """A tree with `gates` levels of gates, and products over random halves between them.

    With no level it is mean field, and with one a mixture density network.
    """
    builder, random = StructureBuilder(targets), np.random.default_rng(seed)

    def mixture(region: np.ndarray, levels: int) -> int:
        if levels == 0:
            return builder.factor(region.tolist())
        return builder.gate([product(region, levels - 1) for _ in range(children)])

    def product(region: np.ndarray, levels: int) -> int:
        halves = np.array_split(random.permutation(region), min(2 if levels else 1, len(region)))
        return builder.product([mixture(half, levels) for half in halves])

    mixture(np.arange(len(targets)), gates)
    return builder.structure()[0]
