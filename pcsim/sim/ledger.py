"""Cycles, events and traffic, summed over the batches of a run."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from math import ceil

from pcsim.arch.description import Architecture
from pcsim.arch.layout import PORT, Layout
from pcsim.arch.tasks import Task
from pcsim.sim.batch import BatchRun, Job
from pcsim.sim.bursts import Movement, plan_pass
from pcsim.technology.parts import Operator
from pcsim.units.unit import Events


@dataclass(frozen=True)
class Extra:
    """Work that is reported apart from the run."""

    cycles: int
    events: Events


class Ledger:
    """Components are named `unit.component`, or by their level."""

    def __init__(self, architecture: Architecture, layout: Layout) -> None:
        self._layout, self._dma = layout, architecture.chip.dma
        self._components = architecture.components()
        self.cycles = self.evidence_cycles = 0
        self.operations = 0.0
        self.causes: dict[str, Counter[str]] = defaultdict(Counter)  # by unit
        self.stages: Counter[str] = Counter()
        self.events: dict[str, Events] = {}  # by stage
        self.evidence_events: Events = {}
        self.traffic_bytes: dict[str, Counter[str]] = defaultdict(Counter)

    def add_batch(self, run: BatchRun, repeats: int) -> None:
        self.cycles += repeats * run.cycles
        for job in run.jobs:
            self._add_cycles(job, repeats)
            self._add_events(job, repeats)
            self._add_evidence(job.task, repeats * len(job.passes))

    def setup(self) -> Extra:
        """Everything comes from the last level, as fast as it and its destination allow."""
        source, cycles = self._layout.levels[-1], 0.0
        events: Events = {}
        for preload in self._layout.preloads:
            ends = (
                level for level in self._layout.levels if level.name in (source.name, preload.into)
            )
            cycles += max(preload.bits / end.access_bits / end.accesses_per_cycle for end in ends)
            self._access(events, source.name, "read", preload.bits)
            self._access(events, preload.into, "write", preload.bits)
        return Extra(ceil(cycles) + source.latency_cycles if cycles else 0, events)

    def _add_cycles(self, job: Job, repeats: int) -> None:
        execution, passes = job.task.execution, repeats * len(job.passes)
        cycles = Counter({cause: passes * int(n.sum()) for cause, n in execution.cycles.items()})
        for stall in job.stalls:
            cycles[stall.cause] += repeats * (stall.end - stall.start)
        self.causes[job.task.unit] += cycles
        self.stages[job.task.stage] += cycles.total() - cycles["handover"]
        self.operations += repeats * job.rows * job.task.operations

    def _add_events(self, job: Job, repeats: int) -> None:
        task, events = job.task, self.events.setdefault(job.task.stage, {})
        for component, counts in task.execution.events.items():
            for event, count in counts.items():
                _count(events, f"{task.unit}.{component}", event, repeats * len(job.passes) * count)
        for movement, times in job.movements():
            bits = self._move(events, task, movement, repeats * times)
            self.traffic_bytes[movement.flow.level.name][movement.flow.content] += bits // 8

    def _add_evidence(self, task: Task, passes: int) -> None:
        if flows := self._layout.apart[task]:
            for movement in plan_pass(task.execution, flows, self._dma).movements:
                self._move(self.evidence_events, task, movement, passes)
                self.evidence_cycles += passes * int(movement.accesses.sum())

    def _move(self, events: Events, task: Task, movement: Movement, times: int) -> int:
        """Count both ends of a movement, and give the bits at the level's end."""
        level, buffer = movement.flow.level, task.execution.buffers[movement.flow.stream]
        at_level, at_unit = ("write", "read") if movement.stored else ("read", "write")
        bits = times * int(movement.accesses.sum()) * level.access_bits
        self._access(events, level.name, at_level, bits)
        self._access(
            events, f"{task.unit}.{buffer.component}", at_unit, times * movement.buffer_bits
        )
        return bits

    def _access(self, events: Events, component: str, event: str, bits: float) -> None:
        if component == PORT:
            return  # the far end is outside the chip
        part = self._components[component].part
        assert not isinstance(part, Operator), f"the buffer {component} is not a memory"
        _count(events, component, event, bits / part.width_bits)


def _count(events: Events, component: str, event: str, count: float) -> None:
    counts = events.setdefault(component, {})
    counts[event] = counts.get(event, 0) + count
