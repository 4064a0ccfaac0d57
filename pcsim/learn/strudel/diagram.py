"""A structured, deterministic circuit that only ever gains edges.

Each sum lies at a node of the vtree. An edge of it leads to the product of two sums at that node's
children or, at a leaf of the vtree, to one state of the variable. An edge that has been split keeps
its place with the weight 0, so the weights of any moment give the circuit of that moment.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from pcsim.circuit.builder import NodeBuilder
from pcsim.circuit.factors import Factor
from pcsim.circuit.nodes import INDICATOR, Nodes
from pcsim.learn.strudel.vtree import VtreeNode

Target = tuple[int, ...]  # two sums, or one state


class Region(NamedTuple):
    """What lies between an edge and a variable to split it on."""

    variable: int
    sums: list[int]  # children first


class Split(NamedTuple):
    """What a split changed."""

    places: list[int]  # the vtree nodes at which it made copies
    sums: list[int]  # those that it copied or changed, and the copies
    copies: list[dict[int, int]]  # for each state of its variable, an old edge's copy


class Diagram:
    def __init__(self, vtree: list[VtreeNode], factors: Sequence[Factor]) -> None:
        """The circuit of a Chow-Liu tree, whose tables come by variable."""
        self.vtree = vtree
        self._states = np.array([factor.table.shape[-1] for factor in factors])
        self.place: list[int] = []  # by sum, its vtree node
        self.edges: list[list[int]] = []  # by sum
        self.owner: list[int] = []  # by edge, its sum
        self.target: list[Target] = []  # by edge
        self.prior: list[float] = []  # by edge: its weight in the Chow-Liu distribution
        self.first_sums: list[list[int]] = []  # by vtree node and state of its context
        for place in range(len(vtree)):
            self.first_sums.append(list(self._add_first_sums(place, factors)))

    def place_of(self, edge: int) -> int:
        return self.place[self.owner[edge]]

    def region(self, edge: int, scores: np.ndarray, depth: int, most_edges: float) -> Region | None:
        """What to copy for the variable of the best positive score that needs few enough edges."""
        scores = scores.copy()
        while scores.max() > 0:
            variable, sums, size = int(scores.argmax()), [], 0
            for turn, found in self._walk(edge, variable, depth):
                sums += found
                size += self._states[variable] * sum(len(self.edges[node]) for node in found)
                if size > most_edges:
                    beyond = self.vtree[turn].scope
                    scores[beyond[self._states[beyond] >= self._states[variable]]] = 0
                    break
            else:
                return Region(variable, sums[::-1])
        return None

    def split(self, edge: int, region: Region) -> Split:
        """Replace an edge by one for each state of a variable, each over a copy of the region."""
        variable, originals = region
        first_new = len(self.place)
        states = range(self._states[variable])
        copies = [self._copy_given(edge, originals, variable, state) for state in states]
        self.prior[edge] = 0.0
        sums = [self.owner[edge], *originals, *range(first_new, len(self.place))]
        return Split(list({self.place[node] for node in sums}), sums, copies)

    def nodes(self, weights: Sequence[float]) -> Nodes:
        """The circuit under the weights of some moment. Later edges have none."""
        live = {}
        waiting = self.first_sums[-1].copy()
        while waiting:
            node = waiting.pop()
            if node not in live:
                live[node] = [e for e in self.edges[node] if e < len(weights) and weights[e] > 0]
                if self.vtree[self.place[node]].children:
                    waiting += (child for edge in live[node] for child in self.target[edge])
        exporter = _Exporter()
        for node in sorted(live, key=self.place.__getitem__):
            terms = [(self.target[edge], weights[edge]) for edge in live[node]]
            exporter.add(node, self.vtree[self.place[node]], terms)
        return exporter.builder.nodes()

    def _add_first_sums(self, place: int, factors: Sequence[Factor]) -> Iterator[int]:
        at = self.vtree[place]

        def target(state: int) -> Target:
            return tuple(self.first_sums[child][state] for child in at.children) or (state,)

        if at.chooses:
            for row in np.atleast_2d(factors[at.variable].table).tolist():
                yield self._add_sum(place, [(target(state), p) for state, p in enumerate(row)])
        else:
            assert at.context is not None
            for state in range(self._states[at.context]):
                yield self._add_sum(place, [(target(state), 1.0)])

    def _add_sum(self, place: int, edges: list[tuple[Target, float]]) -> int:
        self.place.append(place)
        self.edges.append([])
        for target, prior in edges:
            self._add_edge(len(self.place) - 1, target, prior)
        return len(self.place) - 1

    def _add_edge(self, owner: int, target: Target, prior: float) -> int:
        self.edges[owner].append(len(self.owner))
        self.owner.append(owner)
        self.target.append(target)
        self.prior.append(prior)
        return len(self.owner) - 1

    def _walk(self, edge: int, variable: int, depth: int) -> Iterator[tuple[int, list[int]]]:
        """The sums on the way to a variable and up to `depth` levels aside, a vtree node at a time.

        Each group comes with the vtree node that the way has reached.
        """
        waiting = [(self.place_of(edge), [edge], 0, self.place_of(edge))]
        while waiting:
            place, edges, distance, turn = waiting.pop()
            for side, child in enumerate(self.vtree[place].children):
                on_the_way = distance == 0 and variable in self.vtree[child].scope
                if on_the_way or distance < depth:
                    sums = list(dict.fromkeys(self.target[above][side] for above in edges))
                    live = [e for node in sums for e in self.edges[node] if self.prior[e] > 0]
                    step = (0, child) if on_the_way else (distance + 1, turn)
                    waiting.append((child, live, *step))
                    yield step[1], sums

    def _copy_given(
        self, edge: int, originals: list[int], variable: int, state: int
    ) -> dict[int, int]:
        """Add the edge's copy that allows only this state. Gives the copy of each edge."""
        edge_copy: dict[int, int] = {}
        sum_copy: dict[int, tuple[int, float]] = {}  # with its prior probability of the state

        def given(old: int, at: VtreeNode) -> tuple[Target, float]:
            target, prior = self.target[old], self.prior[old]
            if not at.children:
                return target, prior * (at.variable != variable or target[0] == state)
            left, left_share = sum_copy.get(target[0], (target[0], 1.0))
            right, right_share = sum_copy.get(target[1], (target[1], 1.0))
            return (left, right), prior * left_share * right_share

        for node in originals:
            at = self.vtree[self.place[node]]
            options = {old: given(old, at) for old in self.edges[node]}
            kept = {old: option for old, option in options.items() if option[1] > 0}
            share = sum(prior for _, prior in kept.values())
            terms = [(target, prior / share) for target, prior in kept.values()]
            sum_copy[node] = self._add_sum(self.place[node], terms), share
            edge_copy.update(zip(kept, self.edges[-1], strict=True))
        target, prior = given(edge, self.vtree[self.place_of(edge)])
        if prior > 0:
            edge_copy[edge] = self._add_edge(self.owner[edge], target, prior)
        return edge_copy


class _Exporter:
    """Shares equal indicators and products, and leaves out sums of one term."""

    def __init__(self) -> None:
        self.builder = NodeBuilder()
        self._number: dict[int, int] = {}
        self._indicators: dict[tuple[int, int], int] = {}
        self._products: dict[tuple[int, ...], int] = {}

    def add(self, node: int, at: VtreeNode, terms: list[tuple[Target, float]]) -> None:
        targets, weights = zip(*terms, strict=True)
        children = [
            self._product(target) if at.children else self._indicator(at.variable, target[0])
            for target in targets
        ]
        self._number[node] = self.builder.sum(children, weights) if children[1:] else children[0]

    def _indicator(self, variable: int, state: int) -> int:
        if (variable, state) not in self._indicators:
            self._indicators[variable, state] = self.builder.leaf(INDICATOR, variable, [state])
        return self._indicators[variable, state]

    def _product(self, target: Target) -> int:
        factors = tuple(self._number[node] for node in target)
        if factors not in self._products:
            self._products[factors] = self.builder.product(factors)
        return self._products[factors]
