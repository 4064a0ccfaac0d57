"""Collecting instructions, before the buffer is allocated."""

import numpy as np

from pcsim.lower.opgraph import MAX
from pcsim.units.vector.program import LANES, Code, Datapath

_FIELDS = Code._fields[:-2]


class Listing:
    """Instructions over an endless buffer: the inputs, then each result in the order it is made.

    Operands are such slots, or ~c for constant c. A slot keeps its banks when it gets a frame.
    """

    def __init__(self, datapath: Datapath, inputs: int) -> None:
        self.datapath, self.inputs = datapath, inputs
        self.first_result = self.slots = inputs + -inputs % datapath.page_slots
        self._fields: list[np.ndarray] = []
        self._addresses: list[np.ndarray] = []
        self._constants, self._constant_count = [np.empty(0)], 0
        self._weights, self._weight_count = [np.empty(0)], 0

    def add(self, addresses: np.ndarray, **fields: np.ndarray | int) -> None:
        """Instructions with these fields of `Code`, which broadcast. The others are zero."""
        columns = np.broadcast_arrays(*(fields.get(name, 0) for name in _FIELDS))
        self._fields.append(np.array(columns, np.int32).reshape(len(_FIELDS), -1))
        self._addresses.append(addresses.astype(np.int32).ravel())

    def new_slots(self, count: int) -> np.ndarray:
        self.slots += count
        return np.arange(self.slots - count, self.slots)

    def new_weights(self, weights: np.ndarray) -> int:
        """Keep the weights of tiles; gives the place of the first."""
        self._weights.append(weights.ravel())
        self._weight_count += weights.size
        return self._weight_count - weights.size

    def constants(self, values: np.ndarray) -> np.ndarray:
        """The operands of these constants."""
        self._constants.append(values.ravel())
        self._constant_count += values.size
        return ~(self._constant_count - values.size + np.arange(values.size).reshape(values.shape))

    def lane_groups(
        self, operation: np.ndarray | int, sizes: np.ndarray, pairs: np.ndarray
    ) -> np.ndarray:
        """One instruction for each run of `sizes` operand pairs; gives their results."""
        results = self.new_slots(len(pairs))
        is_result = np.repeat(np.tile([False, True], len(sizes)), np.outer(sizes, [2, 1]).ravel())
        addresses = np.empty(len(is_result), np.int32)
        addresses[is_result], addresses[~is_result] = results, pairs.ravel()
        pairwise = {"engine": LANES, "inputs": 1, "factors": 2, "outputs": 1}
        self.add(addresses, operation=operation, positions=sizes, **pairwise)
        return results

    def elementwise(self, operation: int, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        """One operation on each pair, in order and as many at a time as the lanes take."""
        pairs = np.stack(np.broadcast_arrays(left, right), axis=-1)
        count = pairs.size // 2
        sizes = np.diff(np.arange(0, count, self.datapath.widths[operation]), append=count)
        return self.lane_groups(operation, sizes, pairs.reshape(-1, 2)).reshape(pairs.shape[:-1])

    def at_or_after(self, first_slot: int, operands: np.ndarray) -> np.ndarray:
        """The operands, with copies in place of constants and of slots before `first_slot`."""
        is_early = operands < first_slot
        if is_early.any():
            distinct, which = np.unique(operands[is_early], return_inverse=True)
            operands = operands.copy()
            operands[is_early] = self.elementwise(MAX, distinct, distinct)[which]
        return operands

    def code(self) -> Code:
        fields = dict(zip(_FIELDS, np.concatenate(self._fields, axis=1), strict=True))
        sizes = fields["positions"] * (fields["inputs"] * fields["factors"] + fields["outputs"])
        start = np.append(0, np.cumsum(sizes))
        return Code(**fields, start=start, address=np.concatenate(self._addresses))

    def with_weights(self, code: Code) -> tuple[Code, np.ndarray]:
        """The code, in its final order, with weights for its constants; and all the weights.

        The lanes read theirs as a stream, so each use has its own word unless it repeats one.
        """
        address, is_constant = code.address.copy(), code.address < 0
        constants = address[is_constant]
        is_new = np.diff(constants, prepend=0) != 0
        address[is_constant] = ~(self._weight_count + np.cumsum(is_new) - 1)
        streamed = np.concatenate(self._constants)[~constants[is_new]]
        return code._replace(address=address), np.concatenate([*self._weights, streamed])
