"""The rows that circuits are fitted to, and those that they are judged on."""

from typing import NamedTuple

import numpy as np

from pcsim.learn.learner import Task

MOST_DISTINCT_ROWS = 30_000  # of a larger table, a sample is taken


class Batch(NamedTuple):
    rows: np.ndarray
    copies: float  # that each row stands for


def batches_of(rows: np.ndarray, random: np.random.Generator) -> list[Batch]:
    """A row that occurs five times is in the batch for four copies, and in that for one."""
    distinct, counts = _counted(rows)
    if len(distinct) > MOST_DISTINCT_ROWS:
        distinct, counts = _counted(random.permutation(rows)[:MOST_DISTINCT_ROWS])
    powers = 1 << np.arange(int(counts.max()).bit_length())
    return [Batch(distinct[counts & n > 0], float(n)) for n in powers if (counts & n).any()]


def without_wild_numbers(task: Task, rows: np.ndarray) -> np.ndarray:
    """With numbers left empty that lie outside the training range by more than its width.

    One of them would outvote all other rows, and favour whichever model has the widest leaves.
    """
    low, high = np.fmin.reduce(task.train), np.fmax.reduce(task.train)
    is_number = np.array([variable.kind != "discrete" for variable in task.variables])
    is_wild = is_number & ((rows < 2 * low - high) | (rows > 2 * high - low))
    return np.where(is_wild, np.nan, rows) if is_wild.any() else rows


def _counted(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    as_bytes = np.ascontiguousarray(rows).view(f"V{rows[0].nbytes}")
    _, first, counts = np.unique(as_bytes, return_index=True, return_counts=True)
    return rows[first], counts
