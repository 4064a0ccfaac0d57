"""A program for scalar cores.

It runs in superlayers, with a barrier after each. Within one, no core depends on another. Each core
has registers, a local bank and a global bank. It loads from its local bank and from every global
one, and stores to its own two. Bank b is core b's local bank, and bank cores + b its global one.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

NONE = -1


class ScalarShape(NamedTuple):
    cores: int
    registers: int
    local_words: int
    global_words: int

    @property
    def banks(self) -> int:
        """An address is word x banks + bank."""
        return 2 * self.cores


class Code(NamedTuple):
    """The instructions, core by core, as int32 arrays."""

    operation: np.ndarray
    operand: np.ndarray  # (instructions, 2): the left and right register
    out: np.ndarray  # the result's register
    load: np.ndarray  # (instructions, 2): where each operand is first loaded from, or NONE
    store: np.ndarray  # the address that the result also goes to, or NONE


class Transfers(NamedTuple):
    """Words that the DMA moves, in order of superlayer, as int32 arrays."""

    layer: np.ndarray
    address: np.ndarray
    far: np.ndarray  # its place outside: first the inputs, then the constants, then any others


@dataclass(frozen=True, eq=False)
class ScalarProgram:
    shape: ScalarShape
    code: Code
    lengths: np.ndarray  # (cores, superlayers): how many instructions each has
    arrivals: Transfers  # before their superlayer
    departures: Transfers  # after it
    inputs: int
    constants: np.ndarray
    outputs: np.ndarray  # far places

    @property
    def layers(self) -> int:
        return self.lengths.shape[1]

    @property
    def leaves(self) -> int:
        return self.inputs + len(self.constants)

    @property
    def starts(self) -> np.ndarray:
        """The first instruction of each core and superlayer."""
        return np.cumsum(self.lengths).reshape(self.lengths.shape) - self.lengths

    def count(self, by_instruction: np.ndarray) -> np.ndarray:
        """A sum for each core and superlayer."""
        before = np.append(0, np.cumsum(by_instruction))
        return before[self.starts + self.lengths] - before[self.starts]

    @property
    def loads(self) -> np.ndarray:
        return self.count((self.code.load != NONE).sum(axis=1))

    @property
    def stores(self) -> np.ndarray:
        return self.count(self.code.store != NONE)

    def is_local(self, address: np.ndarray) -> np.ndarray:
        return address % self.shape.banks < self.shape.cores
