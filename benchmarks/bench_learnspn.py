"""LearnSPN at its defaults: times faster than deeprob-kit's (the target is 20)."""

from functools import partial
from statistics import geometric_mean

from benchmarks.harness import cpu_seconds, reference, show, slowdown
from pcsim.data.datasets import load_splits
from pcsim.learn.learner import Task
from pcsim.learn.registry import read_recipe
from pcsim.learn.training import mean_ll


def main() -> None:
    recipe, ratios = read_recipe("learnspn"), []
    for row in reference("peer-learners.csv"):
        # The peer did not finish every set.
        if (row["peer"], row["task"]) == ("deeprob-kit", "learnspn") and row["test_ll"]:
            splits = load_splits(row["dataset"])
            learn = partial(recipe.fit, Task(splits.variables, splits.train, splits.valid))
            test_ll, seconds = mean_ll(learn(), splits.test), cpu_seconds(learn, repeats=2)
            ratios.append(float(row["cpu_s"]) * slowdown() / seconds)
            detail = f"{seconds:.2f} s; test log-likelihood {test_ll:.3f} against {row['test_ll']}"
            show(row["dataset"], ratios[-1], detail)
    show("geometric mean", geometric_mean(ratios))
