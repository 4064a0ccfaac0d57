"""Grouping a program's steps into bursts, between which the DMA works."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pcsim.arch.layout import Flow, Level
from pcsim.arch.memory import Dma
from pcsim.units.unit import Buffer, Execution, Stream

Transfers = list[tuple[Level, int]]  # and the cycles for which each level is busy


class Burst(NamedTuple):
    cycles: int
    fetches: Transfers
    stores: Transfers
    overlaps: bool  # its fetches may run beside the burst before it


@dataclass(frozen=True)
class Movement:
    """What one pass moves along one flow, in one direction."""

    flow: Flow
    stored: bool
    accesses: np.ndarray  # of the level, by burst
    buffer_bits: int


@dataclass(frozen=True)
class Pass:
    first_steps: np.ndarray  # of each burst, and then the number of steps
    bursts: list[Burst]
    movements: list[Movement]


def plan_pass(execution: Execution, flows: list[Flow], dma: Dma) -> Pass:
    usage = _buffer_usage(execution, {flow.stream for flow in flows})
    first_steps = _cut(execution, usage, dma)
    movements = _movements(execution, flows, first_steps)
    count = len(first_steps) - 1
    bursts = map(
        Burst,
        _by_burst(execution.step_cycles, first_steps).tolist(),
        _transfers([movement for movement in movements if not movement.stored], count),
        _transfers([movement for movement in movements if movement.stored], count),
        (_overlaps(execution, usage, first_steps) & dma.double_buffering).tolist(),
    )
    return Pass(first_steps, list(bursts), movements)


def _by_burst(by_step: np.ndarray, first_steps: np.ndarray) -> np.ndarray:
    return np.add.reduceat(by_step, first_steps[:-1])


def _buffer_usage(execution: Execution, streams: set[Stream]) -> dict[Buffer, np.ndarray]:
    """The bits that each step needs in each buffer that the DMA serves."""
    usage: dict[Buffer, np.ndarray] = {}
    for moved in (execution.fetch_bits, execution.store_bits):
        for stream in streams & moved.keys():
            buffer = execution.buffers[stream]
            usage[buffer] = usage.get(buffer, 0) + moved[stream]
    return usage


def _cut(execution: Execution, usage: dict[Buffer, np.ndarray], dma: Dma) -> np.ndarray:
    """A burst fills at most half of each buffer, and never reloads a spill of its own."""
    steps = len(execution.operations)
    limits = [
        (np.concatenate([[0], np.cumsum(bits)]), min(8 * dma.block, buffer.capacity_bits // 2))
        for buffer, bits in usage.items()
    ]
    spilled_by = np.empty(0) if execution.spilled_by is None else execution.spilled_by
    newest_spill = np.maximum.accumulate(spilled_by)
    first_steps = [0]
    while (start := first_steps[-1]) < steps:
        end = newest_spill.searchsorted(start) if len(newest_spill) else steps
        for before, limit in limits:
            end = min(end, before.searchsorted(before[start] + limit, "right") - 1)
        first_steps.append(max(int(end), start + 1))
    return np.array(first_steps)


def _overlaps(
    execution: Execution, usage: dict[Buffer, np.ndarray], first_steps: np.ndarray
) -> np.ndarray:
    """Before the first burst comes the last one of the pass before."""
    allowed = np.ones(len(first_steps) - 1, bool)
    for buffer, by_step in usage.items():
        bits = _by_burst(by_step, first_steps)
        allowed &= bits + np.roll(bits, 1) <= buffer.capacity_bits
    if execution.spilled_by is not None:
        newest_spill = np.maximum.reduceat(execution.spilled_by, first_steps[:-1])
        allowed[1:] &= newest_spill[1:] < first_steps[:-2]
    if "inputs" in execution.fetch_bits:  # they may be in use until their pass ends
        two_passes = 2 * execution.fetch_bits["inputs"].sum()
        allowed[0] &= two_passes <= execution.buffers["inputs"].capacity_bits
    return allowed


def _movements(execution: Execution, flows: list[Flow], first_steps: np.ndarray) -> list[Movement]:
    movements = []
    for stored, moved in enumerate((execution.fetch_bits, execution.store_bits)):
        along = [flow for flow in flows if flow.stream in moved]
        for flow in along:
            bits = np.cumsum(moved[flow.stream])[first_steps[1:] - 1]
            # A stream is contiguous, so only its end is rounded up to a whole access.
            words = np.ceil(np.round(bits * flow.density / flow.level.access_bits, 6))
            accesses = np.diff(words, prepend=0).astype(np.int64)
            whole = sum(other.density for other in along if other.stream == flow.stream)
            written = flow.density if flow.once else flow.density / whole
            movements.append(Movement(flow, bool(stored), accesses, round(bits[-1] * written)))
    return movements


def _transfers(movements: list[Movement], bursts: int) -> list[Transfers]:
    accesses: dict[Level, np.ndarray] = defaultdict(lambda: np.zeros(bursts, np.int64))
    for movement in movements:
        accesses[movement.flow.level] += movement.accesses
    transfers: list[Transfers] = [[] for _ in range(bursts)]
    for level, counts in accesses.items():
        cycles = np.ceil(np.round(counts / level.accesses_per_cycle, 6)).astype(np.int64)
        for burst in np.flatnonzero(counts).tolist():
            transfers[burst].append((level, max(1, int(cycles[burst]))))
    return transfers
