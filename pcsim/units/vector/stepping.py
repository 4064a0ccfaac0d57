"""Running a network step by step: contractions on the array, and the rest on the lanes."""

import numpy as np

from pcsim.circuit.conditional.network import Dense, Elementwise, Network, Step
from pcsim.lower.blocks.contraction import Contraction
from pcsim.lower.opgraph import ADD, OPERATIONS
from pcsim.units.vector.listing import Listing
from pcsim.units.vector.tiling import list_tiles


def list_network(network: Network, listing: Listing, dataflows: tuple[int, ...]) -> np.ndarray:
    """Add the network's instructions to the listing; gives the operands that are its outputs."""
    operand = np.empty(network.values, np.int64)
    operand[: network.inputs] = np.arange(network.inputs)
    operand[network.inputs : network.leaves] = listing.constants(network.constants)
    made = network.leaves
    for step in network.steps:
        operand[made : made + step.size] = _list_step(step.renumbered(operand), listing, dataflows)
        made += step.size
    return operand[network.outputs]


def _list_step(step: Step, listing: Listing, dataflows: tuple[int, ...]) -> np.ndarray:
    if isinstance(step, Elementwise):
        return listing.elementwise(OPERATIONS.index(step.operation), step.left, step.right)
    if isinstance(step, Dense):
        matrix_product = Contraction(step.source[None, :, :, None], step.weight[None])
        results = list_tiles(matrix_product, listing, dataflows).reshape(len(step.source), -1)
        if step.bias.any():
            results = listing.elementwise(ADD, results, listing.constants(step.bias))
        return results.ravel()
    assert isinstance(step, Contraction)
    return list_tiles(step, listing, dataflows)
