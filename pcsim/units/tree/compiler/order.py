"""The order in which cones should run.

It comes from scheduling backwards on a machine without banks. Each value is then made as late as
the pipeline allows, so few are alive at once, and the narrow top of a circuit does not starve.
"""

import numpy as np

from pcsim.kernels import kernel
from pcsim.lower.heap import pop, push
from pcsim.units.tree.compiler.cover import Cones
from pcsim.units.tree.program import TreeShape


def cone_order(
    cones: Cones, leaves: int, shape: TreeShape, copies: int, depth_weight: float
) -> np.ndarray:
    """Depth first if `depth_weight` is 0, and more nearly level by level as it grows."""
    operand = cones.value.astype(np.int64) - leaves
    cycles = np.diff(cones.start) * copies / shape.banks
    stage = _stages(cones.start, operand)
    visits = _depth_first(cones.start, operand, stage)
    due = np.empty(len(visits))
    due[visits] = np.cumsum(cycles[visits])
    rank = np.empty(len(visits), np.int64)
    rank[np.argsort(-due - depth_weight * shape.latency * stage)] = np.arange(len(visits))
    readers = np.bincount(operand[operand >= 0], minlength=len(visits))
    return _schedule_backwards(cones.start, operand, readers, rank, cycles, shape.latency)


@kernel
def _stages(start: np.ndarray, operand: np.ndarray) -> np.ndarray:
    stage = np.zeros(len(start) - 1, np.int64)
    for cone in range(len(stage)):
        for child in operand[start[cone] : start[cone + 1]]:
            if child >= 0:
                stage[cone] = max(stage[cone], stage[child] + 1)
    return stage


@kernel
def _depth_first(start: np.ndarray, operand: np.ndarray, stage: np.ndarray) -> np.ndarray:
    """Cones in post-order, the deepest operand first."""
    visits, path = np.zeros(len(stage), np.int64), np.zeros(len(stage), np.int64)
    seen = np.zeros(len(stage), np.int64)
    done = 0
    for root in range(len(stage) - 1, -1, -1):
        path[0], length = root, 1 - seen[root]
        while length:
            cone, deepest = path[length - 1], -1
            seen[cone] = 1
            for child in operand[start[cone] : start[cone + 1]]:
                if (
                    child >= 0
                    and not seen[child]
                    and (deepest < 0 or stage[child] > stage[deepest])
                ):
                    deepest = child
            if deepest >= 0:
                path[length] = deepest
                length += 1
            else:
                visits[done] = cone
                done, length = done + 1, length - 1
    return visits


@kernel
def _schedule_backwards(
    start: np.ndarray,
    operand: np.ndarray,
    readers: np.ndarray,
    rank: np.ndarray,
    cycles: np.ndarray,
    latency: int,
) -> np.ndarray:
    order, ready = np.zeros(len(rank), np.int64), np.zeros(len(rank) + 1, np.int64)
    # Cones whose readers have all been placed wait in a queue until the latency has passed.
    queue, queued_until = np.zeros(len(rank), np.int64), np.zeros(len(rank))
    front, back, now = 0, 0, 0.0
    for cone in range(len(rank)):
        if readers[cone] == 0:
            push(ready, rank[cone], cone)
    for position in range(len(rank) - 1, -1, -1):
        if ready[0] == 0:
            now = max(now, queued_until[front])
        while front < back and queued_until[front] <= now:
            push(ready, rank[queue[front]], queue[front])
            front += 1
        order[position] = cone = pop(ready)
        for child in operand[start[cone] : start[cone + 1]]:
            if child >= 0:
                readers[child] -= 1
                if readers[child] == 0:
                    queue[back], queued_until[back] = child, now + latency
                    back += 1
        now += cycles[cone]
    return order
