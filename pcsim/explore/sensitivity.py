"""How much each varied key moves a measure."""

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.linalg import lsqr

from pcsim.explore.goals import Measure
from pcsim.explore.results import Results


def sensitivity(results: Results, measure: Measure) -> dict[str, float]:
    """By key, its worst value against its best: a ratio for a cost, a difference for a score.

    The effects are those of an additive model fitted to all points, so they also hold where
    points are missing from the grid. On a full grid they are the means over all else.
    """
    space, table = results.study.space, results.table
    outcome = measure.scaled(table[measure.column].to_numpy(float))
    known = np.isfinite(outcome)
    keys = [key for key in space.keys if any(len(grid.get(key, ())) > 1 for grid in space.grids)]
    if not known.any() or not keys:
        return {}
    cases = np.array([space.choices(design)[0] for design in results.designs])
    factors = [table[key].to_numpy() for key in keys] + [cases, results.workloads]
    levels = [_indicators(factor[known]) for factor in factors]
    effects = lsqr(sparse.hstack(levels), outcome[known], atol=1e-12, btol=1e-12)[0]
    by_factor = np.split(effects, np.cumsum([part.shape[1] for part in levels]))
    spans = {key: np.ptp(part) for key, part in zip(keys, by_factor, strict=False) if len(part) > 1}
    return {
        key: float(span if measure.is_score else np.exp(span))
        for key, span in sorted(spans.items(), key=lambda item: -round(item[1], 9))
    }


def _indicators(values: np.ndarray) -> sparse.coo_array:
    """A column for each distinct value. A point that lacks the key is in none."""
    codes, distinct = pd.factorize(values)
    rows = np.flatnonzero(codes >= 0)
    return sparse.coo_array((np.ones(len(rows)), (rows, codes[rows])), (len(values), len(distinct)))
