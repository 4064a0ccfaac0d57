"""What some rows say about a circuit: the likelihood that each possible move would lose."""

from typing import NamedTuple

import numpy as np

from pcsim.circuit.circuit import Circuit
from pcsim.circuit.flows import Tallies, add_flows, summing
from pcsim.circuit.logmath import exp, log
from pcsim.circuit.nodes import HISTOGRAM, INDICATOR, SUM, Nodes
from pcsim.circuit.upward import upward_passes
from pcsim.kernels import kernel
from pcsim.learn.energy.structure import tiers

MOST_PEERS = 128  # compared with each other; a larger set is dealt at random into several
FLOOR = -1e4  # stands for the logarithm of zero


class Losses(NamedTuple):
    """In nats, over all the rows."""

    flow: np.ndarray  # by node
    pruning: np.ndarray  # by edge of a sum
    peers: list[np.ndarray]  # groups x members: nodes that could stand in for each other
    merging: list[np.ndarray]  # groups x members x members


def measure_losses(circuit: Circuit, rows: np.ndarray, random: np.random.Generator) -> Losses:
    nodes, peers = circuit.nodes, _peers(circuit, random)
    flow, pruning = np.zeros(len(nodes.kind)), np.zeros(len(nodes.child))
    # fits[g, a, b] is the log value of b on the rows that flow through a.
    fits = [np.zeros((*group.shape, group.shape[1])) for group in peers]
    bins = np.diff(nodes.parameter_start) // 2 * (nodes.kind == HISTOGRAM)
    leaf_start = np.append(0, np.cumsum(np.maximum(bins - 1, 0)))
    unused = Tallies(np.zeros(len(pruning)), np.zeros(leaf_start[-1]), leaf_start, leaf_start)
    for _, columns, values in upward_passes(nodes, circuit.log_weight, rows):
        flows = np.empty_like(values)
        add_flows(nodes, circuit.log_weight, columns, columns, values, flows, unused)
        _add_pruning_losses(nodes, circuit.log_weight, values, flows, pruning)
        flow += flows.sum(axis=1)
        for group, fit in zip(peers, fits, strict=True):
            fit += flows[group] @ values[group].clip(min=FLOOR).swapaxes(1, 2)
    return Losses(flow, pruning, peers, list(map(_merging_losses, fits)))


def _merging_losses(fit: np.ndarray) -> np.ndarray:
    """Refitted to the rows of both, a merged node loses less than either in the other's place."""
    replacing = (np.diagonal(fit, axis1=1, axis2=2)[:, :, None] - fit).clip(min=1e-9)
    loss = 1 / (1 / replacing + 1 / replacing.swapaxes(1, 2))
    # The node that suffers less is the one to go.
    keeps_other = (replacing <= replacing.swapaxes(1, 2)) & ~np.eye(fit.shape[1], dtype=bool)
    return np.where(keeps_other, loss, np.inf)


def _peers(circuit: Circuit, random: np.random.Generator) -> list[np.ndarray]:
    """Nodes of one scope and tier, with the groups of each size in one array."""
    nodes, scopes = circuit.nodes, circuit.scopes
    keys = scopes.fingerprint, tiers(nodes, scopes.size).astype(np.uint64)
    members = np.lexsort((random.random(len(nodes.kind)), *keys))
    members = members[nodes.kind[members] != INDICATOR]
    is_first = np.append(True, np.any(np.diff(np.stack(keys)[:, members]), axis=0))
    position = np.arange(len(members))
    position -= np.maximum.accumulate(position * is_first[: len(members)])
    starts = np.flatnonzero(position % MOST_PEERS == 0)
    sizes = np.diff(starts, append=len(members))
    return [members[starts[sizes == size, None] + np.arange(size)] for size in set(sizes) - {1}]


@kernel
def _add_pruning_losses(
    nodes: Nodes, log_weight: np.ndarray, values: np.ndarray, flows: np.ndarray, loss: np.ndarray
) -> None:
    for node in range(len(nodes.kind)):
        if nodes.kind[node] == SUM:
            for edge in range(nodes.edge_start[node], nodes.edge_start[node + 1]):
                part = values[nodes.child[edge]]
                loss[edge] += _pruning_loss(flows[node], values[node], log_weight[edge], part)


@summing
def _pruning_loss(
    flow: np.ndarray, whole: np.ndarray, log_weight: float, part: np.ndarray
) -> float:
    """Exact for one edge alone, with the other weights of its sum scaled up to 1."""
    weight, total = exp(log_weight), 0.0
    boost = 1 / max(1 - weight, 1e-12)
    for row in range(len(flow)):
        share = exp(log_weight + part[row] - whole[row])
        total -= log(max(1 + flow[row] * (weight - share) * boost, 1e-12))
    return total
