"""Where each word lives, and when the DMA brings it or takes it away.

A local bank holds the values that only its own core loads, and above them that core's weights. All
else lies in the global banks. Where room is short, a word leaves between its uses and comes back.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pcsim.kernels import hot_kernel
from pcsim.lower.opgraph import OpGraph
from pcsim.units.scalar.program import ScalarShape

# Superlayers for which a word may lie unused, from the most patient try to the least.
_PATIENCE = (1 << 30, 256, 64, 16, 4, 1)


class NoRoomError(Exception):
    def __init__(self, memory: str, words: int) -> None:
        super().__init__(memory, words)
        self.memory, self.words = memory, words  # "local" or "global", and the need of one bank


class Accesses(NamedTuple):
    """The stores, and then the loads."""

    value: np.ndarray
    core: np.ndarray
    layer: np.ndarray
    is_store: np.ndarray

    def where(self, chosen: np.ndarray) -> "Accesses":
        return Accesses(*(column[chosen] for column in self))


@dataclass(frozen=True, eq=False)
class Stays:
    """The unbroken times that values spend in one group of banks."""

    of_access: np.ndarray
    value: np.ndarray
    first_layer: np.ndarray
    arrives: np.ndarray  # by DMA, and not by a store
    bank: np.ndarray  # counted within the group
    word: np.ndarray

    @property
    def words(self) -> int:
        return int(self.word.max(initial=-1)) + 1


class MemoryPlan(NamedTuple):
    address: np.ndarray  # by access
    arrivals: np.ndarray  # the rows of `Transfers`
    departures: np.ndarray


def plan_memory(
    graph: OpGraph, accesses: Accesses, shape: ScalarShape, local_values: bool
) -> MemoryPlan:
    is_weight = (accesses.value >= graph.inputs) & (accesses.value < graph.leaves)
    is_private = _private(graph, accesses) & local_values
    private = _stays(accesses.where(is_private), shape.cores, _PATIENCE[0])
    weights = _weight_stays(accesses.where(is_weight), shape, private.words)
    if private.words > shape.local_words // 2 or private.words + weights.words > shape.local_words:
        if local_values:
            return plan_memory(graph, accesses, shape, local_values=False)
        raise NoRoomError("local", weights.words)
    is_shared = ~is_weight & ~is_private
    shared = _shared_stays(accesses.where(is_shared), shape)

    address, arrivals = np.empty(len(accesses.value), np.int64), []
    for chosen, stays, word, first_bank in (
        (is_private, private, private.word, 0),
        (is_weight, weights, private.words + weights.word, 0),
        (is_shared, shared, shared.word, shape.cores),
    ):
        place = word * shape.banks + first_bank + stays.bank
        address[chosen] = place[stays.of_access]
        arrivals.append(np.array([stays.first_layer, place, stays.value])[:, stays.arrives])
    leaving = np.zeros(graph.values, bool)
    leaving[graph.outputs] = leaving[shared.value[shared.arrives]] = True
    departs = accesses.is_store & leaving[accesses.value]
    departures = np.array([accesses.layer, address, accesses.value])[:, departs]
    return MemoryPlan(address, np.hstack(arrivals), departures)


def _private(graph: OpGraph, accesses: Accesses) -> np.ndarray:
    """By access: whether only the core that makes the value ever needs it."""
    maker = np.full(graph.values, -1)
    maker[accesses.value[accesses.is_store]] = accesses.core[accesses.is_store]
    maker[graph.outputs] = -1
    maker[accesses.value[accesses.core != maker[accesses.value]]] = -1
    return maker[accesses.value] >= 0


def _weight_stays(accesses: Accesses, shape: ScalarShape, taken_words: int) -> Stays:
    """All stay for good if they can. If not, each comes for the superlayers that need it."""
    resident = _stays(accesses, shape.cores, _PATIENCE[0], per_core=True, for_good=True)
    if taken_words + resident.words <= shape.local_words:
        return resident
    return _stays(accesses, shape.cores, _PATIENCE[-1], per_core=True)


def _shared_stays(accesses: Accesses, shape: ScalarShape) -> Stays:
    """Prefers to leave a quarter of each bank free, for the DMA to work ahead in."""
    for patience in _PATIENCE:
        stays = _stays(accesses, shape.cores, patience, spread=True)
        if 4 * stays.words <= 3 * shape.global_words:
            break
    if stays.words > shape.global_words:
        raise NoRoomError("global", stays.words)
    return stays


def _stays(
    accesses: Accesses,
    banks: int,
    patience: int,
    per_core: bool = False,
    for_good: bool = False,
    spread: bool = False,
) -> Stays:
    """A stay lies in the bank of its first access, or with `spread` in the next bank in turn."""
    item = accesses.value * np.int64(banks) + accesses.core * per_core
    order = np.argsort(item << 26 | accesses.layer, kind="stable")  # a store stays before its loads
    layer = accesses.layer[order]
    begins = (np.diff(item[order], prepend=-1) != 0) | (np.diff(layer, prepend=0) > patience)
    first, last_layer = accesses.where(order[begins]), layer[np.roll(begins, -1)]
    of_access = np.empty(len(order), np.int64)
    of_access[order] = np.cumsum(begins) - 1

    arrives, bank = ~first.is_store, first.core.astype(np.int64)
    if spread:
        in_turn = np.flatnonzero(arrives)[np.argsort(first.layer[arrives], kind="stable")]
        bank[in_turn] = np.arange(len(in_turn)) % banks
    freed = np.full_like(last_layer, layer.max(initial=0)) if for_good else last_layer
    word = _words(bank, first.layer, freed)
    return Stays(of_access, first.value, first.layer, arrives, bank, word)


def _words(bank: np.ndarray, first_layer: np.ndarray, last_layer: np.ndarray) -> np.ndarray:
    """A word for each stay, such that those that overlap in one bank differ."""
    time = np.concatenate([2 * first_layer, 2 * last_layer + 1])
    events = np.argsort(np.tile(bank, 2) << 32 | time, kind="stable")
    word, free = np.empty((2, len(bank)), np.int64)
    _reuse_words(events, bank, word, free)
    return word


@hot_kernel
def _reuse_words(events: np.ndarray, bank: np.ndarray, word: np.ndarray, free: np.ndarray) -> None:
    """Event s is the beginning of stay s, and event stays + s its end."""
    current, opened, free_count = -1, 0, 0
    for event in events:
        if event >= len(word):
            free[free_count] = word[event - len(word)]
            free_count += 1
            continue
        if bank[event] != current:
            current, opened, free_count = bank[event], 0, 0
        if free_count:
            free_count -= 1
            word[event] = free[free_count]
        else:
            word[event] = opened
            opened += 1
