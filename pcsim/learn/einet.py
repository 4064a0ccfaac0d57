"""Einsum networks on random region trees (Peharz et al., ICML 2020)."""

import numpy as np
from pydantic import Field

from pcsim.circuit.layers import EinsumLayer, MixingLayer, SumLayer
from pcsim.circuit.tensor_graph import TensorGraph
from pcsim.circuit.validation import check_edge_count
from pcsim.learn.em.block_learner import BlockLearner
from pcsim.learn.layer_stack import LayerStack, starting_weights
from pcsim.learn.learner import Task

_LEAN = 0.5  # the share of a sum's weight that starts on its own pair of inputs


class Einet(BlockLearner):
    depth: int = Field(ge=1, description="How often the variables are halved, if they suffice.")
    repetitions: int = Field(ge=1, description="Region trees, each with its own random splits.")
    inputs: int = Field(ge=1, description="Input distributions in a leaf region.")
    sums: int = Field(ge=1, description="Sums in an inner region.")

    def untrained(self, task: Task) -> TensorGraph:
        random, stack = np.random.default_rng(task.seed), LayerStack()
        depth = min(self.depth, len(task.variables).bit_length() - 1)
        check_edge_count(self.repetitions * self._edges_of_a_tree(len(task.variables), depth))
        examples = random.integers(len(task.train), size=(self.repetitions, self.inputs))
        regions = [random.permutation(leaves) for leaves in stack.leaves(task, examples)]
        for _ in range(depth):
            regions = [half for region in regions for half in np.array_split(region, 2)]
        blocks, width = stack.products(regions), self.inputs
        for level in reversed(range(depth)):
            pairs, sums = blocks.reshape(-1, 2), self.sums if level else 1
            weight = starting_weights((len(pairs), sums, width, width), _LEAN, random)
            blocks, width = stack.add(EinsumLayer(pairs, weight)), sums
        if not depth:
            blocks = stack.add(SumLayer(blocks, np.full((len(blocks), 1, width), 1 / width)))
        if len(blocks) > 1:
            stack.add(MixingLayer(blocks[None], np.full((1, 1, len(blocks)), 1 / len(blocks))))
        return TensorGraph(task.variables, stack.layers)

    def _edges_of_a_tree(self, variables: int, depth: int) -> int:
        widths = [1, *[self.sums] * (depth - 1), self.inputs]
        einsums = sum(2**level * widths[level] * widths[level + 1] ** 2 for level in range(depth))
        return variables * self.inputs + einsums
