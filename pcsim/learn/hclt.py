"""Hidden Chow-Liu trees (Liu and Van den Broeck, NeurIPS 2021).

Each variable hangs from a hidden one, and the hidden ones are joined as the Chow-Liu tree joins
the variables.
"""

import numpy as np
from pydantic import Field

from pcsim.circuit.layers import SumLayer
from pcsim.circuit.tensor_graph import TensorGraph
from pcsim.circuit.validation import check_edge_count
from pcsim.learn.dependence import Tree, mutual_information, spanning_tree
from pcsim.learn.em.block_learner import BlockLearner
from pcsim.learn.layer_stack import LayerStack, starting_weights
from pcsim.learn.learner import Task

_LEAN = 0.8  # how likely a hidden variable is at first to copy its parent's state


class HiddenChowLiuTree(BlockLearner):
    states: int = Field(ge=1, description="States of each hidden variable.")

    def untrained(self, task: Task) -> TensorGraph:
        check_edge_count(len(task.variables) * self.states**2)
        random, stack = np.random.default_rng(task.seed), LayerStack()
        tree = spanning_tree(mutual_information(task.variables, task.train))
        examples = random.integers(len(task.train), size=(1, self.states))
        factors = [[leaf] for leaf in stack.leaves(task, examples)[0]]

        def add_sums(level: np.ndarray, width: int) -> np.ndarray:
            below = stack.products([np.array(factors[variable]) for variable in level])
            weight = starting_weights((len(level), width, self.states), _LEAN, random)
            return stack.add(SumLayer(below, weight))

        *levels, root = _levels(tree)
        for level in levels:
            for variable, message in zip(level, add_sums(level, self.states), strict=True):
                factors[tree.parent[variable]].append(message)
        add_sums(root, 1)
        return TensorGraph(task.variables, stack.layers)


def _levels(tree: Tree) -> list[np.ndarray]:
    """The variables by their height in the tree. The root stands alone in the last level."""
    height = np.zeros(len(tree.order), int)
    for variable in tree.order[:0:-1]:
        parent = tree.parent[variable]
        height[parent] = max(height[parent], height[variable] + 1)
    return [np.flatnonzero(height == level) for level in range(height.max() + 1)]
