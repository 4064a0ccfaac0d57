"""The tree compiler: cover a graph with cones, order them, schedule, assemble.

No one strategy suits every graph and machine, so it tries a few and keeps the best program.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from math import ceil
from typing import NamedTuple

import numpy as np

from pcsim.lower.opgraph import MULTIPLY, OpGraph
from pcsim.lower.order import late_order
from pcsim.lower.passes import prune
from pcsim.units.tree.compiler.assemble import assemble
from pcsim.units.tree.compiler.cover import Cones, cover
from pcsim.units.tree.compiler.schedule import schedule
from pcsim.units.tree.compiler.state import initial_state
from pcsim.units.tree.program import LOAD, NOP, TreeProgram, TreeShape

MOST_INTERLEAVED_OPERATIONS = 2_000_000
WORTH_INTERLEAVING = 0.99  # of the cost of an inference with fewer in flight
WASTE_WORTH_A_RETRY = 0.05  # of the instructions


class Strategy(NamedTuple):
    shallowest: bool = False  # cover the graph for latency, not for throughput
    by_input: bool = False  # order the cones input by input, not depth first
    depth_weight: float = 0.0
    spacing: float = 2.0  # latencies between a cone and its readers in the order
    lookahead: float = 1.4  # latencies of work that is prepared for
    window: float = 12.0  # latencies of work that may run early


USUAL = Strategy()
AGAINST_WAITING = (Strategy(shallowest=True, depth_weight=1.0, spacing=1.0),)
AGAINST_SPILLING = tuple(
    Strategy(by_input=by_input, spacing=spacing, lookahead=lookahead, window=3.0)
    for by_input in (False, True)
    for spacing, lookahead in ((0.5, 0.75), (1.0, 1.2))
)
Cost = Callable[[TreeProgram], float]


def compile_batch(
    graph: OpGraph, shape: TreeShape, batch: int, cost: Cost
) -> tuple[TreeProgram, int]:
    """The cheapest program found for a batch, and how many of its inferences that interleaves."""
    graph = _with_computed_outputs(prune(graph))
    programs, copies = {1: _best_program(graph, shape, 1, cost)}, 1
    while copies < batch:
        more = ceil(batch / ceil(batch / (2 * copies)))  # the passes are equally full
        if more * graph.operations > MOST_INTERLEAVED_OPERATIONS:
            break
        programs[more] = _best_program(graph, shape, more, cost)
        if cost(programs[more]) / more >= WORTH_INTERLEAVING * cost(programs[copies]) / copies:
            break
        copies = more
    copies = min(programs, key=lambda count: ceil(batch / count) * cost(programs[count]))
    return programs[copies], copies


def _best_program(graph: OpGraph, shape: TreeShape, copies: int, cost: Cost) -> TreeProgram:
    """The usual strategy, then those that address what it wasted its instructions on."""
    covers = cache(lambda shallowest: cover(graph, shape.depth, shallowest))

    def attempt(strategy: Strategy) -> TreeProgram:
        return _attempt(graph, covers(strategy.shallowest), shape, copies, strategy)

    best = attempt(USUAL)
    kind, row = best.code.kind, best.code.row
    reloads = np.count_nonzero((kind == LOAD) & (row < best.working_rows)) - best.evidence_rows
    waits = np.count_nonzero(kind == NOP)
    for waste, strategies in ((waits, AGAINST_WAITING), (reloads, AGAINST_SPILLING)):
        for strategy in strategies if waste > WASTE_WORTH_A_RETRY * len(kind) else ():
            best = min(best, attempt(strategy), key=cost)
    return best


def _attempt(
    graph: OpGraph, cones: Cones, shape: TreeShape, copies: int, strategy: Strategy
) -> TreeProgram:
    order = late_order(
        cones.start,
        cones.value - graph.leaves,
        np.diff(cones.start) * copies / shape.banks,
        strategy.spacing * shape.latency,
        strategy.depth_weight,
        np.where(cones.value < graph.inputs, cones.value, -1) if strategy.by_input else None,
    )
    state, outputs = initial_state(cones, order, graph.inputs, len(graph.constants), shape, copies)
    # An exec's operands take up to a register of each bank, so few registers limit foresight.
    latency = min(shape.latency, shape.registers / 2)
    state = schedule(state, shape.depth, strategy.lookahead * latency, strategy.window * latency)
    return assemble(state, shape, graph.constants, outputs)


def _with_computed_outputs(graph: OpGraph) -> OpGraph:
    """Only a cone's result can be stored, so an output that is a leaf is multiplied by one."""
    is_leaf = graph.outputs < graph.leaves
    if not is_leaf.any():
        return graph
    one, count = graph.leaves, np.count_nonzero(is_leaf)
    left, right, outputs = (ids + (ids >= one) for ids in (graph.left, graph.right, graph.outputs))
    leaves = outputs[is_leaf]
    outputs[is_leaf] = graph.values + 1 + np.arange(count)
    return replace(
        graph,
        constants=np.append(graph.constants, 1.0),
        operation=np.append(graph.operation, np.full(count, MULTIPLY, np.uint8)),
        left=np.append(left, leaves),
        right=np.append(right, np.full(count, one, np.int32)),
        outputs=outputs,
    )
