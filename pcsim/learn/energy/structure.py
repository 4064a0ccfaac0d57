"""What the moves need to know of a circuit's shape: each node's cost, support and peers."""

import numpy as np

from pcsim.circuit.circuit import Circuit
from pcsim.circuit.nodes import BERNOULLI, CATEGORICAL, INDICATOR, PRODUCT, SUM, Nodes
from pcsim.kernels import kernel

# The kinds of work: an edge of a sum, an edge of a product, a state of a leaf, and a density.
OPERATIONS_BY_WORK = np.array([2.0, 1.0, 2.0, 12.0])
SUM_EDGE = 0
SAME_SUPPORT = 1e-11  # in the logarithm of a support's measure


def work(nodes: Nodes) -> np.ndarray:
    """Nodes x the kinds of work."""
    joins = np.maximum(np.diff(nodes.edge_start) - 1, 0)
    states = (nodes.kind == CATEGORICAL) * (np.diff(nodes.parameter_start) - 1)
    by_kind = (
        joins * (nodes.kind == SUM),
        joins * (nodes.kind == PRODUCT),
        states + (nodes.kind == BERNOULLI),
        nodes.kind > CATEGORICAL,
    )
    return np.stack(by_kind, axis=1).astype(float)


def cost_of(circuit: Circuit, prices: np.ndarray) -> float:
    return float(work(circuit.nodes).sum(axis=0) @ prices)


@kernel
def savings(nodes: Nodes, own_cost: np.ndarray, readers: np.ndarray) -> np.ndarray:
    """What goes with each node: itself, what only it reads, and a share of its other children."""
    saved = own_cost.copy()
    for node in range(len(saved)):
        for child in nodes.child[nodes.edge_start[node] : nodes.edge_start[node + 1]]:
            saved[node] += saved[child] if readers[child] == 1 else own_cost[child] / readers[child]
    return saved


def log_supports(circuit: Circuit) -> np.ndarray:
    """A fingerprint of the states in which each node is not zero; 0 if that is all of them.

    It is their log measure under a random product distribution. Where the children of a sum overlap
    it is more than that, and then equals no other support's.
    """
    nodes, random = circuit.nodes, np.random.default_rng(0)
    shares = [random.dirichlet(np.full(v.cardinality or 1, 20.0)) for v in circuit.variables]
    support = np.zeros(len(nodes.kind))
    owner = np.repeat(np.arange(len(support)), np.diff(nodes.parameter_start))
    certain = np.unique(owner[nodes.parameter % 1 == 0])
    for leaf in certain[nodes.kind[certain] <= CATEGORICAL]:
        parameter = nodes.parameter[nodes.parameter_start[leaf] : nodes.parameter_start[leaf + 1]]
        possible = {
            INDICATOR: parameter.astype(int),
            BERNOULLI: np.array([parameter[0] < 1, parameter[0] > 0]),
            CATEGORICAL: parameter > 0,
        }[nodes.kind[leaf]]
        support[leaf] = np.log(shares[nodes.variable[leaf]][possible].sum())
    _combine_supports(nodes, support)
    return support


def covers(support: np.ndarray, other: np.ndarray) -> np.ndarray:
    return (np.abs(support) < SAME_SUPPORT) | (np.abs(support - other) < SAME_SUPPORT)


@kernel
def _combine_supports(nodes: Nodes, support: np.ndarray) -> None:
    for node in range(len(support)):
        children = nodes.child[nodes.edge_start[node] : nodes.edge_start[node + 1]]
        if nodes.kind[node] == PRODUCT:
            for child in children:
                support[node] += support[child]
        elif nodes.kind[node] == SUM:
            total, all_equal, any_full = -np.inf, True, False
            for child in children:
                total = np.logaddexp(total, support[child])
                all_equal &= abs(support[child] - support[children[0]]) < SAME_SUPPORT
                any_full |= abs(support[child]) < SAME_SUPPORT
            support[node] = 0.0 if any_full else support[children[0]] if all_equal else total


@kernel
def tiers(nodes: Nodes, scope_size: np.ndarray) -> np.ndarray:
    """A number that is greater for a parent than its child, and equal for nodes in like roles."""
    tier = scope_size.astype(np.int64) << 32
    for node in range(len(tier)):
        for child in nodes.child[nodes.edge_start[node] : nodes.edge_start[node + 1]]:
            tier[node] = max(tier[node], tier[child] + 1)
    return tier
