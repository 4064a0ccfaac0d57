"""Hill climbing over arcs: add, remove or reverse the one that gains most."""

import heapq
from collections.abc import Iterator
from copy import copy
from math import inf
from typing import NamedTuple

import numpy as np

from pcsim.learn.networks.scores import Score
from pcsim.learn.networks.triangulation import Triangulation

_LEAST_GAIN = 1e-6  # above rounding, so that equivalent networks do not replace each other forever
_NO_EXTRAS = np.empty(0, np.int64)

Move = dict[int, frozenset[int]]  # the new parents of one or two variables


class _Family(NamedTuple):
    score: float
    gains: dict[int, float]  # of adding or removing each possible parent


class Climber:
    """A network, and the moves open to it under bounds on the cost of compiling it."""

    def __init__(self, score: Score, candidates: list[np.ndarray], max_parents: int) -> None:
        self._score, self._candidates, self._max_parents = score, candidates, max_parents
        self._known: dict[tuple[int, frozenset[int]], _Family] = {}
        self.parents: list[frozenset[int]] = [frozenset()] * len(candidates)
        self.triangulation: Triangulation | None = None  # holds the bounds, if there are any

    def total(self) -> float:
        return sum(self._family(child).score for child in range(len(self.parents)))

    def add_if_better(self, parent: int, child: int) -> None:
        if self._family(child).gains.get(parent, 0) > _LEAST_GAIN:
            self._apply({child: self.parents[child] | {parent}})

    def climb(self) -> bool:
        """Go to a local optimum. True if a bound stood in the way of some gain."""
        heap = [entry for child in range(len(self.parents)) for entry in self._entries(child)]
        heapq.heapify(heap)
        hindered = False
        while heap:
            loss, child, other, reverse = heapq.heappop(heap)
            if self._gain(child, other, reverse) != -loss:
                continue  # the entry is older than one of the two families
            move = self._move(child, other, reverse)
            if not self._is_acyclic(move):
                continue
            if not self._apply(move):
                hindered = True
                continue
            for changed in move:
                for entry in self._entries(changed):
                    heapq.heappush(heap, entry)
        return hindered

    def climb_widening(self, treewidth: float) -> None:
        """Allow one more unit of width at a time, so that cheap arcs get the room first."""
        while self.climb():
            self.retriangulate()
            assert self.triangulation
            if self.triangulation.max_width >= treewidth or not self.triangulation.can_widen():
                self.climb()
                return
            self.triangulation.max_width += 1

    def retriangulate(self) -> None:
        """Take back the room of removed arcs."""
        if self.triangulation:
            families = [(child, *parents) for child, parents in enumerate(self.parents)]
            self.triangulation = self.triangulation.rebuilt(families)

    def shaken(self, share: float, generator: np.random.Generator) -> "Climber":
        """A copy in which that share of the arcs is reversed or, failing that, removed."""
        other = copy(self)
        other.parents = self.parents.copy()
        other.retriangulate()  # also gives it a triangulation of its own
        for child, parents in enumerate(self.parents):
            for parent in sorted(parents):
                if generator.random() < share:
                    reversal = other._move(child, parent, reverse=True)
                    allowed = child in other._family(parent).gains and other._is_acyclic(reversal)
                    if not (allowed and other._apply(reversal)):
                        other._apply(other._move(child, parent, reverse=False))
        other.retriangulate()
        return other

    def _family(self, child: int) -> _Family:
        parents = self.parents[child]
        if (child, parents) not in self._known:
            room = len(parents) < self._max_parents
            extras = [x for x in self._candidates[child].tolist() if room and x not in parents]
            own, extended = self._score(child, parents, np.array(extras, np.int64))
            gains = {
                x: new - own for x, new in zip(extras, extended.tolist(), strict=True) if new > -inf
            }
            for parent in parents:
                gains[parent] = self._score(child, parents - {parent}, _NO_EXTRAS)[0] - own
            self._known[child, parents] = _Family(own, gains)
        return self._known[child, parents]

    def _gain(self, child: int, other: int, reverse: bool) -> float:
        if reverse and other not in self.parents[child]:
            return -inf
        gain = self._family(child).gains.get(other, -inf)
        return gain + self._family(other).gains.get(child, -inf) if reverse else gain

    def _entries(self, child: int) -> Iterator[tuple[float, int, int, bool]]:
        """The gainful moves that change this variable's parents, as entries of a heap."""
        for other, gain in self._family(child).gains.items():
            if gain > _LEAST_GAIN:
                yield -gain, child, other, False
            for head, tail in (child, other), (other, child):
                if (reversal := self._gain(head, tail, reverse=True)) > _LEAST_GAIN:
                    yield -reversal, head, tail, True

    def _move(self, child: int, other: int, reverse: bool) -> Move:
        move = {child: self.parents[child] ^ {other}}
        return move | {other: self.parents[other] | {child}} if reverse else move

    def _is_acyclic(self, move: Move) -> bool:
        for child, parents in move.items():
            waiting = list(parents - self.parents[child])
            seen = set(waiting)
            while waiting:
                variable = waiting.pop()
                above = move.get(variable, self.parents[variable])
                if child in above:
                    return False
                waiting += above - seen
                seen |= above
        return True

    def _apply(self, move: Move) -> bool:
        families = [(child, *parents) for child, parents in move.items()]
        if self.triangulation and not self.triangulation.join(families):
            return False
        for child, parents in move.items():
            self.parents[child] = parents
        return True
