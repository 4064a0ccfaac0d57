"""What a growing network would cost to compile, kept up to date arc by arc."""

from collections.abc import Iterable, Sequence
from math import prod

from pcsim.circuit.elimination import plan_elimination

_NEARLY_FULL = 0.95


class Triangulation:
    """The tables of variable elimination in one fixed order. Variables are known by their turn."""

    def __init__(
        self, cardinalities: list[int], order: list[int], max_width: int, max_size: int
    ) -> None:
        self.order, self.max_width, self._max_size = order, max_width, max_size
        self._cardinalities = cardinalities
        self._turn = {variable: turn for turn, variable in enumerate(order)}
        self._states = [cardinalities[variable] for variable in order]
        self._later: list[frozenset[int]] = [frozenset()] * len(order)  # neighbours at its turn
        self._size = sum(cardinalities)

    def can_widen(self) -> bool:
        return self._size + 2 ** (self.max_width + 2) < _NEARLY_FULL * self._max_size

    def rebuilt(self, families: Sequence[Sequence[int]]) -> "Triangulation":
        """With room for just these families, in a new order if that is smaller."""
        options = []
        for order in self.order, plan_elimination(self._cardinalities, families, 0).order:
            other = Triangulation(self._cardinalities, order, self.max_width, self._max_size)
            if other.join(families):
                options.append(other)
        return min(options, key=lambda option: option._size)

    def join(self, families: Iterable[Iterable[int]]) -> bool:
        """Make room for a table over each family, unless that would pass a bound."""
        changed: dict[int, frozenset[int]] = {}
        size = self._size
        for family in families:
            clique = frozenset(map(self._turn.__getitem__, family))
            # What a variable is joined to, the first of its neighbours to go inherits.
            while len(clique) > 1:
                first = min(clique)
                before = changed.get(first, self._later[first])
                clique = before | clique - {first}
                if len(clique) == len(before):
                    break
                if len(clique) > self.max_width:
                    return False
                size += self._states[first] * (self._entries(clique) - self._entries(before))
                changed[first] = clique
        if size > max(self._max_size, self._size):
            return False
        self._size = size
        for turn, later in changed.items():
            self._later[turn] = later
        return True

    def _entries(self, turns: frozenset[int]) -> int:
        return prod(map(self._states.__getitem__, turns))
