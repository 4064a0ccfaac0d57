"""The cheapest number format that keeps a model's answers within a tolerance."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from pcsim.arch.description import Architecture
from pcsim.arch.forms import Forms
from pcsim.circuit.answers import answer
from pcsim.circuit.model import Model
from pcsim.circuit.query import Query
from pcsim.cost.figures import price
from pcsim.errors import InputError
from pcsim.lower.accuracy import FormatSearch, Size
from pcsim.lower.evaluate import evaluate
from pcsim.lower.whole import whole_graph
from pcsim.numerics.formats import FAMILIES, NumberFormat
from pcsim.pipeline.checking import log_errors, some_rows
from pcsim.pipeline.compiling import compile_model
from pcsim.progress import track
from pcsim.sim.timing import time_run
from pcsim.sim.values import compute_values

CURVE_ROWS = 128  # besides the hardest ones
CURVE_STEPS = range(-8, 17, 2)  # bits of precision around the least that will do
MOST_WIDENINGS = 6  # for a unit that rounds in another order than the graph that was searched


@dataclass(frozen=True)
class Candidate:
    """The narrowest format of a family, as simulated on all rows. What has no price is NaN."""

    family: str
    number_format: str
    bits: int
    max_log_error: float
    energy_per_inference_j: float
    inference_latency_s: float
    area_mm2: float


class Point(NamedTuple):
    number_format: str
    bits: int
    max_log_error: float


@dataclass(frozen=True)
class Precision(Candidate):
    """The cheapest candidate, and the evidence."""

    tolerance: float
    samples: int
    candidates: list[Candidate]  # the cheapest first
    rejected: dict[str, str]  # why a family has no candidate
    curves: dict[str, list[Point]]  # by family, at its candidate's range, on some of the rows

    def to_dict(self) -> dict[str, Any]:
        curves = {name: [p._asdict() for p in curve] for name, curve in self.curves.items()}
        return asdict(self) | {"curves": curves}


def find_precision(
    model: Model,
    query: Query,
    architecture: Architecture,
    rows: np.ndarray,
    families: Sequence[str],
) -> Precision:
    """Cheapest is the least energy on this architecture, whose own format plays no part."""
    bench, tolerance = _Bench(model, query, architecture, rows), architecture.chip.tolerance
    search = FormatSearch(bench.trial, len(rows), tolerance)
    search.add_hard_rows(-np.nan_to_num(bench.exact.ll, neginf=0))
    candidates, rejected, sizes = [], {}, {}
    for family in track(families, "Searching formats"):
        if not (size := search.narrowest(family)):
            rejected[family] = "no size meets the tolerance"
            continue
        sizes[family] = size
        try:
            candidates.append(bench.confirmed(family, size))
        except InputError as refusal:
            rejected[family] = str(refusal)
    if not candidates:
        reasons = "; ".join(f"{family}: {reason}" for family, reason in rejected.items())
        raise InputError(f"no format will do ({reasons}); raise --tolerance, or add a family")
    candidates.sort(key=lambda c: (np.nan_to_num(c.energy_per_inference_j, nan=math.inf), c.bits))

    shown = np.union1d(search.hard_rows, np.linspace(0, len(rows) - 1, CURVE_ROWS).astype(int))
    curves = {family: list(bench.curve(family, size, shown)) for family, size in sizes.items()}
    return Precision(
        **vars(candidates[0]),
        tolerance=tolerance,
        samples=len(rows),
        candidates=candidates,
        rejected=rejected,
        curves=curves,
    )


class _Bench:
    """A model and its rows, to be tried in one format after another."""

    def __init__(
        self, model: Model, query: Query, architecture: Architecture, rows: np.ndarray
    ) -> None:
        self._model, self._architecture, self._rows = model, architecture, rows
        self._forms, self._whole_graph = Forms(model, query), cache(whole_graph)
        self.exact = answer(model, query, rows)

    def trial(self, number_format: NumberFormat, some: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """On the graph that a scalar unit would be given, without scheduling it."""
        workload, rows = self._forms.scalar(self._in_format(number_format)), self._rows[some]
        inputs = workload.interface.input_values(rows)
        values, flags = evaluate(self._whole_graph(workload), number_format, inputs)
        computed = workload.interface.answer(rows, values)
        return log_errors(self._model, computed, some_rows(self.exact, some)), flags

    def confirmed(self, family: str, size: Size) -> Candidate:
        for number_format in _members(family, size, range(MOST_WIDENINGS)):
            architecture = self._in_format(number_format)
            compiled = compile_model(self._forms, architecture)
            computed = compute_values(compiled, self._rows).answer
            error = float(log_errors(self._model, computed, self.exact).max())
            if error <= architecture.chip.tolerance:
                figures = price(
                    architecture, time_run(compiled, architecture, len(self._rows)), None
                )
                costs = (
                    figures.energy_per_inference_j,
                    figures.inference_latency_s,
                    figures.area_mm2,
                )
                return Candidate(family, number_format.name, number_format.bits, error, *costs)
        raise InputError(f"on this architecture even {number_format.name} misses the tolerance")

    def curve(self, family: str, size: Size, some: np.ndarray) -> Iterator[Point]:
        for number_format in _members(family, size, CURVE_STEPS):
            errors, _ = self.trial(number_format, some)
            yield Point(number_format.name, number_format.bits, float(errors.max()))

    def _in_format(self, number_format: NumberFormat) -> Architecture:
        chip = self._architecture.chip.model_copy(update={"number_format": number_format.name})
        return replace(self._architecture, chip=chip)


def _members(name: str, size: Size, steps: range) -> list[NumberFormat]:
    family = FAMILIES[name]
    precisions = (size.precision + step for step in steps)
    return [family.member(size.reach, each) for each in precisions if each in family.precisions]
