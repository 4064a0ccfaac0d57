"""Building a circuit one node at a time."""

from array import array
from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import Any

import numpy as np

from pcsim.circuit.nodes import PRODUCT, SUM, Nodes


class NodeBuilder:
    """Each method adds a node and returns its number. The last one added is the root."""

    def __init__(self) -> None:
        self._arrays: list[array[Any]] = [array(code) for code in "Biqidqd"]
        (
            self._kind,
            self._variable,
            self._edge_start,
            self._child,
            self._weight,
            self._parameter_start,
            self._parameter,
        ) = self._arrays
        self._edge_start.append(0)
        self._parameter_start.append(0)

    def leaf(self, kind: int, variable: int, parameters: Iterable[float]) -> int:
        self._parameter.extend(parameters)
        return self._close(kind, variable)

    def sum(self, children: Sequence[int], weights: Iterable[float]) -> int:
        self._child.extend(children)
        self._weight.extend(weights)
        return self._close(SUM, -1)

    def product(self, children: Sequence[int]) -> int:
        self._child.extend(children)
        self._weight.extend(repeat(1.0, len(children)))
        return self._close(PRODUCT, -1)

    def nodes(self) -> Nodes:
        return Nodes(*map(np.array, self._arrays))

    def _close(self, kind: int, variable: int) -> int:
        self._kind.append(kind)
        self._variable.append(variable)
        self._edge_start.append(len(self._child))
        self._parameter_start.append(len(self._parameter))
        return len(self._kind) - 1
