"""The cycles and event counts of a whole run. Each shape of batch is simulated once."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from math import ceil
from typing import Any

from pcsim.arch.description import Architecture
from pcsim.arch.layout import PORT, Layout, Level, footprint_bits, lay_out
from pcsim.arch.tasks import Compiled, Task
from pcsim.sim.batch import BatchRun, Job, run_batch
from pcsim.sim.bursts import Movement, plan_pass
from pcsim.sim.timeline import Timeline, timeline
from pcsim.technology.parts import Operator
from pcsim.units.unit import Events


@dataclass(frozen=True)
class Extra:
    """Work that is reported apart from the run."""

    cycles: int
    events: Events


@dataclass(frozen=True)
class Timing:
    """Batches run one after the other. Components are named `unit.component`, or by level."""

    samples: int
    batch: int
    cycles: int
    batch_cycles: int  # from a full batch's first evidence to its last result
    cycles_by_cause: dict[str, float]
    cycles_by_stage: dict[str, int]
    utilization: float
    lower_bounds: dict[str, int]  # on `batch_cycles`, by resource
    events: dict[str, Events]  # by stage
    traffic_bytes: dict[str, dict[str, int]]  # by level, then by content
    setup: Extra
    evidence: Extra
    tasks: list[dict[str, Any]]
    timeline: Timeline


def time_run(compiled: Compiled, architecture: Architecture, samples: int) -> Timing:
    layout = lay_out(compiled, architecture)
    batch = min(compiled.batch, samples)
    shapes = {batch: samples // batch} | ({samples % batch: 1} if samples % batch else {})
    runs = [run_batch(compiled, layout, architecture.chip.dma, rows) for rows in shapes]
    ledger = _Ledger(architecture, layout)
    for run, repeats in zip(runs, shapes.values(), strict=True):
        ledger.add_batch(run, repeats)

    platform = architecture.platform
    units = dict.fromkeys(architecture.accelerators + [job.task.unit for job in runs[0].jobs])
    peaks = {unit: architecture.units[unit].peak_operations(platform) for unit in units}
    causes = ledger.causes + Counter(idle=len(units) * ledger.cycles - ledger.causes.total())
    return Timing(
        samples=samples,
        batch=batch,
        cycles=ledger.cycles,
        batch_cycles=runs[0].cycles,
        cycles_by_cause={
            cause: cycles / len(units) if len(units) > 1 else cycles
            for cause, cycles in causes.most_common()
        },
        cycles_by_stage=dict(ledger.stages),
        utilization=ledger.operations / (sum(peaks.values()) * ledger.cycles),
        lower_bounds=_lower_bounds(runs[0]),
        events={stage: _plain(events) for stage, events in ledger.events.items()},
        traffic_bytes=_plain(ledger.traffic_bytes),
        setup=ledger.setup(),
        evidence=Extra(ledger.evidence_cycles, _plain(ledger.evidence_events)),
        tasks=[_describe(job, layout) for job in runs[0].jobs],
        timeline=timeline(runs[0], peaks),
    )


def _tally() -> defaultdict[str, Counter[str]]:
    return defaultdict(Counter)


def _plain(tally: dict[str, Counter[str]]) -> dict[str, dict[str, Any]]:
    return {name: dict(counts) for name, counts in tally.items()}


class _Ledger:
    """Sums over the batches of a run."""

    def __init__(self, architecture: Architecture, layout: Layout) -> None:
        self._layout, self._dma = layout, architecture.chip.dma
        self._components = architecture.components()
        self.cycles = self.evidence_cycles = 0
        self.operations = 0.0
        self.causes: Counter[str] = Counter()
        self.stages: Counter[str] = Counter()
        self.events: dict[str, defaultdict[str, Counter[str]]] = defaultdict(_tally)
        self.evidence_events, self.traffic_bytes = _tally(), _tally()

    def add_batch(self, run: BatchRun, repeats: int) -> None:
        self.cycles += repeats * run.cycles
        for job in run.jobs:
            self._add_cycles(job, repeats)
            self._add_events(job, repeats)

    def setup(self) -> Extra:
        """Everything comes from the last level, as fast as it and its destination allow."""
        source, events, cycles = self._layout.levels[-1], _tally(), 0.0
        for preload in self._layout.preloads:
            into = preload.into
            levels = [source, into] if isinstance(into, Level) else [source]
            cycles += max(
                preload.bits / level.access_bits / level.accesses_per_cycle for level in levels
            )
            self._access(events, source.name, "read", preload.bits)
            self._access(events, getattr(into, "name", into), "write", preload.bits)
        return Extra(ceil(cycles) + source.latency_cycles if cycles else 0, _plain(events))

    def _add_cycles(self, job: Job, repeats: int) -> None:
        execution, passes = job.task.execution, repeats * len(job.passes)
        cycles = Counter({cause: passes * int(n.sum()) for cause, n in execution.cycles.items()})
        for stall in job.stalls:
            cycles[stall.cause] += repeats * (stall.end - stall.start)
        self.causes += cycles
        self.stages[job.task.stage] += cycles.total() - cycles["handover"]
        self.operations += repeats * job.rows * job.task.operations

    def _add_events(self, job: Job, repeats: int) -> None:
        task, passes = job.task, repeats * len(job.passes)
        events = self.events[task.stage]
        for component, counts in task.execution.events.items():
            for event, count in counts.items():
                events[f"{task.unit}.{component}"][event] += passes * count
        for plan, times in ((job.passes[0], repeats), (job.passes[-1], passes - repeats)):
            for movement in plan.movements:
                bits = self._move(events, task, movement, times)
                self.traffic_bytes[movement.flow.level.name][movement.flow.content] += bits // 8
        if flows := self._layout.apart[task]:
            for movement in plan_pass(task.execution, flows, self._dma).movements:
                self._move(self.evidence_events, task, movement, passes)
                self.evidence_cycles += passes * int(movement.accesses.sum())

    def _move(self, events: Any, task: Task, movement: Movement, times: int) -> int:
        """Count both ends of a movement, and give the bits at the level's end."""
        level, buffer = movement.flow.level, task.execution.buffers[movement.flow.stream]
        at_level, at_unit = ("write", "read") if movement.stored else ("read", "write")
        bits = times * int(movement.accesses.sum()) * level.access_bits
        self._access(events, level.name, at_level, bits)
        self._access(
            events, f"{task.unit}.{buffer.component}", at_unit, times * movement.buffer_bits
        )
        return bits

    def _access(self, events: Any, component: str, event: str, bits: float) -> None:
        if component != PORT or component in self._components:
            part = self._components[component].part
            assert not isinstance(part, Operator), f"the buffer {component} is not a memory"
            events[component][event] += bits / part.width_bits


def _lower_bounds(run: BatchRun) -> dict[str, int]:
    bounds: Counter[str] = Counter()
    level_cycles: dict[str, float] = defaultdict(float)
    for job in run.jobs:
        for resource, cycles in job.task.execution.lower_bounds.items():
            bounds[f"{job.task.unit}.{resource}"] += len(job.passes) * int(cycles)
        for plan, times in ((job.passes[0], 1), (job.passes[-1], len(job.passes) - 1)):
            for movement in plan.movements:
                level = movement.flow.level
                accesses = times * int(movement.accesses.sum())
                level_cycles[level.name] += accesses / level.accesses_per_cycle
    for name, busy in level_cycles.items():
        bounds[f"{name}.bandwidth"] = int(busy)
    return dict(bounds.most_common())


def _describe(job: Job, layout: Layout) -> dict[str, Any]:
    task, execution = job.task, job.task.execution
    streamed = defaultdict(list)
    for flow in layout.flows[task]:
        if flow.content in ("instructions", "weights", "spills"):
            streamed[flow.content].append(flow.level.name)
    return {
        "stage": task.stage,
        "unit": task.unit,
        "rows": job.rows,
        "rows_a_pass": execution.inferences,
        "operations": round(task.operations),
        "instructions": int(execution.instructions),
        "program_bytes": ceil(footprint_bits(execution, "instructions") / 8),
        "data_bytes": ceil(execution.data_bits / 8),
        "streamed_from": dict(streamed),
    }
