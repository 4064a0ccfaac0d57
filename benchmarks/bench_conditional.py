"""Conditional circuits: RCoT against causal-learn, and batched GLMs against scikit-learn."""

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.conditional.likelihoods import evidence_columns
from benchmarks.harness import cpu_seconds, reference, show, slowdown
from pcsim.data.datasets import load_splits
from pcsim.learn.conditional.rcot import rcot
from pcsim.learn.learner import Task
from pcsim.learn.registry import read_recipe

TARGETS = 100


def main() -> None:
    (peer,) = (row for row in reference("peer-learners.csv") if row["task"] == "rcot-test")
    random = np.random.default_rng(0)
    evidence = random.normal(size=(2000, 10))  # the peer's setting
    targets = np.tanh(evidence @ random.normal(size=(10, TARGETS))) + random.normal(
        size=(2000, TARGETS)
    )
    seconds = cpu_seconds(lambda: rcot(targets, evidence, random))
    theirs = float(peer["cpu_s"]) * slowdown() * TARGETS * (TARGETS - 1) / 2
    show(f"RCoT, all pairs of {TARGETS} real targets", theirs / seconds, f"{seconds:.2f} s")
    for name in "baudio", "dna":
        compare_glms(name)


def compare_glms(name: str) -> None:
    splits = load_splits(name)
    given = evidence_columns(len(splits.variables), 50)
    task = Task(splits.variables, splits.train, splits.valid, 0, given)
    learner = read_recipe("glm", {"penalty": 1})
    inputs, targets = splits.train[:, given], np.delete(splits.train, given, axis=1)
    seconds = cpu_seconds(lambda: learner.fit(task))
    theirs = cpu_seconds(lambda: [LogisticRegression().fit(inputs, y) for y in targets.T], 1)
    show(f"logistic GLMs, {name}", theirs / seconds, f"{seconds:.2f} s")
