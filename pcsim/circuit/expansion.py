"""From block form to scalar nodes."""

from collections.abc import Sequence

import numpy as np

from pcsim.circuit.blocks import Blocks
from pcsim.circuit.bulk_builder import BulkBuilder
from pcsim.circuit.layers import EinsumLayer, Layer, LeafLayer, MixingLayer, ProductLayer, SumLayer
from pcsim.circuit.nodes import Nodes


def expand(layers: Sequence[Layer], blocks: Blocks) -> Nodes:
    """An einsum block becomes I * J products that its K sums share."""
    builder = BulkBuilder()
    node = {width: np.empty((count, width), np.int32) for width, count in blocks.counts.items()}
    for layer, (width, place) in zip(layers, blocks.outputs, strict=True):
        made = _add_nodes(builder, layer, blocks, node)
        node[width][place] = made.reshape(-1, width)
    return builder.nodes(int(made[0]))


def _add_nodes(
    builder: BulkBuilder, layer: Layer, blocks: Blocks, node: dict[int, np.ndarray]
) -> np.ndarray:
    match layer:
        case LeafLayer(kind, variable, parameter):
            return builder.leaves(kind, np.repeat(variable, parameter.shape[1]), _flat(parameter))
        case ProductLayer(child):
            return builder.products(_flat(blocks.gather(node, child).swapaxes(1, 2)))
        case MixingLayer(child, weight):
            return builder.sums(_flat(blocks.gather(node, child).swapaxes(1, 2)), _flat(weight))
        case SumLayer(child, weight):
            terms = blocks.gather(node, child)
        case EinsumLayer(child, weight):
            left, right = blocks.gather(node, child[:, 0]), blocks.gather(node, child[:, 1])
            pairs = np.stack(np.broadcast_arrays(left[:, :, None], right[:, None, :]), axis=-1)
            terms = builder.products(pairs.reshape(-1, 2)).reshape(len(child), -1)
    return builder.sums(np.repeat(terms, weight.shape[1], axis=0), _flat(weight))


def _flat(array: np.ndarray) -> np.ndarray:
    """One row for each node of each block."""
    return array.reshape(array.shape[0] * array.shape[1], -1)
