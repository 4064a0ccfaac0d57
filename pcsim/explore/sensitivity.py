"""How much each varied key moves a measure."""

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.linalg import lsqr

from pcsim.explore.goals import Measure
from pcsim.explore.results import Results


def sensitivity(results: Results, measure: Measure) -> dict[str, float]:
    """By key, its worst value against its best: a ratio for a cost, a difference for a score.

    Cases differ in other ways too, so each is taken alone and a key gets its largest effect.
    """
    space = results.study.space
    outcome = measure.scaled(results.table[measure.column].to_numpy(float))
    places = [space.choices(design) for design in results.designs]
    cases = np.array([case for case, _ in places])
    spans: dict[str, float] = {}
    for case in np.unique(cases[np.isfinite(outcome)]):
        rows = np.flatnonzero((cases == case) & np.isfinite(outcome))
        factors = np.transpose([[*places[row][1], results.workloads[row]] for row in rows])
        for key, effects in zip(space.grids[case], _effects(factors, outcome[rows]), strict=False):
            if len(effects) > 1:
                spans[key] = max(spans.get(key, 0), np.ptp(effects))
    return {
        key: float(span if measure.is_score else np.exp(span))
        for key, span in sorted(spans.items(), key=lambda item: -round(item[1], 9))
    }


def _effects(factors: np.ndarray, outcome: np.ndarray) -> list[np.ndarray]:
    """Of each factor's values in an additive model, which holds also where points are missing."""
    levels = [_indicators(factor) for factor in factors]
    effects = lsqr(sparse.hstack(levels), outcome, atol=1e-12, btol=1e-12)[0]
    return np.split(effects, np.cumsum([level.shape[1] for level in levels]))


def _indicators(values: np.ndarray) -> sparse.coo_array:
    """A column for each distinct value."""
    rows = np.arange(len(values))
    return sparse.coo_array((np.ones(len(rows)), (rows, pd.factorize(values)[0])))
