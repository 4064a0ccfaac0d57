"""The binary tree by which every product of a structured circuit splits its variables."""

from dataclasses import dataclass

import numpy as np

from pcsim.learn.dependence import Tree


@dataclass(frozen=True, eq=False)
class VtreeNode:
    """The Chow-Liu tree's circuit has one sum here for each state of the `context` variable."""

    scope: np.ndarray
    children: tuple[int, ...]  # two, or none for a single variable
    context: int | None  # None at the root
    chooses: bool  # whether those sums have an edge for each state of `variable`, or one edge

    @property
    def variable(self) -> int:
        return int(self.scope[0])


def vtree_of(tree: Tree) -> list[VtreeNode]:
    """Each variable stands beside a balanced tree of its children. Parents follow children."""
    nodes: list[VtreeNode] = []

    def add_leaf(variable: int, context: int | None, chooses: bool) -> int:
        nodes.append(VtreeNode(np.array([variable]), (), context, chooses))
        return len(nodes) - 1

    def add_pair(left: int, right: int, context: int | None, chooses: bool) -> int:
        scope = np.concatenate([nodes[left].scope, nodes[right].scope])
        nodes.append(VtreeNode(scope, (left, right), context, chooses))
        return len(nodes) - 1

    def join(siblings: list[int], parent: int) -> int:
        if len(siblings) == 1:
            return siblings[0]
        half = len(siblings) // 2
        halves = join(siblings[:half], parent), join(siblings[half:], parent)
        return add_pair(*halves, parent, chooses=False)

    below: dict[int | None, list[int]] = {}
    for variable in tree.order[::-1].tolist():
        parent = int(tree.parent[variable]) if tree.parent[variable] >= 0 else None
        if variable in below:
            itself = add_leaf(variable, variable, chooses=False)
            top = add_pair(itself, join(below[variable], variable), parent, chooses=True)
        else:
            top = add_leaf(variable, parent, chooses=True)
        below.setdefault(parent, []).append(top)
    return nodes
