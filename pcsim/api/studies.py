"""`pcsim.sweep`, `pcsim.compare` and `pcsim.read_results`."""

import os
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pcsim.data.column_types import Types
from pcsim.data.columns import Columns
from pcsim.data.named import is_named
from pcsim.errors import InputError, suggestion
from pcsim.explore.cluster import executor_for
from pcsim.explore.goals import MEASURES
from pcsim.explore.learner_grids import aimed_at, learner_grids
from pcsim.explore.plan import Plan
from pcsim.explore.store import MANIFEST, open_store, read_store
from pcsim.explore.study import Study
from pcsim.explore.sweeping import run_study
from pcsim.files import PathLike, naming
from pcsim.settings import (
    Overrides,
    find_settings,
    folder_of,
    parse_overrides,
    read_settings,
    validate,
)

if TYPE_CHECKING:
    from pcsim.explore.results import Results


def sweep(
    study: PathLike | Mapping[str, Any],
    output: PathLike,
    *,
    model: Any = None,
    data: Any = None,
    overrides: Overrides = (),
    workers: int | None = None,
    scheduler: str | None = None,
    pdf: bool = False,
) -> "Results":
    """Run a study (a preset, a YAML file or a dict) into the folder `output`, or resume it.

    `model` and `data` take the place of the study's. Each is a path or an object, a list of
    these, or a dict of them by name. `workers=0` runs the points in this process.
    """
    return run_plan(plan_sweep(study, model, data, overrides), output, workers, scheduler, pdf)


def compare(
    data: Any,
    output: PathLike,
    *,
    arch: PathLike | Sequence[PathLike] = "tree",
    target: Columns = None,
    given: Columns = None,
    metric: str = "ll",
    objective: str = "energy",
    limits: Mapping[str, float | str | None] | None = None,
    rate: float | str | None = None,
    batch: int = 1,
    learners: str | Sequence[str] = (),
    grid: PathLike | None = None,
    valid: Any = None,
    test: Any = None,
    split: str | None = None,
    types: Types = None,
    rows: int | None = None,
    seed: int = 0,
    seeds: int = 1,
    overrides: Overrides = (),
    workers: int | None = None,
    scheduler: str | None = None,
    pdf: bool = False,
) -> "Results":
    """Train every learner over its grid, simulate each model, and find the best for each budget.

    `limits` are by measure, such as `{"latency": "2 us"}`. `learners` keeps only some recipes of
    the grid, and `grid` is a study file whose `cases` replace it.
    """
    scores = [name for name, measure in MEASURES.items() if measure.is_score]
    if metric not in scores:
        raise InputError(f"--metric: there is no `{metric}`; {suggestion(metric, scores)}")
    objects: dict[str, Any] = {}
    archs = [str(name) for name in (arch if isinstance(arch, list | tuple) else [arch])]
    names = _named("data", data, objects)
    grids = learner_grids(grid, learners, predicts=target is not None or given is not None)
    values: dict[str, Any] = {
        "title": f"Learners on {', '.join(Path(name).name for name in names)}",
        "cases": grids if archs[0] == "tree" else aimed_at(grids, archs[0]),
        "data": names,
        "valid": next(iter(_named("valid", valid, objects)), None),
        "test": next(iter(_named("test", test, objects)), None),
        "arch": archs if len(archs) > 1 else archs[0],
        "vary": {"seed": list(range(seed, seed + seeds))} if seeds > 1 else {},
        "objectives": [metric, objective],
        "limits": {name: bound for name, bound in (limits or {}).items() if bound is not None},
        "types": [types] if isinstance(types, str) else types or {},
        "set": parse_overrides(overrides),
    }
    values |= {"target": target, "given": given, "split": split, "rows": rows}
    values |= {"rate": rate, "batch": batch, "seed": seed}
    plan = Plan(validate(Study, values, "compare"), Path(), objects)
    return run_plan(plan, output, workers, scheduler, pdf)


def read_results(folder: PathLike) -> "Results":
    """What a sweep or a comparison has stored, whether or not it is finished."""
    from pcsim.explore.results import Results

    manifest, rows = read_store(Path(folder))
    return Results(validate(Study, manifest["study"], Path(folder) / MANIFEST), Path(folder), rows)


def plan_sweep(
    study: PathLike | Mapping[str, Any], model: Any, data: Any, overrides: Overrides
) -> Plan:
    """The study, checked, with nothing run and no data read."""
    if isinstance(study, Mapping):
        source, folder, values = "study", Path(), {"title": "Sweep", **study}
    else:
        path = find_settings("sweeps", study)
        source, folder = str(study), folder_of(path)
        values = {"title": path.stem, **read_settings("sweeps", path)}
    objects: dict[str, Any] = {}
    if model is not None:  # the study's data went with its own model
        values |= {"model": _named("model", model, objects), "recipe": None, "data": None}
    if data is not None:
        values["data"] = _named("data", data, objects)
    fixed = dict(validate(Study, values, source).set) | parse_overrides(overrides)
    checked = validate(Study, values | {"set": fixed}, source)
    with naming(source):
        return Plan(checked, folder, objects)


def run_plan(
    plan: Plan, output: PathLike, workers: int | None, scheduler: str | None, pdf: bool
) -> "Results":
    description = plan.description()
    with ExitStack() as cluster:
        executor = cluster.enter_context(executor_for(workers, scheduler))
        with open_store(Path(output), description) as store:
            rows = run_study(plan, store, executor)
            cluster.close()
            # Imported only now, so that the workers start sooner.
            from pcsim.explore.results import Results
            from pcsim.report.studies.writing import write_report

            splits = None if plan.study.model else plan.workloads[0].source.content
            results = Results(plan.study, store.folder, rows, splits)
            write_report(results, description, pdf)
    return results


def _named(kind: str, given: Any, objects: dict[str, Any]) -> list[str]:
    """The names under which a study will find what a caller gave; `objects` gains them."""
    if isinstance(given, Mapping | None):
        items = dict(given or {})
    elif isinstance(given, list | tuple) and not any(
        isinstance(row, list | tuple) for row in given
    ):
        items = {_name(item, f"{kind} {number}"): item for number, item in enumerate(given, 1)}
    else:
        items = {_name(given, kind): given}
    for name, item in items.items():
        objects[name] = Path(item) if _is_path(item) and not is_named(item) else item
    return list(items)


def _name(item: Any, fallback: str) -> str:
    return str(item) if _is_path(item) else fallback


def _is_path(item: Any) -> bool:
    return isinstance(item, str | os.PathLike)
