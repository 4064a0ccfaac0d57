"""From operations that have a core and a superlayer to a program."""

from typing import NamedTuple

import numpy as np

from pcsim.lower.opgraph import OpGraph
from pcsim.units.scalar.memory import Accesses, plan_memory
from pcsim.units.scalar.program import NONE, Code, ScalarProgram, ScalarShape, Transfers
from pcsim.units.scalar.registers import allocate_registers


class Placement(NamedTuple):
    """By operation. A core runs a superlayer group by group, each in the graph's order."""

    core: np.ndarray
    layer: np.ndarray
    group: np.ndarray


def assemble(
    graph: OpGraph, placement: Placement, shape: ScalarShape, local_values: bool = True
) -> ScalarProgram:
    """Raises NoRoomError if a superlayer needs more than a bank holds."""
    layers = int(placement.layer.max(initial=0)) + 1
    segment = placement.core.astype(np.int64) * layers + placement.layer
    order = np.lexsort((placement.group, segment))
    core, layer = placement.core[order], placement.layer[order]
    lengths = np.bincount(segment, minlength=shape.cores * layers).reshape(shape.cores, layers)
    value = np.column_stack([graph.left[order], graph.right[order], graph.leaves + order])
    value = value.astype(np.int32)
    register, loaded = allocate_registers(value, np.cumsum(lengths.sum(axis=1)), shape.registers)

    in_memory = np.zeros(graph.values, bool)
    in_memory[graph.outputs] = in_memory[value[loaded]] = True
    storing, loading = np.flatnonzero(in_memory[value[:, 2]]), np.nonzero(loaded)
    at = np.concatenate([storing, loading[0]])
    accessed = np.concatenate([value[storing, 2], value[loading]])
    accesses = Accesses(accessed, core[at], layer[at], np.arange(len(at)) < len(storing))
    plan = plan_memory(graph, accesses, shape, local_values)

    load, store = np.full((len(order), 2), NONE), np.full(len(order), NONE)
    store[storing], load[loading] = np.split(plan.address, [len(storing)])
    columns = graph.operation[order], register[:, :2], register[:, 2], load, store
    return ScalarProgram(
        shape,
        Code(*(np.ascontiguousarray(column, np.int32) for column in columns)),
        lengths,
        _by_layer(plan.arrivals),
        _by_layer(plan.departures),
        graph.inputs,
        graph.constants,
        graph.outputs,
    )


def _by_layer(rows: np.ndarray) -> Transfers:
    return Transfers(*np.ascontiguousarray(rows[:, np.argsort(rows[0], kind="stable")], np.int32))
