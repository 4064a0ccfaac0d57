"""`pcsim.codesign`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import yaml

from pcsim.api.simulation import rate_in_hertz
from pcsim.arch.forms import Forms
from pcsim.arch.loading import load_architecture
from pcsim.circuit.model import Model
from pcsim.circuit.query import Query
from pcsim.cost.energy import area_mm2
from pcsim.data.column_types import Types
from pcsim.data.csv_writer import write_csv
from pcsim.data.datasets import Splits, load_splits
from pcsim.errors import InputError, suggestion
from pcsim.explore.codesign import Design, Workload, search_designs
from pcsim.explore.goals import Goal
from pcsim.explore.store import MANIFEST
from pcsim.explore.study import Study
from pcsim.files import PathLike, check_output, writing
from pcsim.formats.registry import write_model
from pcsim.learn.registry import read_recipe
from pcsim.learn.training import train
from pcsim.pipeline.simulating import Result, simulate_rows
from pcsim.settings import (
    Overrides,
    find_settings,
    folder_of,
    parse_overrides,
    read_settings,
    validate,
)

OBJECTIVES = ("edp", "energy", "latency", "power", "area")
MOST_FORMAT_ROWS = 20_000
_COLUMNS = (
    "energy_per_inference_j",
    "inference_latency_s",
    "energy_delay_js",
    "average_power_w",
    "area_mm2",
    "memory_bytes",
    "max_log_error",
    "valid",
)


@dataclass(frozen=True, eq=False)
class Entry:
    """The model of one data set, as simulated on the winning chip with the test rows."""

    data: str
    model: Path
    valid_ll: float
    test_ll: float
    simulation: Result

    def to_dict(self) -> dict[str, Any]:
        own = {"data": self.data, "model": str(self.model)}
        return (
            self.simulation.to_dict() | own | {"valid_ll": self.valid_ll, "test_ll": self.test_ll}
        )


@dataclass(frozen=True, eq=False)
class Codesign:
    arch: Path
    settings: dict[str, Any]  # what the search chose
    designs: int  # how many it tried
    entries: list[Entry]

    def to_dict(self) -> dict[str, Any]:
        """The keys of the first data set, and all of them under `workloads`."""
        entries = [entry.to_dict() for entry in self.entries]
        chip = {"arch": str(self.arch), "settings": self.settings, "designs": self.designs}
        return entries[0] | chip | ({"workloads": entries} if len(entries) > 1 else {})


def codesign(
    data: Any,
    min_ll: float | Sequence[float],
    output: PathLike,
    *,
    objective: str = "edp",
    limits: Mapping[str, float | str | None] | None = None,
    rate: float | str | None = None,
    space: PathLike = "codesign-space",
    overrides: Overrides = (),
    valid: Any = None,
    test: Any = None,
    split: str | None = None,
    types: Types = None,
    seed: int = 0,
) -> Codesign:
    """Find the model, number format and architecture that reach `min_ll` at the least cost.

    With a list of likelihoods, `data` lists as many data sets, whose models share one chip.
    `limits` are by measure, such as `{"latency": "2 us"}`; the area is by default dpu-v2's.
    """
    levels = np.atleast_1d(min_ll).tolist()
    sources = list(data) if np.ndim(min_ll) and isinstance(data, list | tuple) else [data]
    if len(sources) != len(levels):
        raise InputError("give one --min-ll for each --data, in the same order")
    rate_hz, folder = None if rate is None else rate_in_hertz(rate), Path(output)
    check_output(folder / "results.csv", inputs=sources)
    if (folder / MANIFEST).exists():
        raise InputError(f"{folder} holds the results of a study; choose another folder")
    goal, path = _goal(objective, limits or {}, rate_hz), find_settings("sweeps", space)
    values = read_settings("sweeps", path)
    study = validate(
        Study, values | {"set": values.get("set", {}) | parse_overrides(overrides)}, space
    )
    learners = [read_recipe("energy-aware", {"min_ll": level}) for level in levels]
    every = [load_splits(source, valid, test, split, seed, types) for source in sources]

    trainings = [
        train(learner, splits, seed) for learner, splits in zip(learners, every, strict=True)
    ]
    workloads = [
        Workload(Forms(training.model, Query()), _format_rows(training.model, splits))
        for training, splits in zip(trainings, every, strict=True)
    ]
    designs = search_designs(workloads, study, folder_of(path), goal, rate_hz)
    _write_designs(folder / "results.csv", designs)
    if (best := designs[0]).rank[0] > 0:
        reason = "none is within the limits; loosen them" if best.results else best.status
        raise InputError(f"of the {len(designs)} designs in {folder / 'results.csv'}, {reason}")

    with writing(folder / "arch.yaml") as file:
        yaml.safe_dump(best.architecture.values, file, sort_keys=False)
    architecture, entries = best.architecture.build(), []
    for number, (source, training, splits) in enumerate(
        zip(sources, trainings, every, strict=True)
    ):
        model_path = folder / (f"model-{number}.pcsim" if len(sources) > 1 else "model.pcsim")
        write_model(training.model, model_path)
        rows = splits.test if len(splits.test) else workloads[number].rows
        result = simulate_rows(training.model, Query(), architecture, rows, rate_hz=rate_hz)
        name = str(source) if isinstance(source, str | Path) else f"data {number}"
        entries.append(Entry(name, model_path, training.valid_ll, training.test_ll, result))
    return Codesign(folder / "arch.yaml", best.settings, len(designs), entries)


def _goal(objective: str, limits: Mapping[str, Any], rate_hz: float | None) -> Goal:
    if objective not in OBJECTIVES:
        raise InputError(f"--objective: no `{objective}`; {suggestion(objective, OBJECTIVES)}")
    if objective == "power" and rate_hz is None:
        raise InputError("average power depends on the rate of inferences; give --rate")
    given = {name: bound for name, bound in limits.items() if bound is not None}
    try:
        return Goal.of([objective], {"area": area_mm2(load_architecture("dpu-v2"))} | given)
    except ValueError as error:
        raise InputError(str(error)) from None


def _format_rows(model: Model, splits: Splits) -> np.ndarray:
    """The least likely of the training and validation rows, which need the most range."""
    rows = np.concatenate([splits.valid, splits.train])
    return rows[np.argsort(model.log_likelihood(rows), kind="stable")[:MOST_FORMAT_ROWS]]


def _write_designs(path: Path, designs: list[Design]) -> None:
    keys = list(dict.fromkeys(key for design in designs for key in design.settings))
    rows = (
        [*map(design.settings.get, keys), number, design.status, *map(values.get, _COLUMNS)]
        for design in designs
        for number, values in enumerate(design.results or [{}])
    )
    write_csv(path, [*keys, "data", "status", *_COLUMNS], rows)
