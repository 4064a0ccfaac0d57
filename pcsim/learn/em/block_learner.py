"""What the learners of circuits in block form share."""

from abc import abstractmethod
from typing import ClassVar

from pcsim.circuit.model import Model
from pcsim.circuit.tensor_graph import TensorGraph
from pcsim.learn.em.schedule import EmLearner
from pcsim.learn.learner import Task

BLOCK_IMPORTS = ("pcsim.learn.em.block_estimator",)


class BlockLearner(EmLearner):
    """Lays out a structure, and leaves its parameters to EM."""

    imports: ClassVar[tuple[str, ...]] = BLOCK_IMPORTS

    @abstractmethod
    def untrained(self, task: Task) -> TensorGraph: ...

    def learn(self, task: Task) -> Model:
        return train_blocks(self, self.untrained(task), task)


def train_blocks(settings: EmLearner, graph: TensorGraph, task: Task) -> Model:
    from pcsim.learn.em.block_estimator import BlockEstimator

    return settings.run_em(BlockEstimator(graph, task.train, settings.first_pseudocount), task)
