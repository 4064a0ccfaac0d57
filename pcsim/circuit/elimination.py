"""Choosing the order in which a network's variables are summed out."""

import heapq
import random
from collections.abc import Iterable, Sequence
from math import prod
from typing import NamedTuple

# No table over this many variables can be built, so such a choice need not be ranked with care.
_HOPELESS_WIDTH = 40
# Past this, measuring takes cubic time, so a width and size are only lower bounds.
MEASURED_WIDTH = 150
_ATTEMPTS = 32
# An attempt costs about as much a variable as compiling this many table entries.
_ENTRIES_WORTH_AN_ATTEMPT = 100


class Elimination(NamedTuple):
    order: list[int]
    width: int  # the most neighbours that a variable has when its turn comes
    size: int  # the entries of all tables: at most this many weights are in the circuit


def plan_elimination(
    cardinalities: Sequence[int], scopes: Iterable[Sequence[int]], size_limit: int
) -> Elimination:
    """The smallest of several greedy orders. One far past the limit ends the search."""
    graph: list[set[int]] = [set() for _ in cardinalities]
    for scope in scopes:
        for variable in scope:
            graph[variable].update(other for other in scope if other != variable)
    generator = random.Random(0)
    best = _least_fill(cardinalities, graph, [1.0] * len(graph))
    for attempt in range(1, _ATTEMPTS):
        if not attempt * len(graph) * _ENTRIES_WORTH_AN_ATTEMPT < best.size < 30 * size_limit:
            break
        jitter = [generator.uniform(1, 1.3) for _ in graph]
        best = min(best, _least_fill(cardinalities, graph, jitter), key=lambda plan: plan.size)
    return best


def _least_fill(
    cardinalities: Sequence[int], original: list[set[int]], jitter: list[float]
) -> Elimination:
    """Always take the variable that joins the fewest pairs; on a tie, keep the circuit small."""
    graph = [set(neighbours) for neighbours in original]
    height = [0] * len(graph)

    def table_size(variable: int) -> int:
        return cardinalities[variable] * prod(cardinalities[other] for other in graph[variable])

    def rank(variable: int) -> tuple[float, int, int, int]:
        neighbours = graph[variable]
        if len(neighbours) > _HOPELESS_WIDTH:
            return float("inf"), len(neighbours), 0, variable
        fill = sum(len(neighbours - graph[other]) - 1 for other in neighbours)
        return fill * jitter[variable], table_size(variable), height[variable], variable

    current = {variable: rank(variable) for variable in range(len(graph))}
    waiting = sorted(current.values())
    order, width, size = [], 0, 0
    while current:
        entry = heapq.heappop(waiting)
        variable = entry[-1]
        if current.get(variable) != entry:
            continue
        del current[variable]
        order.append(variable)
        width = max(width, len(graph[variable]))
        size += table_size(variable)
        if width > MEASURED_WIDTH:
            return Elimination([*order, *current], width, size)
        for other in graph[variable]:
            height[other] = max(height[other], height[variable] + 1)
        for other in _remove(graph, variable):
            current[other] = rank(other)
            heapq.heappush(waiting, current[other])
    return Elimination(order, width, size)


def _remove(graph: list[set[int]], variable: int) -> set[int]:
    """Join the variable's neighbours to each other, and return those whose fill has changed."""
    neighbours = graph[variable]
    changed = set(neighbours)
    for one in neighbours:
        if len(neighbours) <= _HOPELESS_WIDTH:
            for other in neighbours - graph[one] - {one}:
                changed |= graph[one] & graph[other]
        graph[one] |= neighbours
        graph[one] -= {one, variable}
    return changed - {variable}
