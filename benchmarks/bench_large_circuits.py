"""Growth from one to ten million edges: 1 means that the time grows as the circuit does."""

from collections.abc import Callable

import numpy as np

from benchmarks.harness import cpu_seconds, show
from pcsim.circuit.summary import summarise
from pcsim.circuit.tensor_graph import TensorGraph
from pcsim.circuit.variables import Variable
from pcsim.formats.native import from_bytes, to_bytes
from pcsim.learn.learner import Task
from pcsim.learn.registry import read_recipe

VARIABLES = (Variable(),) * 2000
ROWS = np.random.default_rng(0).choice([0, 1, np.nan], (128, len(VARIABLES)))


def einet(repetitions: int) -> TensorGraph:
    sizes = {"depth": 5, "repetitions": repetitions, "inputs": 25, "sums": 25}
    return read_recipe("einet", sizes).untrained(Task(VARIABLES, ROWS, ROWS))


def jobs(graph: TensorGraph) -> dict[str, Callable[[], object]]:
    """In an order in which each pays for what it is the first to need."""
    return {
        "likelihood of 128 rows, in blocks": lambda: graph.log_likelihood(ROWS),
        "saving and loading": lambda: from_bytes(to_bytes(graph)),
        "expansion to scalars": graph.to_circuit,
        "1,000 samples": lambda: graph.sample(1000),
        "MAP of 128 rows": lambda: graph.most_probable(ROWS),
        "likelihood of 128 rows, as scalars": lambda: graph.to_circuit().log_likelihood(ROWS),
        "info": lambda: summarise(graph),
    }


def main() -> None:
    for compile_kernels in jobs(einet(1)).values():
        compile_kernels()
    small, large = jobs(einet(2)), jobs(einet(20))
    for label in small:
        before, after = cpu_seconds(small[label], 1), cpu_seconds(large[label], 1)
        show(label, after / before / 10, f"{after:.2f} s at ten million edges")
