"""One conditional distribution: evidence columns, a network, and a circuit over target columns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from pcsim.circuit.conditional.network import Network
from pcsim.circuit.conditional.passes import Instance
from pcsim.circuit.conditional.structure import Structure
from pcsim.circuit.variables import Variable

VALUE = -1  # in place of a state: the feature is the column's own value


@dataclass(frozen=True, eq=False)
class Features:
    """The inputs of a network. Each is a column's value, or 1 where the column is in a state."""

    column: np.ndarray  # int32
    state: np.ndarray  # int32

    @classmethod
    def of(cls, variables: Sequence[Variable], columns: Sequence[int]) -> "Features":
        """One feature a column, but one a state where there are more than two."""
        states = [range(v.cardinality) if v.cardinality > 2 else [VALUE] for v in variables]
        pairs = [(column, state) for column in columns for state in states[column]]
        return cls(*np.array(pairs, np.int32).reshape(-1, 2).T.copy())

    def encode(self, rows: np.ndarray) -> np.ndarray:
        """An array (features, rows)."""
        values = rows.T[self.column]
        indicator = self.state != VALUE
        values[indicator] = values[indicator] == self.state[indicator, None]
        return values


@dataclass(frozen=True, eq=False)
class Part:
    """P(targets | features)."""

    features: Features
    network: Network
    structure: Structure
    targets: np.ndarray  # int32: the column of each of the structure's targets

    @property
    def parameters(self) -> int:
        """The numbers stored: the network's weights and constants."""
        return self.network.weights + len(self.network.constants)

    def instance(self, inputs: np.ndarray) -> Instance:
        """The circuit for encoded features."""
        return Instance(self.structure, self.network.evaluate(inputs))

    def instances(self, rows: np.ndarray) -> Iterator[tuple[slice, Instance, np.ndarray]]:
        """For each chunk of rows: where it lies, its circuit and its targets."""
        for chunk in self.network.chunks(len(rows)):
            instance = self.instance(self.features.encode(rows[chunk]))
            yield chunk, instance, rows[chunk].T[self.targets]

    def log_likelihood(self, rows: np.ndarray) -> np.ndarray:
        result = np.empty(len(rows))
        for chunk, instance, targets in self.instances(rows):
            result[chunk] = instance.log_likelihood(targets)
        return result

    def fill(self, rows: np.ndarray, random: np.random.Generator) -> None:
        """Draw the missing targets, in place."""
        for chunk, instance, targets in self.instances(rows):
            rows[chunk, self.targets] = instance.sample(targets, random).T
