"""Shrinking a circuit by whole blocks and whole states, so that it stays in block form.

A node's use is the probability that a sample passes through it. It needs no data: where EM has
converged, it is the node's mean flow on the training rows.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from pcsim.circuit.layers import EinsumLayer, Layer, LeafLayer, MixingLayer, ProductLayer, SumLayer
from pcsim.circuit.tensor_graph import TensorGraph


def smaller_blocks(graph: TensorGraph, share: float) -> Iterator[TensorGraph]:
    """The alternatives for one step from a graph whose sums are normalised.

    One drops children of the mixing layers. Each other drops states from a set of blocks that must
    have one width. They drop the least used `share`, and at least one, but never the last.
    """
    use = _use(graph)
    if any(isinstance(layer, MixingLayer) and layer.child.shape[1] > 1 for layer in graph.layers):
        yield _with_fewer_children(graph, use, share)
    same_states, same_width = _ties(graph)
    for blocks in sorted(same_width.subsets(), key=min):
        if graph.blocks.width[min(blocks)] > 1:
            states = [np.arange(width) for width in graph.blocks.width]
            for first in {same_states[block] for block in blocks}:
                tied = list(same_states.subset(first))
                kept = _most_used(use[tied, : len(states[first])].sum(axis=0), share)
                for block in tied:
                    states[block] = kept
            layers = [_narrowed(layer, own, states) for layer, own in _with_blocks(graph)]
            yield TensorGraph(graph.variables, layers)


def _with_blocks(graph: TensorGraph) -> list[tuple[Layer, np.ndarray]]:
    return list(zip(graph.layers, graph.blocks.of_layer, strict=True))


def _use(graph: TensorGraph) -> np.ndarray:
    """By block and state, padded with zeros to the greatest width."""
    width = graph.blocks.width
    use = np.zeros((len(width), width.max()))
    use[-1, 0] = 1
    for layer, own in reversed(_with_blocks(graph)):
        above = use[own, : width[own[0]]]
        match layer:
            case ProductLayer(child):
                passed = [(child, above[:, None])]
            case MixingLayer(child, weight):
                passed = [(child, np.einsum("fk,fkc->fck", above, weight))]
            case SumLayer(child, weight):
                passed = [(child, np.einsum("fk,fki->fi", above, weight))]
            case EinsumLayer(child, weight):
                pairs = np.einsum("fk,fkij->fij", above, weight)
                passed = [(child[:, 0], pairs.sum(axis=2)), (child[:, 1], pairs.sum(axis=1))]
            case _:
                passed = []
        for blocks, amount in passed:
            np.add.at(use[:, : amount.shape[-1]], blocks, amount)
    return use


def _most_used(use: np.ndarray, share: float) -> np.ndarray:
    """The places to keep along the last axis, in their old order."""
    count = use.shape[-1]
    dropped = min(max(1, round(share * count)), count - 1)
    return np.sort(np.argsort(use, kind="stable")[..., dropped:])


def _ties(graph: TensorGraph) -> tuple[DisjointSet, DisjointSet]:
    """The sets of blocks that must keep the same states, and those that must keep equally many."""
    same_states, same_width = (DisjointSet(range(len(graph.blocks.width))) for _ in range(2))
    for layer, own in _with_blocks(graph):
        equally_wide = [own]
        if isinstance(layer, ProductLayer | MixingLayer):
            for (place, _), child in np.ndenumerate(layer.child):
                same_states.merge(own[place], child)
                same_width.merge(own[place], child)
        elif not isinstance(layer, LeafLayer):
            equally_wide += list(layer.child.reshape(len(own), -1).T)
        for blocks in equally_wide:
            for block in blocks:
                same_width.merge(blocks[0], block)
    return same_states, same_width


def _narrowed(layer: Layer, own: np.ndarray, states: list[np.ndarray]) -> Layer:
    """The layer over the states that each block keeps."""

    def kept(array: np.ndarray, *blocks_by_axis: np.ndarray) -> np.ndarray:
        parts = zip(array, *blocks_by_axis, strict=True)
        return np.array([part[np.ix_(*(states[b] for b in blocks))] for part, *blocks in parts])

    if isinstance(layer, ProductLayer):
        return layer
    if isinstance(layer, LeafLayer):
        return replace(layer, parameter=kept(layer.parameter, own))
    if isinstance(layer, MixingLayer):
        return replace(layer, weight=kept(layer.weight, own))
    sides = layer.child.reshape(len(own), -1).T
    return replace(layer, weight=_normalised(kept(layer.weight, own, *sides)))


def _with_fewer_children(graph: TensorGraph, use: np.ndarray, share: float) -> TensorGraph:
    layers = []
    for layer, own in _with_blocks(graph):
        if isinstance(layer, MixingLayer):
            above = use[own, : layer.weight.shape[1]]
            kept = _most_used(np.einsum("fk,fkc->fc", above, layer.weight), share)
            weight = _normalised(np.take_along_axis(layer.weight, kept[:, None], axis=2))
            layer = MixingLayer(np.take_along_axis(layer.child, kept, axis=1), weight)
        layers.append((layer, own))
    return TensorGraph(graph.variables, _needed(layers, len(use)))


def _needed(layers: list[tuple[Layer, np.ndarray]], count: int) -> Iterator[Layer]:
    """Without the blocks that the root does not reach, and without mixtures of one child."""
    is_read = np.arange(count) == count - 1
    for layer, own in reversed(layers):
        if not isinstance(layer, LeafLayer):
            is_read[layer.child[is_read[own]]] = True
    number, made = np.zeros(count, int), 0
    for layer, own in layers:
        kept = is_read[own]
        if isinstance(layer, MixingLayer) and layer.child.shape[1] == 1:
            number[own] = number[layer.child[:, 0]]
        elif kept.any():
            number[own[kept]] = made + np.arange(kept.sum())
            made += kept.sum()
            arrays = {name: part[kept] for name, part in vars(layer).items() if name != "kind"}
            if not isinstance(layer, LeafLayer):
                arrays["child"] = number[arrays["child"]]
            yield replace(layer, **arrays)


def _normalised(weight: np.ndarray) -> np.ndarray:
    """A sum that has lost all its weight becomes uniform."""
    terms = tuple(range(2, weight.ndim))
    weight = np.where(weight.any(axis=terms, keepdims=True), weight, 1.0)
    return weight / weight.sum(axis=terms, keepdims=True)
