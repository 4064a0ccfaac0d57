"""Choosing and making moves: pruning edges, merging nodes, and giving a reader its own copy.

No move makes a possible row impossible, and the circuit stays smooth, decomposable and normalised.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from pcsim.circuit.circuit import Circuit
from pcsim.circuit.nodes import INDICATOR, PRODUCT, SUM, Nodes, parents
from pcsim.learn.energy.losses import Losses
from pcsim.learn.energy.rebuild import rebuilt, taken
from pcsim.learn.energy.structure import (
    SUM_EDGE,
    cost_of,
    covers,
    log_supports,
    savings,
    work,
)


class _Moves(NamedTuple):
    """A move prunes `edge`, or where that is -1 lets node `kept` stand in for node `gone`."""

    edge: np.ndarray
    gone: np.ndarray
    kept: np.ndarray
    gain: np.ndarray


def shrunk(circuit: Circuit, losses: Losses, prices: np.ndarray, wanted: float) -> Circuit:
    """The circuit at about the wanted cost, by the moves that lose least for what they save."""
    moves, nodes = _ranked_moves(circuit, losses, prices), circuit.nodes
    gained, every = np.append(0, np.cumsum(moves.gain)), np.arange(len(nodes.kind))
    smaller, count = circuit, 0
    # Gains overlap, so they are estimates: moves are added until the real cost is low enough.
    while count < len(moves.gain) and (excess := cost_of(smaller, prices) - wanted) > 0.01 * wanted:
        count = int(np.searchsorted(gained, gained[count] + excess))
        edge, gone, kept, _ = (column[:count] for column in moves)
        weight, stand_in = nodes.weight.copy(), every.copy()
        weight[edge[edge >= 0]], stand_in[gone[edge < 0]] = 0, kept[edge < 0]
        smaller = rebuilt(circuit, nodes._replace(weight=weight), stand_in, every)
    return smaller


def _ranked_moves(circuit: Circuit, losses: Losses, prices: np.ndarray) -> _Moves:
    nodes, support = circuit.nodes, log_supports(circuit)
    parent, own = parents(nodes), work(nodes) @ prices
    readers = np.bincount(nodes.child, minlength=len(own))
    saved = savings(nodes, own, readers)

    edges = _prunable_edges(nodes, parent, support, losses.pruning)
    child = nodes.child[edges]
    edge_gain = np.where(readers[child] == 1, saved[child], own[child] / readers[child])
    gone, kept, merge_loss = _best_merges(losses, support)
    merge_gain = saved[gone] + prices[SUM_EDGE] * _common_sums(nodes, parent, gone, kept)

    gain = np.append(edge_gain + prices[SUM_EDGE], merge_gain)
    order = np.argsort(np.append(losses.pruning[edges], merge_loss) / gain, kind="stable")
    no_edge, no_node = np.full(len(gone), -1), np.full(len(edges), -1)
    columns = np.append(edges, no_edge), np.append(no_node, gone), np.append(no_node, kept), gain
    return _Moves(*(column[order] for column in columns))


def _prunable_edges(
    nodes: Nodes, parent: np.ndarray, support: np.ndarray, loss: np.ndarray
) -> np.ndarray:
    """In each sum, the cheaper half of the edges that its most valuable edge can stand in for.

    Each loss was measured with the other edges in place, so not all may go at once.
    """
    edges = np.flatnonzero(nodes.kind[parent] == SUM)
    edges = edges[np.lexsort((loss[edges], parent[edges]))]
    start, end = nodes.edge_start[parent[edges]], nodes.edge_start[parent[edges] + 1]
    rank = np.arange(len(edges)) - np.searchsorted(parent[edges], parent[edges])
    best = edges[np.arange(len(edges)) - rank + end - start - 1]
    is_covered = covers(support[nodes.child[best]], support[nodes.child[edges]])
    return edges[is_covered & (2 * rank < end - start - 1)]


def _best_merges(losses: Losses, support: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Pairs of peers, no node in two of them: the one to go, the one to keep, and the loss."""
    found = [(np.zeros(0, int), np.zeros(0, int), np.zeros(0))]
    for group, merging in zip(losses.peers, losses.merging, strict=True):
        allowed = covers(support[group][:, None, :], support[group][:, :, None])
        options = np.where(allowed, merging, np.inf)
        loss, peer = options.min(axis=2), np.take_along_axis(group, options.argmin(axis=2), axis=1)
        possible = np.isfinite(loss)
        found.append((group[possible], peer[possible], loss[possible]))
    gone, kept, loss = map(np.concatenate, zip(*found, strict=True))
    chosen, busy = [], set[int]()
    for pair in np.argsort(loss, kind="stable").tolist():
        if busy.isdisjoint(both := (gone[pair], kept[pair])):
            busy.update(both)
            chosen.append(pair)
    return gone[chosen], kept[chosen], loss[chosen]


def _common_sums(nodes: Nodes, parent: np.ndarray, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """How many sums read both nodes of each pair, and so lose an edge if the two merge."""
    shape = (len(nodes.kind),) * 2
    read_by = sparse.csr_array((1.0 * (nodes.kind[parent] == SUM), (nodes.child, parent)), shape)
    return (read_by[a] * read_by[b]).sum(axis=1)


def grown(circuit: Circuit, flow: np.ndarray, prices: np.ndarray, share: float) -> Circuit:
    """The circuit with private copies for the readers that share most rows with other readers.

    A copy of a product has its own children. The distribution is the same until EM parts them.
    """
    nodes, parent = circuit.nodes, parents(circuit.nodes)
    own, through = work(nodes) @ prices, flow[parent] * nodes.weight
    copies_child = (nodes.kind[parent] == PRODUCT) & (nodes.kind[nodes.child] != INDICATOR)
    cost = own + np.bincount(parent, copies_child * own[nodes.child], len(own))
    merit = np.minimum(through, flow[nodes.child] - through) / (
        cost[nodes.child] + prices[SUM_EDGE]
    )
    merit *= (nodes.kind[nodes.child] != INDICATOR) & (np.bincount(nodes.child)[nodes.child] > 1)
    order = np.argsort(-merit, kind="stable")[: np.count_nonzero(merit > 0)]
    order = order[np.sort(np.unique(nodes.child[order], return_index=True)[1])]
    edges = order[np.cumsum(cost[nodes.child[order]]) <= share * own.sum()]

    original = np.arange(len(own))
    nodes, original = _with_copies(nodes, edges, original)
    fresh = np.arange(len(parent), len(nodes.child))
    below = (nodes.kind[parents(nodes)[fresh]] == PRODUCT) & (
        nodes.kind[nodes.child[fresh]] != INDICATOR
    )
    nodes, original = _with_copies(nodes, fresh[below], original)
    return rebuilt(circuit, nodes, np.arange(len(original)), original)


def _with_copies(nodes: Nodes, edges: np.ndarray, original: np.ndarray) -> tuple[Nodes, np.ndarray]:
    """Each of these edges leads to a new copy of its child, at the end of the nodes."""
    listed = np.append(np.arange(len(nodes.kind)), nodes.child[edges])
    more = taken(nodes, listed)
    more.child[edges] = len(nodes.kind) + np.arange(len(edges))
    return more, original[listed]
