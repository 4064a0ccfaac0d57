"""Whole graphs in a format, against NumPy's own types."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pcsim.lower.evaluate import evaluate
from pcsim.lower.opgraph import ADD, AT_LEAST, MAX, MULTIPLY
from pcsim.numerics.formats import parse_format
from pcsim.numerics.rounding import OVERFLOW, UNDERFLOW
from tests.random_graphs import graph_of, random_graph, values_of

NUMPY = {
    ADD: np.add,
    MULTIPLY: np.multiply,
    MAX: np.maximum,
    AT_LEAST: lambda left, right: (left >= right).astype(left.dtype),
}


@pytest.mark.parametrize("number", [np.float16, np.float32, np.float64])
@given(seed=st.integers(0, 10**6), rows=st.sampled_from([0, 1, 5, 1000]))
def test_graphs_equal_numpy_bit_for_bit(number, seed, rows):
    graph = random_graph(seed, 200, tuple(NUMPY), outputs=20)
    inputs = np.random.default_rng(seed).normal(size=(rows, graph.inputs)) ** 3
    with np.errstate(all="ignore"):
        values = values_of(graph, inputs.T.astype(number), NUMPY, number)
    expected = np.array([np.broadcast_to(values[output], rows) for output in graph.outputs]).T
    got, _ = evaluate(graph, parse_format(number.__name__), inputs)
    np.testing.assert_array_equal(got.to_float(), expected)


def test_flags_belong_to_their_rows():
    inputs = np.ones((70_000, 1))
    inputs[[3, 40_000], 0] = 1e-30, 1e30
    _, flags = evaluate(graph_of(1, [], [(MULTIPLY, 0, 0)]), parse_format("float32"), inputs)
    assert {row: flags[row] for row in np.flatnonzero(flags)} == {3: UNDERFLOW, 40_000: OVERFLOW}
