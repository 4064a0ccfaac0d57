"""A whole simulation, from a model and its rows to the result."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from pcsim.arch.description import Architecture
from pcsim.arch.forms import Forms
from pcsim.arch.tasks import Compiled
from pcsim.circuit.answers import answer
from pcsim.circuit.model import Model
from pcsim.circuit.query import Query
from pcsim.cost.figures import Figures, price
from pcsim.data.query_result import QueryResult
from pcsim.kernels import Stopwatch
from pcsim.pipeline.checking import judge
from pcsim.pipeline.compiling import compile_cached
from pcsim.sim.timeline import Timeline
from pcsim.sim.timing import time_run
from pcsim.sim.values import compute_values


@dataclass(frozen=True, eq=False)
class Details:
    """What reports and traces are made from."""

    architecture: Architecture
    compiled: Compiled
    timeline: Timeline
    answers: QueryResult  # the hardware's


@dataclass(frozen=True, eq=False, repr=False)
class Result(Figures):
    """The figures of a run, its answers and their check."""

    query: str
    ll: np.ndarray  # by row, as the hardware computed it
    mean_ll: float
    completed: np.ndarray | None
    posteriors: dict[str, dict[str, np.ndarray]]
    approximate: bool  # as for exact inference: an ELBO, or MAP without determinism
    tolerance: float
    valid: bool
    max_log_error: float
    invalid_reason: str | None
    sufficient_format: str | None
    compile_s: float | None  # None if the programs came from the cache
    simulate_s: float
    details: Details

    def __repr__(self) -> str:
        shown = "valid", "samples", "inference_latency_s", "energy_per_inference_j", "area_mm2"
        return f"Result({', '.join(f'{key}={getattr(self, key)!r}' for key in shown)}, ...)"

    def to_dict(self) -> dict[str, Any]:
        return {f.name: getattr(self, f.name) for f in fields(self) if f.name != "details"}


def simulate_rows(
    model: Model,
    query: Query,
    architecture: Architecture,
    rows: np.ndarray,
    batch: int = 1,
    rate_hz: float | None = None,
) -> Result:
    compiled, compile_s = compile_cached(Forms(model, query), architecture, min(batch, len(rows)))
    stopwatch = Stopwatch()
    with stopwatch.running():
        timing = time_run(compiled, architecture, len(rows))
    figures = price(architecture, timing, rate_hz)
    with stopwatch.running():
        computed = compute_values(compiled, rows).answer
    exact = answer(model, query, rows)
    verdict = judge(model, compiled, architecture, rows, computed, exact)
    answers = QueryResult.of(model, query, computed, stopwatch.seconds)
    return Result(
        **vars(figures),
        **vars(verdict),
        **{key: value for key, value in answers.to_dict().items() if key != "query_s"},
        tolerance=architecture.chip.tolerance,
        compile_s=compile_s,
        simulate_s=stopwatch.seconds,
        details=Details(architecture, compiled, timing.timeline, answers),
    )
