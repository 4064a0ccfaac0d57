"""Running a network step by step: contractions on the array, and the rest on the lanes."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from pcsim.circuit.conditional.network import Dense, Elementwise, Network, Step
from pcsim.lower.blocks.contraction import Contraction
from pcsim.lower.opgraph import ADD, OPERATIONS, OpGraph
from pcsim.units.vector.gathering import list_graph
from pcsim.units.vector.listing import Listing
from pcsim.units.vector.tiling import list_contraction


def list_network(network: Network, listing: Listing, dataflows: tuple[int, ...]) -> np.ndarray:
    """Add the network's instructions to the listing; gives the operands that are its outputs."""
    operand = np.empty(network.values, np.int64)
    operand[: network.inputs] = np.arange(network.inputs)
    operand[network.inputs : network.leaves] = listing.constants(network.constants)
    made, room = network.leaves, listing.datapath.frames * listing.datapath.page_slots
    for on_lanes, run in groupby(network.steps, lambda step: isinstance(step, Elementwise)):
        steps: list = list(run)
        if on_lanes and len(steps) > 1 and 2 * max(step.size for step in steps) > room:
            results = _list_fused(steps, operand[:made], listing)
            operand[made : made + len(results)] = results
            made += len(results)
            continue
        for step in steps:
            operand[made : made + step.size] = _list_step(
                step.renumbered(operand), listing, dataflows
            )
            made += step.size
    return operand[network.outputs]


def _list_step(step: Step, listing: Listing, dataflows: tuple[int, ...]) -> np.ndarray:
    if isinstance(step, Elementwise):
        return listing.elementwise(OPERATIONS.index(step.operation), step.left, step.right)
    if isinstance(step, Contraction):
        return list_contraction(step, listing, dataflows)
    assert isinstance(step, Dense)
    matrix_product = Contraction(step.source[None, :, :, None], step.weight[None])
    results = list_contraction(matrix_product, listing, dataflows)
    if not step.bias.any():
        return results
    return listing.elementwise(
        ADD, results, np.tile(listing.constants(step.bias), len(step.source))
    )


def _list_fused(steps: Sequence[Elementwise], earlier: np.ndarray, listing: Listing) -> np.ndarray:
    """Steps too wide for the buffer run depth first, so that what lies between them stays in it."""
    sizes = [step.size for step in steps]
    graph = OpGraph(
        inputs=len(earlier),
        constants=np.empty(0),
        operation=np.repeat([OPERATIONS.index(step.operation) for step in steps], sizes),
        left=np.concatenate([step.left for step in steps]),
        right=np.concatenate([step.right for step in steps]),
        outputs=len(earlier) + np.arange(sum(sizes)),
    )
    return list_graph(graph, listing, earlier)
