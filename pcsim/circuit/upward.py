"""The pass from the leaves to the root, in logs, over a chunk of rows at a time.

The innermost loops run along the rows of a chunk, so that they become vector instructions.
"""

from collections.abc import Iterator

import numpy as np

from pcsim.circuit.leaves import leaf_log_values, leaf_mode, parameters_of
from pcsim.circuit.logmath import exp, log
from pcsim.circuit.nodes import PRODUCT, SUM, Nodes
from pcsim.kernels import hot_helper, kernel

_WORKING_VALUES = 1 << 25  # 256 MiB of them
_WIDEST_CHUNK = 256  # rows; wider ones fall out of the cache


def chunks(rows: np.ndarray, values_per_row: int) -> Iterator[tuple[slice, np.ndarray]]:
    """Each chunk's place among the rows, and its values with one row a variable."""
    width = int(np.clip(_WORKING_VALUES // values_per_row // 8 * 8, 8, _WIDEST_CHUNK))
    for start in range(0, len(rows), width):
        place = slice(start, start + width)
        yield place, np.array(rows[place].T, np.float64, order="C")


def upward_passes(
    nodes: Nodes,
    log_weight: np.ndarray,
    rows: np.ndarray,
    *,
    maximise: bool = False,
    slot: np.ndarray | None = None,
) -> Iterator[tuple[slice, np.ndarray, np.ndarray]]:
    """Each chunk's place, its columns, and the log values of the nodes, valid until the next.

    Node n's values are row `slot[n]`, or row n without slots.
    """
    if slot is None:
        slot = np.arange(len(nodes.kind), dtype=np.int32)
    height = int(slot.max()) + 1
    values = np.empty((height, 0))
    for place, columns in chunks(rows, height):
        if values.shape[1] != columns.shape[1]:
            values = np.empty((height, columns.shape[1]))
        _evaluate(nodes, log_weight, slot, maximise, columns, values)
        yield place, columns, values


@kernel
def reused_slots(nodes: Nodes) -> np.ndarray:
    """A slot for each node, taken over from a node that nothing will read again."""
    readers = np.zeros(len(nodes.kind), np.int32)
    for child in nodes.child:
        readers[child] += 1
    slot = np.empty(len(nodes.kind), np.int32)
    free = np.empty(len(nodes.kind), np.int32)
    free_count = slots = 0
    for node in range(len(slot)):
        if free_count:
            free_count -= 1
            slot[node] = free[free_count]
        else:
            slot[node] = slots
            slots += 1
        for edge in range(nodes.edge_start[node], nodes.edge_start[node + 1]):
            child = nodes.child[edge]
            readers[child] -= 1
            if readers[child] == 0:
                free[free_count] = slot[child]
                free_count += 1
    return slot


@kernel
def _evaluate(
    nodes: Nodes,
    log_weight: np.ndarray,
    slot: np.ndarray,
    maximise: bool,
    columns: np.ndarray,
    values: np.ndarray,
) -> None:
    scratch = np.empty(columns.shape[1])
    for node in range(len(slot)):
        kind, out = nodes.kind[node], values[slot[node]]
        edges = range(nodes.edge_start[node], nodes.edge_start[node + 1])
        if kind == PRODUCT:
            _fill(out, 0.0)
            for edge in edges:
                _multiply(out, log_weight[edge], values[slot[nodes.child[edge]]])
        elif kind == SUM:
            _fill(out, -np.inf)
            for edge in edges:
                _keep_greater(out, log_weight[edge], values[slot[nodes.child[edge]]])
            if not maximise and len(edges) > 1:
                _fill(scratch, 0.0)
                for edge in edges:
                    _add_share(scratch, out, log_weight[edge], values[slot[nodes.child[edge]]])
                _multiply_by_linear(out, scratch)
        else:
            parameter, column = parameters_of(nodes, node), columns[nodes.variable[node]]
            if maximise:
                _fill_missing(scratch, column, leaf_mode(kind, parameter))
            leaf_log_values(kind, parameter, scratch if maximise else column, out)


@hot_helper
def _fill(out: np.ndarray, value: float) -> None:
    for row in range(len(out)):
        out[row] = value


@hot_helper
def _fill_missing(out: np.ndarray, column: np.ndarray, value: float) -> None:
    for row in range(len(out)):
        out[row] = value if np.isnan(column[row]) else column[row]


@hot_helper
def _multiply(out: np.ndarray, log_weight: float, child: np.ndarray) -> None:
    for row in range(len(out)):
        out[row] += log_weight + child[row]


@hot_helper
def _keep_greater(out: np.ndarray, log_weight: float, child: np.ndarray) -> None:
    for row in range(len(out)):
        term = log_weight + child[row]
        out[row] = term if term > out[row] else out[row]


@hot_helper
def _add_share(total: np.ndarray, peak: np.ndarray, log_weight: float, child: np.ndarray) -> None:
    for row in range(len(total)):
        total[row] += exp(log_weight + child[row] - peak[row])


@hot_helper
def _multiply_by_linear(out: np.ndarray, factor: np.ndarray) -> None:
    for row in range(len(out)):
        out[row] += log(factor[row])
