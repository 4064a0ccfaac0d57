"""Describing a model, querying it exactly and sampling from it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from pcsim import limits
from pcsim.api.conditional import (
    Classes,
    posterior_of,
    posterior_rows,
    sample_classes,
    sample_given,
)
from pcsim.api.model_files import load
from pcsim.circuit.answers import answer
from pcsim.circuit.model import Model
from pcsim.circuit.summary import summarise
from pcsim.circuit.variables import Variable, display_names
from pcsim.data.columns import Columns
from pcsim.data.csv_writer import write_rows
from pcsim.data.datasets import load_rows
from pcsim.data.queries import make_query
from pcsim.errors import InputError
from pcsim.files import PathLike
from pcsim.kernels import Stopwatch

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class QueryResult:
    """What is conditioned on impossible evidence is NaN."""

    query: str
    variables: tuple[Variable, ...]
    ll: np.ndarray  # one a row; for `map`, the log of the max-product value
    completed: np.ndarray | None  # for `map`: the rows, with each state as its position
    posteriors: dict[str, dict[str, np.ndarray]]  # by target and state: one probability a row
    approximate: bool  # `map` on a circuit that is not known to be deterministic, or an ELBO
    query_s: float

    @property
    def mean_ll(self) -> float:
        return float(self.ll.mean()) if len(self.ll) else np.nan

    def to_dict(self) -> dict[str, Any]:
        keys = ("query", "mean_ll", "ll", "completed", "posteriors", "approximate", "query_s")
        return {key: getattr(self, key) for key in keys}

    def to_frame(self) -> "pd.DataFrame":
        """The completed rows, or else the posteriors, or else the log-likelihoods."""
        return _frame(*self.table())

    def table(self) -> tuple[list[str], np.ndarray, tuple[Variable, ...]]:
        """A header, rows, and the variables whose values they are, if they are."""
        if self.completed is not None:
            return display_names(self.variables), self.completed, self.variables
        columns = {
            f"P({target}={state})": probabilities
            for target, by_state in self.posteriors.items()
            for state, probabilities in by_state.items()
        } or {"ll": self.ll}
        return list(columns), np.column_stack(list(columns.values())), ()


def info(model: Model | PathLike) -> dict[str, Any]:
    """A model's size, depth and structural properties."""
    return summarise(load(model))


def query(
    model: Model | PathLike,
    data: Any,
    query: str | None = None,
    *,
    given: Columns = None,
    target: Columns = None,
    missing: Columns = None,
    posterior: bool = False,
    output: PathLike | None = None,
) -> QueryResult:
    """Exact inference on each row: `ll` (the default), `conditional` or `map`.

    An empty cell, and every cell of a `missing` column, is marginalised; `map` fills it in.
    With `posterior`, the query is of an SPVAE's latents given each row.
    """
    loaded = load(model)
    model = posterior_of(loaded) if posterior else loaded
    question = make_query(model, query, given, target, missing=missing)
    rows = posterior_rows(loaded, data) if posterior else load_rows(data, model.variables)
    stopwatch = Stopwatch()
    with stopwatch.running():
        found = answer(model, question, rows)
    names, posteriors = display_names(model.variables), {}
    for column, table in found.posteriors.items():
        states = model.variables[column].states or map(str, range(table.shape[1]))
        posteriors[names[column]] = dict(zip(states, table.T, strict=True))
    approximate = not model.deterministic if question.kind == "map" else model.likelihood_is_bound
    result = QueryResult(
        query=question.kind,
        variables=model.variables,
        ll=found.ll,
        completed=found.completed,
        posteriors=posteriors,
        approximate=approximate,
        query_s=stopwatch.seconds,
    )
    if output is not None:
        write_rows(output, *result.table())
    return result


def sample(
    model: Model | PathLike,
    count: int,
    *,
    data: Any = None,
    classes: Classes | None = None,
    posterior: bool = False,
    seed: int = 0,
    output: PathLike | None = None,
) -> "pd.DataFrame":
    """Rows drawn from the model, which is normalised for the purpose. States have their names.

    A conditional model draws `count` for each row of `data`. An ABCSPN can blend `classes`.
    """
    loaded = load(model)
    model = posterior_of(loaded) if posterior else loaded
    rows = None
    if data is not None:
        if classes is not None:
            raise InputError("give either --data or --class")
        rows = posterior_rows(loaded, data) if posterior else load_rows(data, model.variables)
    most = limits.TABLE_CELLS // max(len(model.variables) if rows is None else rows.size, 1)
    if not 0 <= count <= most:
        raise InputError(f"cannot draw {count:,} samples of this model; ask for 0 to {most:,}")
    if rows is not None:
        drawn = sample_given(model, rows, count, seed)
    elif classes is not None:
        drawn = sample_classes(model, classes, count, seed)
    else:
        drawn = model.sample(count, seed)
    table = display_names(model.variables), drawn, model.variables
    if output is not None:
        write_rows(output, *table)
    return _frame(*table)


def _frame(header: list[str], rows: np.ndarray, variables: tuple[Variable, ...]) -> "pd.DataFrame":
    import pandas as pd

    columns: dict[int, Any] = dict(enumerate(rows.T))
    for position, variable in enumerate(variables):
        if variable.states:
            codes = np.nan_to_num(columns[position], nan=-1).astype(int)
            columns[position] = pd.Categorical.from_codes(codes, variable.states)
    return pd.DataFrame(columns, copy=False).set_axis(header, axis=1)
