"""An order for the tasks of a graph that keeps a pipeline full and few values alive.

It comes from scheduling backwards on a machine without banks. Each value is then made as late as
the pipeline allows, and the narrow top of a circuit does not starve.
"""

import numpy as np

from pcsim.kernels import kernel
from pcsim.lower.heap import pop, push


def late_order(
    start: np.ndarray,
    operand: np.ndarray,
    cycles: np.ndarray,
    latency: float,
    depth_weight: float = 0.0,
    input_read: np.ndarray | None = None,
) -> np.ndarray:
    """Order tasks, of which task t reads operand[start[t]:start[t + 1]] and takes cycles[t].

    An operand is an earlier task, or negative for a leaf. The order is depth first, and more nearly
    level by level as `depth_weight` grows. If `input_read` names the input that each operand is (or
    -1), it goes input by input instead: all that the inputs so far allow comes before the next one.
    """
    operand = operand.astype(np.int64)
    stage = _stages(start, operand)
    visits = _depth_first(start, operand, stage)
    if input_read is not None:
        arrival = np.zeros(input_read.max() + 1, np.int64)
        wait = _waits_for_inputs(start, operand, input_read, visits, arrival)
        visits = visits[np.argsort(wait[visits], kind="stable")]
    due = depth_weight * latency * stage.astype(float)
    due[visits] += np.cumsum(cycles[visits])
    rank = np.empty(len(visits), np.int64)
    rank[np.argsort(-due, kind="stable")] = np.arange(len(visits))
    readers = np.bincount(operand[operand >= 0], minlength=len(visits))
    return _schedule_backwards(start, operand, readers, rank, cycles, float(latency))


@kernel
def _stages(start: np.ndarray, operand: np.ndarray) -> np.ndarray:
    stage = np.zeros(len(start) - 1, np.int64)
    for task in range(len(stage)):
        for child in operand[start[task] : start[task + 1]]:
            if child >= 0:
                stage[task] = max(stage[task], stage[child] + 1)
    return stage


@kernel
def _depth_first(start: np.ndarray, operand: np.ndarray, stage: np.ndarray) -> np.ndarray:
    """Tasks in post-order, the deepest operand first."""
    visits, path = np.zeros(len(stage), np.int64), np.zeros(len(stage), np.int64)
    seen = np.zeros(len(stage), np.int64)
    done = 0
    for root in range(len(stage) - 1, -1, -1):
        path[0], length = root, 1 - seen[root]
        while length:
            task, deepest = path[length - 1], -1
            seen[task] = 1
            for child in operand[start[task] : start[task + 1]]:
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
                visits[done] = task
                done, length = done + 1, length - 1
    return visits


@kernel
def _schedule_backwards(
    start: np.ndarray,
    operand: np.ndarray,
    readers: np.ndarray,
    rank: np.ndarray,
    cycles: np.ndarray,
    latency: float,
) -> np.ndarray:
    order, ready = np.zeros(len(rank), np.int64), np.zeros(len(rank) + 1, np.int64)
    # Tasks whose readers have all been placed wait in a queue until the latency has passed.
    queue, queued_until = np.zeros(len(rank), np.int64), np.zeros(len(rank))
    front, back, now = 0, 0, 0.0
    for task in range(len(rank)):
        if readers[task] == 0:
            push(ready, rank[task], task)
    for position in range(len(rank) - 1, -1, -1):
        if ready[0] == 0:
            now = max(now, queued_until[front])
        while front < back and queued_until[front] <= now:
            push(ready, rank[queue[front]], queue[front])
            front += 1
        order[position] = task = pop(ready)
        for child in operand[start[task] : start[task + 1]]:
            if child >= 0:
                readers[child] -= 1
                if readers[child] == 0:
                    queue[back], queued_until[back] = child, now + latency
                    back += 1
        now += cycles[task]
    return order


@kernel
def _waits_for_inputs(
    start: np.ndarray,
    operand: np.ndarray,
    input_read: np.ndarray,
    visits: np.ndarray,
    arrival: np.ndarray,
) -> np.ndarray:
    """For each task, when the visits first came to the last input that it depends on."""
    wait = np.zeros(len(visits), np.int64)
    for time in range(len(visits)):
        task = visits[time]
        for at in range(start[task], start[task + 1]):
            if operand[at] >= 0:
                wait[task] = max(wait[task], wait[operand[at]])
            elif input_read[at] >= 0:
                arrival[input_read[at]] = arrival[input_read[at]] or time + 1
                wait[task] = max(wait[task], arrival[input_read[at]])
    return wait
