"""Searching the number format and the architecture for models that must share a chip."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from math import inf
from pathlib import Path
from typing import Any

import numpy as np

from pcsim.arch.description import Architecture
from pcsim.arch.forms import Forms
from pcsim.errors import InputError
from pcsim.explore.architectures import Architectures, ArchitectureValues
from pcsim.explore.goals import Goal
from pcsim.explore.space import Grid, Point
from pcsim.explore.study import Study
from pcsim.numerics.formats import FAMILIES
from pcsim.pipeline.precision import find_precision
from pcsim.pipeline.screening import screen
from pcsim.progress import track

MARGIN = 0.8  # of the tolerance: unseen rows may err a little more than those that chose a format
SCREENED_ROWS = 64
MOST_ROUNDS = 6


@dataclass(frozen=True, eq=False)
class Workload:
    forms: Forms
    rows: np.ndarray  # all that a number format has to serve


@dataclass(frozen=True, eq=False)
class Design:
    settings: Point
    architecture: ArchitectureValues
    status: str  # "ok", or why it cannot be built or cannot run a model
    results: list[dict[str, Any]]  # by workload
    rank: tuple[float, float]  # how far it is outside the limits, then its objective


def search_designs(
    workloads: Sequence[Workload], study: Study, folder: Path, goal: Goal, rate_hz: float | None
) -> list[Design]:
    """Every design that was tried, the best first.

    Each grid of the study is descended one key at a time, from the first value of each.
    """
    search = _Search(workloads, study, folder, goal, rate_hz)
    first = search.design({key: values[0] for key, values in study.space.grids[0].items()})
    formats = {}
    if "number_format" not in (*study.space.keys, *study.set):
        formats["number_format"] = _narrow_formats(workloads, first.architecture.build())
    for grid in track(study.space.grids, "Searching architectures"):
        search.descend(formats | dict(grid))
    return sorted(search.tried.values(), key=lambda design: design.rank)


def _narrow_formats(workloads: Sequence[Workload], architecture: Architecture) -> list[str]:
    """The architecture's own, and the narrowest of each family for each model."""
    chip = architecture.chip
    strict = replace(
        architecture, chip=chip.model_copy(update={"tolerance": MARGIN * chip.tolerance})
    )
    names = [chip.number_format]
    for work in workloads:
        with suppress(InputError):
            found = find_precision(
                work.forms.model, work.forms.query, strict, work.rows, [*FAMILIES]
            )
            names += [candidate.number_format for candidate in found.candidates]
    return list(dict.fromkeys(names))


class _Search:
    def __init__(
        self,
        workloads: Sequence[Workload],
        study: Study,
        folder: Path,
        goal: Goal,
        rate_hz: float | None,
    ) -> None:
        self._workloads, self._study, self._goal, self._rate_hz = workloads, study, goal, rate_hz
        self._architectures = Architectures(study, folder)
        self._errors: dict[tuple, float] = {}
        self.tried: dict[str, Design] = {}

    def descend(self, grid: Grid) -> None:
        best = self.design({key: values[0] for key, values in grid.items()})
        for _ in range(MOST_ROUNDS):
            before = best
            for key, values in grid.items():
                designs = [self.design(best.settings | {key: value}) for value in values]
                best = min(best, *designs, key=lambda design: design.rank)
            if best is before:
                return

    def design(self, settings: Point) -> Design:
        if (name := repr(settings)) not in self.tried:
            values = self._architectures.values(self._study.settings_of(settings))
            try:
                architecture = values.build()
                results = [self._run(work, architecture, values.source) for work in self._workloads]
            except InputError as refusal:
                self.tried[name] = Design(settings, values, str(refusal), [], (inf, inf))
            else:
                rank = sum(map(self._goal.shortfall, results)), self._goal.losses(results)[0]
                self.tried[name] = Design(settings, values, "ok", results, rank)
        return self.tried[name]

    def _run(self, work: Workload, architecture: Architecture, base: str) -> dict[str, Any]:
        """Sizes hardly change the rounding, so all rows run only once for each format."""
        key = work, base, architecture.chip.number_format, architecture.chip.compiler
        rows = work.rows[:SCREENED_ROWS] if key in self._errors else work.rows
        figures, error = screen(work.forms, architecture, rows, self._rate_hz)
        error = max(error, self._errors.setdefault(key, error))
        return vars(figures) | {
            "memory_bytes": figures.program_bytes + figures.data_bytes,
            "max_log_error": error,
            "valid": error <= architecture.chip.tolerance,
        }
