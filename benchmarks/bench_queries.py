"""Likelihood queries on the test split, against deeprob-kit's for each node and row (target 50)."""

from benchmarks.harness import cpu_seconds, reference, show, slowdown
from pcsim.data.datasets import load_splits
from pcsim.learn.learner import Task
from pcsim.learn.registry import read_recipe


def main() -> None:
    for peer in reference("peer-learners.csv"):
        if peer["task"] == "ll-query":
            compare(peer)


def compare(peer: dict[str, str]) -> None:
    """Both circuits come from LearnSPN on the same data, and are of like size."""
    splits = load_splits(peer["dataset"])
    task = Task(splits.variables, splits.train, splits.valid)
    circuits = (
        read_recipe("learnspn", {"min_rows": rows}).fit(task).to_circuit() for rows in (100, 400)
    )
    circuit = min(circuits, key=lambda each: abs(len(each.nodes.kind) - int(peer["nodes"])))
    nodes = len(circuit.nodes.kind)
    seconds = cpu_seconds(lambda: circuit.log_likelihood(splits.test), repeats=5)
    theirs = float(peer["cpu_s"]) * slowdown() * nodes / int(peer["nodes"])
    each = 1e9 * seconds / nodes / len(splits.test)
    show(peer["dataset"], theirs / seconds, f"{each:.2f} ns; {nodes} nodes, theirs {peer['nodes']}")
