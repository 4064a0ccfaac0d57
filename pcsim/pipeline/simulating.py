"""A whole simulation, from a model and its rows to the result."""

from dataclasses import dataclass, field, fields
from typing import Any

import numpy as np

from pcsim import cache
from pcsim.arch.description import Architecture
from pcsim.arch.forms import Forms
from pcsim.arch.tasks import Compiled
from pcsim.circuit.answers import Answer, answer
from pcsim.circuit.model import Model
from pcsim.circuit.query import Query
from pcsim.circuit.variables import Variable, display_names
from pcsim.cost.figures import Figures, price
from pcsim.kernels import Stopwatch
from pcsim.pipeline.checking import judge
from pcsim.pipeline.compiling import compile_model
from pcsim.sim.timeline import Timeline
from pcsim.sim.timing import time_run
from pcsim.sim.values import compute_values


@dataclass(frozen=True, eq=False)
class Details:
    """What reports and traces are made from."""

    variables: tuple[Variable, ...]
    architecture: Architecture
    compiled: Compiled
    timeline: Timeline
    computed: Answer
    exact: Answer


@dataclass(frozen=True, eq=False)
class Result(Figures):
    query: str
    ll: np.ndarray = field(repr=False)  # by row, as the hardware computed it
    mean_ll: float
    map: np.ndarray | None = field(repr=False)
    posteriors: dict[str, np.ndarray] = field(repr=False)
    tolerance: float
    valid: bool
    max_log_error: float
    invalid_reason: str | None
    sufficient_format: str | None
    compile_s: float | None  # None if the programs came from the cache
    simulate_s: float
    details: Details = field(repr=False)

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
    compiled, compile_s = _compiled(model, query, architecture, min(batch, len(rows)))
    stopwatch = Stopwatch()
    with stopwatch.running():
        timing = time_run(compiled, architecture, len(rows))
    figures = price(architecture, timing, rate_hz)
    with stopwatch.running():
        computed = compute_values(compiled, rows).answer
    exact = answer(model, query, rows)
    verdict = judge(model, compiled, architecture, rows, computed, exact)
    names = display_names(model.variables)
    with np.errstate(invalid="ignore"):
        mean_ll = float(computed.ll.mean())
    return Result(
        **vars(figures),
        **vars(verdict),
        query=query.kind,
        ll=computed.ll,
        mean_ll=mean_ll,
        map=computed.completed,
        posteriors={names[target]: table for target, table in computed.posteriors.items()},
        tolerance=architecture.chip.tolerance,
        compile_s=compile_s,
        simulate_s=stopwatch.seconds,
        details=Details(model.variables, architecture, compiled, timing.timeline, computed, exact),
    )


def _compiled(
    model: Model, query: Query, architecture: Architecture, batch: int
) -> tuple[Compiled, float | None]:
    content = type(model).__name__, model.variables, model.to_arrays()
    key = cache.content_key("compiled", content, query, architecture.without_prices(), batch)
    if compiled := cache.fetch(key):
        return compiled, None
    stopwatch = Stopwatch()
    with stopwatch.running():
        compiled = compile_model(Forms(model, query), architecture, batch)
    cache.keep(key, compiled)
    return compiled, stopwatch.seconds
