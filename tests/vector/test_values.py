"""What compiled programs compute, against references that share no code with the unit."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pcsim.circuit import nodes
from pcsim.circuit.answers import answer
from pcsim.circuit.conditional.network_builder import NetworkBuilder
from pcsim.circuit.layers import LeafLayer, ProductLayer, SumLayer
from pcsim.circuit.query import Query
from pcsim.circuit.tensor_graph import TensorGraph
from pcsim.lower.blocks.block_circuit import block_workload
from pcsim.lower.evaluate import evaluate
from pcsim.lower.opgraph import OPERATIONS
from pcsim.numerics.formats import parse_format
from tests.random_circuits import (
    DISCRETE,
    MIXED,
    binary,
    brute_force,
    random_rows,
    random_tensor_graph,
)
from tests.random_graphs import graph_of, random_graph
from tests.vector.running import TINY, log_likelihoods, matrix_product, outputs, run

CRAMPED = {"banks": 1, "operand_buffer": 64}  # more lanes than the buffer has frames
seeds, batches = st.integers(0, 10**6), st.sampled_from([1, 2, 3, 8, 37])
units = st.sampled_from([{}, TINY, TINY | {"banks": 3, "rows": 3, "lanes": 7}, CRAMPED])
dataflows = st.sampled_from(["best", "weight", "output", "input"])


@given(seeds, st.integers(1, 400), batches, units, st.sampled_from(["bfloat16", "posit(16,1)"]))
def test_a_scalar_graph_gives_the_same_bits(seed, size, batch, unit, number_format):
    graph = random_graph(seed, size, range(len(OPERATIONS)), outputs=6)
    inputs = np.random.default_rng(seed).random((5, graph.inputs))
    got = outputs(run(graph, batch, number_format, **unit), inputs, number_format)
    expected = evaluate(graph, parse_format(number_format), inputs).values
    np.testing.assert_array_equal(got.to_float(), expected.to_float())


@pytest.mark.parametrize("output", [0, 1])
def test_an_output_may_be_an_input_or_a_constant(output):
    got = outputs(run(graph_of(1, [0.25], [], [output])), [[0.5]])
    assert got.to_float().tolist() == [[[0.5, 0.25][output]]]


@given(seeds, st.tuples(*[st.integers(1, 20)] * 3), batches, units, dataflows)
def test_a_product_rounds_as_float32_does_in_any_tiling(seed, shape, batch, unit, dataflow):
    network, (positions, _, inputs) = matrix_product(*shape, seed), shape
    rows = np.random.default_rng(seed).normal(size=(3, positions, 1, inputs)).astype(np.float32)
    expected = np.cumsum(rows * network.steps[0].weight, axis=-1, dtype=np.float32)[..., -1]
    execution = run(network, batch, "float32", dataflow=dataflow, **unit)
    got = outputs(execution, rows.reshape(3, -1), "float32").to_float()
    np.testing.assert_array_equal(got, expected.reshape(3, -1))


@given(seeds, batches, units)
def test_a_padded_convolution_and_a_softmax(seed, batch, unit):
    random, builder = np.random.default_rng(seed), NetworkBuilder(30)
    padded = np.pad(builder.inputs, 1, constant_values=builder.constant(0.0))
    windows = np.lib.stride_tricks.sliding_window_view(padded, 3)
    features = builder.dense(windows, random.normal(size=(4, 3)), random.normal(size=4))
    hidden = builder.sigmoid(builder.maximum(features, 0.0)).ravel()
    logits = builder.dense(hidden, random.normal(size=(5, 120)) / 9, random.normal(size=5))
    network, rows = builder.network(builder.softmax(logits)), random.normal(size=(4, 30))
    got = outputs(run(network, batch, "float64", **unit), rows, "float64").to_float()
    np.testing.assert_allclose(got, network.evaluate(rows.T).T, rtol=1e-9)


@given(seeds, st.sampled_from([DISCRETE, MIXED]), batches, units, st.booleans())
def test_blocks_equal_brute_force(seed, variables, batch, unit, log_domain):
    model, rows = random_tensor_graph(seed, variables), random_rows(seed, variables, 8, missing=0.3)
    got = log_likelihoods(model, rows, None, batch, "float64", log_domain=log_domain, **unit)
    np.testing.assert_allclose(got, brute_force(model.to_circuit(), rows), atol=1e-8)


@pytest.mark.parametrize("log_domain", [False, True])
@pytest.mark.parametrize("query", [Query("conditional", given=(0, 3)), Query(missing=(1, 2))])
def test_conditionals_and_marginals_stay_in_blocks(query, log_domain):
    model, rows = random_tensor_graph(1, MIXED), random_rows(1, MIXED, missing=0.2)
    got = log_likelihoods(model, rows, query, 4, "float64", log_domain=log_domain)
    np.testing.assert_allclose(got, answer(model, query, rows).ll, atol=1e-8)


def mixture(kind, parameter):
    """Fully factorised components over binary variables, equally weighted."""
    count, width, _ = parameter.shape
    layers = [
        LeafLayer(kind, np.arange(count), parameter),
        ProductLayer(np.arange(count)[None]),
        SumLayer(np.array([count]), np.full((1, 1, width), 1 / width)),
    ]
    return TensorGraph(binary(count), layers)


@pytest.mark.parametrize("log_domain", [False, True])
def test_an_impossible_row_is_zero(log_domain):
    model = mixture(nodes.INDICATOR, np.array([[[0], [1]], [[0], [1]]]))
    rows = np.array([[0, 1], [1, 1], [np.nan, 0]])
    got = log_likelihoods(model, rows, number_format="float32", log_domain=log_domain)
    np.testing.assert_allclose(got, [-np.inf, np.log(0.5), np.log(0.5)], atol=1e-6)


def test_logarithms_are_chosen_where_the_format_would_underflow():
    model = mixture(nodes.BERNOULLI, np.random.default_rng(0).uniform(0.2, 0.8, (400, 3, 1)))
    rows, work = random_rows(0, model.variables, 5), block_workload(model, Query()).stages[0].work
    linear = log_likelihoods(model, rows, number_format="float32", log_domain=False)
    assert np.all(linear == -np.inf)
    chosen = log_likelihoods(model, rows, number_format="float32")
    np.testing.assert_allclose(chosen, model.log_likelihood(rows), atol=1e-3)
    assert not work.needs_logarithms(parse_format("float(15,16)"))


def test_what_has_no_block_form_is_left_to_the_scalar_one():
    model = random_tensor_graph(0)
    assert block_workload(model, Query("map")) is None
    assert block_workload(model, Query(target=(0,))) is None
    assert block_workload(mixture(nodes.CATEGORICAL, np.ones((2, 2, 2))), Query()) is None
