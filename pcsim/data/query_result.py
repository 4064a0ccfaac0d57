"""The answer to a query as users see it: by the names of variables and states."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from pcsim.circuit.answers import Answer
from pcsim.circuit.model import Model
from pcsim.circuit.query import Query
from pcsim.circuit.variables import Variable, display_names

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

    @classmethod
    def of(cls, model: Model, query: Query, answer: Answer, query_s: float) -> Self:
        names, posteriors = display_names(model.variables), {}
        for column, table in answer.posteriors.items():
            states = model.variables[column].states or map(str, range(table.shape[1]))
            posteriors[names[column]] = dict(zip(states, table.T, strict=True))
        approximate = not model.deterministic if query.kind == "map" else model.likelihood_is_bound
        return cls(
            query.kind,
            model.variables,
            answer.ll,
            answer.completed,
            posteriors,
            approximate,
            query_s,
        )

    @property
    def mean_ll(self) -> float:
        return float(self.ll.mean()) if len(self.ll) else np.nan

    def to_dict(self) -> dict[str, Any]:
        keys = ("query", "mean_ll", "ll", "completed", "posteriors", "approximate", "query_s")
        return {key: getattr(self, key) for key in keys}

    def to_frame(self) -> "pd.DataFrame":
        """The completed rows, or else the posteriors, or else the log-likelihoods."""
        return labelled_frame(*self.table())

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


def labelled_frame(
    header: list[str], rows: np.ndarray, variables: tuple[Variable, ...]
) -> "pd.DataFrame":
    import pandas as pd

    columns: dict[int, Any] = dict(enumerate(rows.T))
    for position, variable in enumerate(variables):
        if variable.states:
            codes = np.nan_to_num(columns[position], nan=-1).astype(int)
            columns[position] = pd.Categorical.from_codes(codes, variable.states)
    return pd.DataFrame(columns, copy=False).set_axis(header, axis=1)
