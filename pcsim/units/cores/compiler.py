"""The compiler for many cores. It tries a few strategies and keeps the cheapest program."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from math import ceil

import numpy as np

from pcsim.lower.depths import depth_first, operation_heights, reordered
from pcsim.lower.opgraph import OpGraph
from pcsim.units.cores.partition import partition
from pcsim.units.scalar.assemble import Placement, assemble
from pcsim.units.scalar.memory import NoRoomError
from pcsim.units.scalar.program import ScalarProgram, ScalarShape

MOST_INTERLEAVED_OPERATIONS = 300_000
WORTH_INTERLEAVING = 0.98  # of the cost with half as many inferences


@dataclass(frozen=True)
class Compiler:
    shape: ScalarShape
    most_cap: int  # operations of one cluster
    barrier_cycles: float
    cost: Callable[[ScalarProgram], float]  # of one pass

    def compile(self, graph: OpGraph, batch: int) -> tuple[ScalarProgram, int]:
        """The program, and how many of the batch's inferences it interleaves."""
        graph = depth_first(graph)
        heights = operation_heights(graph)[graph.leaves :]
        orders = graph, reordered(graph, np.argsort(-heights, kind="stable"))
        least, best = self._cheapest(orders, 1)
        least, copies = batch * least, 1
        while copies < batch:
            passes = ceil(batch / (2 * copies))
            more = ceil(batch / passes)
            if more * max(graph.operations, graph.inputs) > MOST_INTERLEAVED_OPERATIONS:
                break
            try:
                cost, program = self._cheapest(orders, more)
            except NoRoomError:
                break
            if passes * cost >= WORTH_INTERLEAVING * least:
                break
            least, best, copies = passes * cost, program, more
        return best, copies

    def _cheapest(self, orders: tuple[OpGraph, ...], copies: int) -> tuple[float, ScalarProgram]:
        """If nothing fits the banks, superlayers are made smaller until something does."""
        found, problem = [], None
        for graph, placement in self._placements(orders, copies):
            try:
                program = assemble(graph, placement, self.shape)
                found.append((self.cost(program), program))
            except NoRoomError as error:
                problem = error
        if problem and not found:
            if self.most_cap <= 2:
                raise problem
            return replace(self, most_cap=self.most_cap // 2)._cheapest(orders, copies)
        return min(found, key=lambda entry: entry[0])

    def _placements(
        self, orders: tuple[OpGraph, ...], copies: int
    ) -> Iterator[tuple[OpGraph, Placement]]:
        cores = self.shape.cores
        for graph in orders:
            together = interleaved(graph, copies)
            yield together, partition(together, cores, self.most_cap, self.barrier_cycles)
            if 1 < copies <= self.most_cap // 2:  # in step on one core, the copies share weights
                one = partition(graph, cores, self.most_cap // copies, self.barrier_cycles / copies)
                yield together, Placement(*(np.repeat(column, copies) for column in one))


def interleaved(graph: OpGraph, copies: int) -> OpGraph:
    """Copies that share the constants. Inputs and outputs are listed copy by copy."""
    inputs, copy = graph.inputs * copies, np.arange(copies)
    constants = inputs + np.arange(len(graph.constants))
    results = inputs + len(constants) + np.arange(graph.operations * copies)
    number = np.vstack(
        [
            np.arange(graph.inputs)[:, None] + graph.inputs * copy,
            np.repeat(constants, copies).reshape(-1, copies),
            results.reshape(-1, copies),
        ]
    ).astype(np.int32)
    return OpGraph(
        inputs,
        graph.constants,
        np.repeat(graph.operation, copies),
        number[graph.left].ravel(),
        number[graph.right].ravel(),
        number[graph.outputs].T.ravel(),
    )
