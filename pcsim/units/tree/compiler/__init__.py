"""The tree compiler: cover a graph with cones, order them, schedule, assemble.

No one strategy suits every graph and machine, so it tries a few and keeps the best program.
"""

from collections.abc import Callable
from dataclasses import replace
from math import ceil
from typing import NamedTuple

import numpy as np

from pcsim.lower.opgraph import MULTIPLY, OpGraph
from pcsim.lower.passes import prune
from pcsim.units.tree.compiler.assemble import assemble
from pcsim.units.tree.compiler.cover import cover
from pcsim.units.tree.compiler.order import cone_order
from pcsim.units.tree.compiler.schedule import schedule
from pcsim.units.tree.compiler.state import initial_state
from pcsim.units.tree.program import TreeProgram, TreeShape

MOST_INTERLEAVED_OPERATIONS = 2_000_000
WORTH_INTERLEAVING = 0.99  # of the cost with half as many inferences


class Strategy(NamedTuple):
    spare_stages: int  # see `cover`
    depth_weight: float  # see `cone_order`
    lookahead: float
    window: float


STRATEGIES = (Strategy(1000, 1, 1, 4), Strategy(0, 1, 1, 4))


def compile_batch(
    graph: OpGraph, shape: TreeShape, batch: int, cost: Callable[[TreeProgram], float]
) -> tuple[TreeProgram, int]:
    """The cheapest program found, and how many of the batch's inferences it interleaves."""
    graph = _with_computed_outputs(prune(graph))
    best, copies = attempt(graph, shape, 1, STRATEGIES[0]), 1
    while copies < batch:
        passes = ceil(batch / (2 * copies))
        more = ceil(batch / passes)
        if more * graph.operations > MOST_INTERLEAVED_OPERATIONS:
            break
        program = attempt(graph, shape, more, STRATEGIES[0])
        if passes * cost(program) >= WORTH_INTERLEAVING * ceil(batch / copies) * cost(best):
            break
        best, copies = program, more
    for strategy in STRATEGIES[1:]:
        best = min(best, attempt(graph, shape, copies, strategy), key=cost)
    return best, copies


def attempt(graph: OpGraph, shape: TreeShape, copies: int, strategy: Strategy) -> TreeProgram:
    cones = cover(graph, shape.depth, strategy.spare_stages)
    order = cone_order(cones, graph.leaves, shape, copies, strategy.depth_weight)
    state, outputs = initial_state(cones, order, graph.inputs, len(graph.constants), shape, copies)
    per_cycle = shape.banks * len(state.cones) / len(state.slots)
    cycles = min(shape.latency + 2, 0.7 * shape.registers) * strategy.lookahead
    state.clock["lookahead"] = max(1, per_cycle * cycles)
    state.clock["window"] = per_cycle * cycles * strategy.window
    return assemble(schedule(state, shape.depth), shape, graph.constants, outputs)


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
