"""The Chow-Liu tree: the likeliest Bayesian network in which no variable has two parents."""

from typing import ClassVar

from pydantic import PositiveFloat

from pcsim.circuit.circuit import Circuit
from pcsim.circuit.factors import Factor, FactorNetwork, compile_network
from pcsim.circuit.variables import VariableKind
from pcsim.learn.bit_columns import CodedTable
from pcsim.learn.dependence import Tree, pairwise_gain, spanning_tree
from pcsim.learn.learner import Learner, Task
from pcsim.learn.networks.tables import conditional_table


class ChowLiu(Learner):
    column_kinds: ClassVar[tuple[VariableKind, ...]] = ("discrete",)
    takes_missing: ClassVar[bool] = True

    smoothing: PositiveFloat

    def learn(self, task: Task) -> Circuit:
        tree, factors = chow_liu_tree(CodedTable(task.variables, task.train), self.smoothing)
        return compile_network(FactorNetwork(task.variables, factors), tree.order[::-1].tolist())


def chow_liu_tree(table: CodedTable, smoothing: float) -> tuple[Tree, list[Factor]]:
    """The tree, and each variable's table given its parent."""
    tree = spanning_tree(pairwise_gain(table.whole))
    factors = [
        conditional_table(table, child, [parent] if parent >= 0 else [], smoothing)
        for child, parent in enumerate(tree.parent.tolist())
    ]
    return tree, factors
