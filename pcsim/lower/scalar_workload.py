"""A circuit as a workload of one scalar stage."""

from dataclasses import dataclass

import numpy as np

from pcsim.circuit.answers import Answer
from pcsim.circuit.model import Model
from pcsim.circuit.query import Query
from pcsim.lower.evidence import IS_OBSERVED, RAW_VALUE, Encoding
from pcsim.lower.scalar import Readout, lower
from pcsim.lower.workload import Stage, Workload
from pcsim.numerics.values import Values


@dataclass(frozen=True, eq=False)
class ScalarInterface:
    """`Lowered` without its graph, which is large and which compiled programs no longer need."""

    encoding: Encoding
    readout: Readout

    def input_values(self, rows: np.ndarray) -> np.ndarray:
        return self.encoding.input_values(rows)

    def answer(self, rows: np.ndarray, values: Values) -> Answer:
        return self.readout.answer(rows, values)


def circuit_workload(model: Model, query: Query, rescale_bits: int = 0) -> Workload:
    lowered = lower(model, query, rescale_bits)
    graph, raw = lowered.graph, lowered.state == RAW_VALUE
    signed_outputs = np.append(False, lowered.readout.state == RAW_VALUE)
    stage = Stage("circuit", graph, np.arange(graph.inputs), signed_outputs)
    outputs = graph.inputs + np.arange(len(graph.outputs))
    interface = ScalarInterface(lowered.encoding, lowered.readout)
    return Workload(interface, raw, (stage,), outputs, lowered.state >= IS_OBSERVED)
