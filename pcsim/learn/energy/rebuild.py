"""Tidying a circuit after moves, so that its size says what it costs."""

import numpy as np

from pcsim.circuit.circuit import Circuit
from pcsim.circuit.nodes import INDICATOR, PRODUCT, SUM, Nodes, parents
from pcsim.circuit.scopes import reachable
from pcsim.kernels import kernel
from pcsim.learn.energy.structure import tiers


def taken(nodes: Nodes, listed: np.ndarray) -> Nodes:
    """These nodes, in this order. Edges still hold the old numbers."""
    edge_start, edges = _ranges(nodes.edge_start, listed)
    parameter_start, parameters = _ranges(nodes.parameter_start, listed)
    return Nodes(
        nodes.kind[listed],
        nodes.variable[listed],
        edge_start,
        nodes.child[edges],
        nodes.weight[edges],
        parameter_start,
        nodes.parameter[parameters],
    )


def _ranges(start: np.ndarray, listed: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    length = np.diff(start)[listed]
    new_start = np.append(0, np.cumsum(length))
    return new_start, np.arange(new_start[-1]) + np.repeat(start[listed] - new_start[:-1], length)


def without_constants(circuit: Circuit) -> Circuit:
    """In a normalised circuit, a factor over no variable is 1."""
    nodes = circuit.nodes
    is_constant = (circuit.scopes.size[nodes.child] == 0) & (nodes.kind[parents(nodes)] == PRODUCT)
    every = np.arange(len(nodes.kind))
    return rebuilt(circuit, nodes._replace(weight=nodes.weight * ~is_constant), every, every)


def rebuilt(before: Circuit, nodes: Nodes, stand_in: np.ndarray, original: np.ndarray) -> Circuit:
    """Node n is a copy of original[n] of `before`, and gives way to stand_in[n]."""
    tier = tiers(before.nodes, before.scopes.size)
    tier[-1] = tier.max() + 1
    order = np.argsort(tier[original], kind="stable")
    nodes = _renumbered(nodes._replace(child=stand_in[nodes.child].astype(np.int32)), order)
    for _ in range(2):  # edges that become equal are pooled, which may leave a sum with one
        nodes = _pooled(nodes)
        image = _images(nodes, np.random.default_rng(0).integers(1 << 62, size=len(nodes.kind)))
        nodes = taken(nodes._replace(child=image[nodes.child]), np.arange(image[-1] + 1))
    nodes = _pooled(nodes)
    return Circuit(before.variables, _renumbered(nodes, np.flatnonzero(reachable(nodes))))


def _renumbered(nodes: Nodes, listed: np.ndarray) -> Nodes:
    number = np.zeros(len(nodes.kind), np.int32)
    number[listed] = np.arange(len(listed))
    return taken(nodes._replace(child=number[nodes.child]), listed)


def _pooled(nodes: Nodes) -> Nodes:
    """Without edges of weight 0, with a sum's edges to one child joined, and normalised."""
    count, live = len(nodes.kind), nodes.weight > 0
    pairs, pair = np.unique((parents(nodes) * count + nodes.child)[live], return_inverse=True)
    parent, child = np.divmod(pairs, count)
    weight = np.bincount(pair, nodes.weight[live])
    weight = np.where(nodes.kind[parent] == SUM, weight / np.bincount(parent, weight)[parent], 1.0)
    edge_start = np.searchsorted(parent, np.arange(count + 1))
    return nodes._replace(edge_start=edge_start, child=child.astype(np.int32), weight=weight)


@kernel
def _images(nodes: Nodes, keys: np.ndarray) -> np.ndarray:
    """What each node is the same as: its only child, or an earlier equal product or indicator."""
    image, first_with = np.arange(len(keys), dtype=np.int32), {np.int64(0): np.int32(0)}
    for node in range(len(keys)):
        children = nodes.child[nodes.edge_start[node] : nodes.edge_start[node + 1]]
        key = np.int64(0)
        if len(children) == 1:
            image[node] = image[children[0]]
        elif nodes.kind[node] == INDICATOR:
            state = np.int64(nodes.parameter[nodes.parameter_start[node]])
            key = -1 - (np.int64(nodes.variable[node]) << 32) - state
        elif nodes.kind[node] == PRODUCT:
            for child in children:
                key += keys[image[child]]
        if key:
            image[node] = first_with.setdefault(key, np.int32(node))
    return image
