"""How busy each unit and each level of memory is in the course of a batch."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from pcsim.sim.batch import BatchRun, Job

MOST_BINS = 200


@dataclass(frozen=True)
class Timeline:
    edges: np.ndarray  # of the bins, in cycles
    units: dict[str, np.ndarray]  # operations over the unit's peak
    levels: dict[str, np.ndarray]  # the share of cycles spent on transfers


def timeline(run: BatchRun, peak_operations: dict[str, int]) -> Timeline:
    edges = np.linspace(0, run.cycles, min(run.cycles, MOST_BINS) + 1).round()
    widths = np.diff(edges)
    units = {unit: np.zeros(len(widths)) for unit in peak_operations}
    for job in run.jobs:
        peak = peak_operations[job.task.unit]
        units[job.task.unit] += np.diff(_operations_before(edges, job)) / (peak * widths)
    spans = defaultdict(list)
    for transfer in run.transfers:
        spans[transfer.level].append((transfer.start, transfer.end - transfer.start))
    levels = {
        level: np.diff(_busy_before(edges, *np.array(busy).T)) / widths
        for level, busy in spans.items()
    }
    return Timeline(edges, units, levels)


def _busy_before(cycles: np.ndarray, starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The cycles that spans, in order and not overlapping, cover before each of `cycles`."""
    latest = np.maximum(starts.searchsorted(cycles, "right") - 1, 0)
    earlier = np.cumsum(lengths) - lengths
    return earlier[latest] + np.clip(cycles - starts[latest], 0, lengths[latest])


def _operations_before(cycles: np.ndarray, job: Job) -> np.ndarray:
    execution = job.task.execution
    lengths = np.array([burst.cycles for plan in job.passes for burst in plan.bursts])
    busy = _busy_before(cycles, np.array(job.starts), lengths)
    elapsed, done = (
        np.concatenate([[0], np.cumsum(by_step)])
        for by_step in (execution.step_cycles, execution.operations)
    )
    passes, within = np.divmod(busy, max(elapsed[-1], 1))
    return passes * done[-1] + np.interp(within, elapsed, done)
