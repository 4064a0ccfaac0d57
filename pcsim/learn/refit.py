"""New parameters for a circuit that exists, by EM."""

from typing import ClassVar

import numpy as np

from pcsim.circuit.layers import Layer, LeafLayer, ProductLayer
from pcsim.circuit.model import Model
from pcsim.circuit.nodes import HISTOGRAM, INDICATOR
from pcsim.circuit.tensor_graph import TensorGraph
from pcsim.learn.em.circuit_estimator import CircuitEstimator
from pcsim.learn.em.schedule import EmLearner
from pcsim.learn.learner import Task


class Refit(EmLearner):
    refits: ClassVar[bool] = True

    def learn(self, task: Task) -> Model:
        start, pseudocount = task.start, self.first_pseudocount
        assert start is not None
        if isinstance(start, TensorGraph) and all(map(_trains_in_blocks, start.layers)):
            from pcsim.learn.em.block_estimator import BlockEstimator

            return self.run_em(BlockEstimator(start, task.train, pseudocount), task)
        return self.run_em(CircuitEstimator(start.to_circuit(), task.train, pseudocount), task)


def _trains_in_blocks(layer: Layer) -> bool:
    if isinstance(layer, LeafLayer):
        return layer.kind not in (INDICATOR, HISTOGRAM)
    if isinstance(layer, ProductLayer):
        return True
    return np.allclose(layer.weight.sum(axis=tuple(range(2, layer.weight.ndim))), 1)
