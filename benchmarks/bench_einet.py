"""An Einet's EM epoch, against the best time of cirkit and EinsumNetworks (target 3)."""

from benchmarks.harness import cpu_seconds, reference, show, slowdown
from pcsim.data.datasets import load_splits
from pcsim.learn.learner import Task
from pcsim.learn.registry import read_recipe
from pcsim.learn.training import mean_ll

EPOCHS = 3
PEERS_SETTINGS = {
    "depth": 3,
    "repetitions": 10,
    "sums": 10,
    "inputs": 10,
    "batch": 100,
    "step_size": 0.05,
    "epochs": EPOCHS,
    "patience": None,
    "pseudocount": 1,
}


def main() -> None:
    peers = [row for row in reference("peer-learners.csv") if row["task"].startswith("em-epoch")]
    for name in dict.fromkeys(row["dataset"] for row in peers):
        compare(name, [row for row in peers if row["dataset"] == name])


def compare(name: str, peers: list[dict[str, str]]) -> None:
    """Our time includes the building of the model; theirs does not."""
    splits, einet = load_splits(name), read_recipe("einet", PEERS_SETTINGS)
    einet.fit(Task(splits.variables, splits.train[:100], splits.valid))  # imports torch
    task, models = Task(splits.variables, splits.train, splits.valid), []
    seconds = cpu_seconds(lambda: models.append(einet.fit(task)), repeats=1) / EPOCHS
    theirs = min(float(row["cpu_s"]) for row in peers) * slowdown()
    their_ll = max(float(row["test_ll"]) for row in peers)
    ll = mean_ll(models[0], splits.test)
    show(name, theirs / seconds, f"{seconds:.2f} s; test ll {ll:.3f}, theirs at best {their_ll}")
