"""Compiling, timing and checking, on a worker. Prices are added later, so they cost no job."""

from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from pcsim.arch.forms import Forms
from pcsim.cache import content_key
from pcsim.circuit.answers import Answer, answer
from pcsim.circuit.model import Model
from pcsim.data.queries import make_query
from pcsim.explore.architectures import ArchitectureValues
from pcsim.explore.jobs import Job, Parcel
from pcsim.explore.prediction import Prediction
from pcsim.formats.native import from_bytes
from pcsim.kernels import Stopwatch
from pcsim.pipeline.checking import judge, some_rows
from pcsim.pipeline.compiling import compile_cached
from pcsim.sim.timing import Timing, time_run
from pcsim.sim.values import compute_values

SAMPLED_ROWS = 256


@dataclass(frozen=True)
class Exam:
    """What a model is asked. Without rows, one batch is timed and sampled rows are checked."""

    query_options: dict[str, Any]
    test: np.ndarray | None = None  # the rows that are timed
    valid: np.ndarray | None = None
    prediction: Prediction | None = None


class Simulated(NamedTuple):
    timing: Timing
    values: dict[str, Any]
    own_times: dict[str, float | None]


def simulation_job(
    model: Parcel, exam: Parcel, values: ArchitectureValues, hardware_key: str, batch: int
) -> Job:
    """`model` holds the bytes of its file. `hardware_key` stands for `values`, prices aside."""
    key = content_key("simulation", model.key, exam.key, hardware_key, batch)
    return Job(key, partial(_simulate, values.without_prices(), batch), (model, exam))


def _simulate(values: ArchitectureValues, batch: int, model: Parcel, exam: Parcel) -> Simulated:
    architecture, sitting = values.build(), _sitting(model, exam)
    samples = batch if exam.content.test is None else len(exam.content.test)
    compiled, compile_s = compile_cached(sitting.forms, architecture, min(batch, samples))
    stopwatch = Stopwatch()
    with stopwatch.running():
        timing = time_run(compiled, architecture, samples)
        computed = compute_values(compiled, sitting.rows).answer
    verdict = judge(
        sitting.forms.model, compiled, architecture, sitting.rows, computed, sitting.exact
    )
    measured = vars(verdict) | {"checked_rows": len(sitting.rows)}
    measured |= _scores(exam.content, sitting.forms.model, computed)
    return Simulated(timing, measured, {"compile_s": compile_s, "simulate_s": stopwatch.seconds})


class _Sitting(NamedTuple):
    """What all the designs that run one model on one exam have in common."""

    forms: Forms
    rows: np.ndarray
    exact: Answer


@lru_cache(maxsize=2)
def _sitting(model_file: Parcel, exam: Parcel) -> _Sitting:
    model = from_bytes(model_file.content)
    query, rows = make_query(model, **exam.content.query_options), _rows(exam.content, model)
    return _Sitting(Forms(model, query), rows, answer(model, query, rows))


def _rows(exam: Exam, model: Model) -> np.ndarray:
    if exam.test is not None:
        return exam.test if exam.valid is None else np.vstack([exam.test, exam.valid])
    if model.evidence:  # there is no distribution of the evidence to sample from
        return model.example_row()
    return np.vstack([model.example_row(), model.sample(SAMPLED_ROWS - 1, seed=1)])


def _scores(exam: Exam, model: Model, computed: Answer) -> dict[str, float]:
    if exam.prediction is None or exam.test is None or exam.valid is None:
        return {}
    parts = {
        "valid": (exam.valid, len(exam.test) + np.arange(len(exam.valid))),
        "test": (exam.test, np.arange(len(exam.test))),
    }
    return {
        f"{split}_{metric}": score
        for split, (rows, positions) in parts.items()
        for metric, score in exam.prediction.scores(
            model.variables, rows, some_rows(computed, positions)
        ).items()
    }
