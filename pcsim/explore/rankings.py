"""Which orderings survive the uncertainty of prices and of seeds."""

import math
from collections.abc import Iterator, Mapping
from itertools import pairwise
from statistics import geometric_mean
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from pcsim.explore.goals import MEASURES, Measure
from pcsim.explore.results import Results, eligible, front_among, losses_of

LEVELS = (0.5, 0.75, 0.95)  # of the way from the cheapest model's score to the best one's
_DESIGNS_RANKED = 8
_PRICED_AS = {
    "energy": "energy_by_component_j",
    "edp": "energy_by_component_j",
    "area": "area_by_component_mm2",
    "power": "average_power_w",
}


class Contender(NamedTuple):
    """A design, or a family of learners."""

    name: str
    rows: list[list[int]]  # by seed, its row on each workload; none if it is out at that seed
    relative_cost: float = math.nan


class Ranking(NamedTuple):
    """Two neighbours in an ordering. None means that nothing was there to vary."""

    among: str
    better: str
    worse: str
    ratio: float
    survives_prices: bool | None
    survives_seeds: bool | None
    same_by_relative_cost: bool | None


def rankings(results: Results) -> list[Ranking]:
    """By the first cost: of the best designs, or of the families that reach each of some scores."""
    score, cost = results.study.goal.score, results.study.goal.costs[0]
    contests = _family_contests(results, score) if score else [("", _best_designs(results))]
    return [
        _ranking(results, among, *pair)
        for among, contenders in contests
        for pair in pairwise(sorted(contenders, key=lambda c: _loss(results, cost, c.rows[0])))
    ]


def score_levels(table: pd.DataFrame, score: Measure, cost: Measure) -> list[float]:
    """Validation scores along one workload's front."""
    front = table[front_among(table, [score, cost])].sort_values(cost.column)[score.column]
    if front.empty:
        return []
    return list(
        dict.fromkeys(front.iloc[0] + at * (front.iloc[-1] - front.iloc[0]) for at in LEVELS)
    )


def reaching(table: pd.DataFrame, score: Measure, level: float) -> pd.DataFrame:
    return table[eligible(table) & (score.loss(table[score.column]) <= score.loss(level))]


def _family_contests(results: Results, score: Measure) -> Iterator[tuple[str, list[Contender]]]:
    cost, seeds = results.study.goal.costs[0], _seeds(results)
    for workload in np.unique(results.workloads):
        table = results.of_workload(workload)
        for level in score_levels(table, score, cost):
            good = reaching(table, score, level).dropna(subset=cost.column)
            contenders = []
            for family, models in good.groupby(results.families):
                by_seed = [models[seeds[models.index] == seed] for seed in np.unique(seeds)]
                rows = [
                    [cost.loss(some[cost.column]).idxmin()] if len(some) else [] for some in by_seed
                ]
                relative = by_seed[0].get(MEASURES["relative_cost"].column, pd.Series()).min()
                contenders += [Contender(str(family), rows, relative)] if rows[0] else []
            yield (
                f"{results.workload_name(workload)}, {score.label} {score.text(level)}",
                contenders,
            )


def _best_designs(results: Results) -> list[Contender]:
    summary, keys = results.summary, _seed_keys(results)
    losses = pd.Series(losses_of(summary, results.study.goal.costs[:1])[:, 0], summary.index)
    rows_of = results.table.groupby(results.designs).indices
    by_name: dict[str, list[list[int]]] = {}
    for design, loss in losses.items():
        rows = rows_of[design].tolist()
        point = results.rows[rows[0]].point
        name = results.design_name({key: point[key] for key in point if key not in keys})
        by_name.setdefault(name, []).append([] if math.isnan(loss) else rows)
    contenders = [Contender(name, rows) for name, rows in by_name.items() if rows[0]]
    contenders.sort(key=lambda contender: losses[results.designs[contender.rows[0][0]]])
    return contenders[:_DESIGNS_RANKED]


def _seed_keys(results: Results) -> list[str]:
    return [key for key in results.study.space.keys if key.rpartition(".")[2] == "seed"]


def _seeds(results: Results) -> np.ndarray:
    """By row, a number for its combination of seeds."""
    keys = _seed_keys(results)
    return pd.factorize(
        pd.Series([repr([row.point.get(k) for k in keys]) for row in results.rows])
    )[0]


def _loss(results: Results, cost: Measure, rows: list[int]) -> float:
    """The mean logarithm over the workloads."""
    values = [cost.loss(cost.scaled(results.rows[row].values[cost.column])) for row in rows]
    return float(np.mean(values)) if rows else math.inf


def _ranking(results: Results, among: str, better: Contender, worse: Contender) -> Ranking:
    cost = results.study.goal.costs[0]
    ours, theirs = ([_loss(results, cost, rows) for rows in c.rows] for c in (better, worse))
    prices = None
    if cost.name in _PRICED_AS:
        pairs = zip(better.rows[0], worse.rows[0], strict=True)
        values = ((results.rows[a].values, results.rows[b].values) for a, b in pairs)
        prices = geometric_mean(_at_adverse_prices(cost, *pair) for pair in values) > 1
    gap = worse.relative_cost - better.relative_cost
    return Ranking(
        among,
        better.name,
        worse.name,
        ratio=math.exp(theirs[0] - ours[0]),
        survives_prices=prices,
        survives_seeds=max(ours) < min(theirs) if len(ours) > 1 else None,
        same_by_relative_cost=None if math.isnan(gap) else bool(gap > 0),
    )


def _at_adverse_prices(cost: Measure, better: Mapping[str, Any], worse: Mapping[str, Any]) -> float:
    """Worse over better, with each component at whichever end of its range narrows the gap."""
    ends = [(_parts(cost, better, end), _parts(cost, worse, end)) for end in ("low", "high")]
    ours = theirs = 0.0
    for name in {**ends[0][0], **ends[0][1]}:
        pairs = [(mine.get(name, 0.0), other.get(name, 0.0)) for mine, other in ends]
        our_part, their_part = min(pairs, key=lambda pair: pair[1] - pair[0])
        ours, theirs = ours + our_part, theirs + their_part
    return theirs / ours


def _parts(cost: Measure, values: Mapping[str, Any], end: str) -> dict[str, float]:
    parts = values[end][_PRICED_AS[cost.name]]
    if not isinstance(parts, dict):
        return {"all": parts}
    # The energies are those of the whole run.
    scale = 1 if cost.name == "area" else values[cost.column] / values["energy_j"]
    return {name: part * scale for name, part in parts.items()}
