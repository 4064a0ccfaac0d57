"""Hidden Chow-Liu trees (Liu and Van den Broeck, NeurIPS 2021).

Each variable hangs from a hidden one, and the hidden ones are joined as the Chow-Liu tree joins
the variables. In the balanced shape they are the clusters of a hierarchy instead.
"""

from typing import Literal

import numpy as np
from pydantic import Field

from pcsim.circuit.layers import SumLayer
from pcsim.circuit.tensor_graph import TensorGraph
from pcsim.circuit.validation import check_edge_count
from pcsim.learn.dependence import Tree, cluster_columns, mutual_information, spanning_tree
from pcsim.learn.em.block_learner import BlockLearner
from pcsim.learn.layer_stack import LayerStack, starting_weights
from pcsim.learn.learner import Task

_LEAN = 0.8  # how likely a hidden variable is at first to copy its parent's state


class HiddenChowLiuTree(BlockLearner):
    states: int = Field(ge=1, description="States of each hidden variable.")
    shape: Literal["chow-liu", "balanced"] = Field(description="How the hidden ones are joined.")

    def untrained(self, task: Task) -> TensorGraph:
        check_edge_count(len(task.variables) * self.states**2)
        random, stack = np.random.default_rng(task.seed), LayerStack()
        tree, holder = self._hidden_tree(task)
        examples = random.integers(len(task.train), size=(1, self.states))
        factors: list[list[int]] = [[] for _ in tree.order]
        for hidden, leaf in zip(holder, stack.leaves(task, examples)[0], strict=True):
            factors[hidden].append(leaf)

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

    def _hidden_tree(self, task: Task) -> tuple[Tree, np.ndarray]:
        """The tree of hidden variables, and the one that each column hangs from."""
        information, columns = mutual_information(task.variables, task.train), len(task.variables)
        if self.shape == "chow-liu" or columns == 1:
            return spanning_tree(information), np.arange(columns)
        parent = np.full(2 * columns - 1, -1)
        parent[cluster_columns(information, len(task.train))] = np.arange(columns - 1)[:, None]
        return Tree(np.arange(columns - 1)[::-1], parent[columns:]), parent[:columns]


def _levels(tree: Tree) -> list[np.ndarray]:
    """The variables by their height in the tree. The root stands alone in the last level."""
    height = np.zeros(len(tree.order), int)
    for variable in tree.order[:0:-1]:
        parent = tree.parent[variable]
        height[parent] = max(height[parent], height[variable] + 1)
    return [np.flatnonzero(height == level) for level in range(height.max() + 1)]
