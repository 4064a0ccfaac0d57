"""Energy of `energy-aware` against the joint front of the hardware study's learners.

`python -m benchmarks.energy_aware [SET ...]` resumes from out/energy-aware/. The levels are test
likelihoods 50%, 75% and 95% of the way from a Chow-Liu tree to the baseline's best.
"""

import sys
from pathlib import Path
from statistics import geometric_mean

import numpy as np

import pcsim
from benchmarks import harness  # noqa: F401  (finds the data)
from pcsim.explore.fronts import on_front

SIX = ("nltcs", "plants", "baudio", "dna", "msweb", "cr52")
BASELINE = [
    "learnspn",
    "einet",
    "einet-reused",
    "strudel",
    "bn-treewidth",
    "bn-mmhc",
    "bn-bayesian",
]
SHARES = np.array([0.5, 0.75, 0.95])


def front(table, learners, cost):
    """Chosen on validation data: test likelihoods, and the logarithms of their costs."""
    rows = table[table["learner"].isin(learners) & (table["status"] == "ok") & table["valid"]]
    rows = rows[on_front(np.c_[rows[cost], -rows["valid_ll"]])].sort_values(cost)
    return rows["test_ll"].to_numpy(), np.log(rows[cost].to_numpy(float))


def cost_at(level, likelihoods, log_costs):
    """Where the front first reaches the level, interpolated in the logarithm; NaN if never."""
    if likelihoods.max() < level:
        return np.nan
    first = np.argmax(likelihoods >= level)
    segment = slice(max(first - 1, 0), first + 1)
    return np.exp(np.interp(level, likelihoods[segment], log_costs[segment]))


def savings(name):
    folder, learners = Path("out/energy-aware") / name, [*BASELINE, "energy-aware"]
    table = pcsim.compare(name, folder, learners=learners, rows=256, workers=0).table
    tree = pcsim.train("chow-liu", name).test_ll
    best = front(table, BASELINE, "energy_per_inference_j")[0].max()
    ratios = {}
    for cost in ("energy_per_inference_j", "relative_energy"):
        theirs, ours = front(table, BASELINE, cost), front(table, ["energy-aware"], cost)
        levels = tree + SHARES * (best - tree)
        ratios[cost] = [cost_at(level, *theirs) / cost_at(level, *ours) for level in levels]
    energy, relative = ratios.values()
    cells = [f"{tree:.2f}", f"{best:.2f}", *(f"{ratio:.2f}x" for ratio in energy)]
    print("|", " | ".join([name, *cells, f"{geometric_mean(relative):.2f}x"]), "|", flush=True)
    return energy


if __name__ == "__main__":
    print("| Set | Chow-Liu | Baseline's best | 50% | 75% | 95% | In relative cost |")
    every = [ratio for name in sys.argv[1:] or SIX for ratio in savings(name)]
    print(f"Geometric mean: {geometric_mean(every):.2f}x")
