"""The passes keep what a graph computes, and save what they promise."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pcsim.lower.depths import operation_depths
from pcsim.lower.opgraph import ADD, AT_LEAST, MAX, MULTIPLY
from pcsim.lower.passes import optimize, prune
from tests.random_graphs import FUNCTIONS, graph_of, random_graph, values_of

IN_LOGARITHMS = {ADD: np.logaddexp, MULTIPLY: FUNCTIONS[ADD], MAX: max}


def outputs_of(graph, inputs, *arithmetic):
    values = values_of(graph, inputs, *arithmetic)
    return [values[output] for output in graph.outputs]


def bernoulli_product(variables, probability):
    """The product of (p x + (1 - p) not x) over the variables, as a chain."""
    p, first, steps = 2 * variables, 2 * variables + 2, []
    for variable in range(variables):
        at = first + len(steps)
        steps += [
            (MULTIPLY, p, 2 * variable),
            (MULTIPLY, p + 1, 2 * variable + 1),
            (ADD, at, at + 1),
        ]
        steps += [(MULTIPLY, at - 1, at + 2)] if variable else []
    return graph_of(2 * variables, [probability, 1 - probability], steps)


@settings(max_examples=200)
@given(st.integers(0, 10_000), st.sampled_from([1, 8, 120]), st.sampled_from([0, 2, 32]))
def test_outputs_stay_the_same(seed, size, headroom_bits):
    graph = random_graph(seed, size, (ADD, ADD, MULTIPLY, MULTIPLY, MAX), outputs=3)
    inputs = np.random.default_rng(seed).choice([-math.inf, 0.0, -0.7, 0.4], graph.inputs)
    expected = outputs_of(graph, inputs, IN_LOGARITHMS, math.log)
    for passed in (prune(graph), optimize(graph, headroom_bits)):
        found = outputs_of(passed, inputs, IN_LOGARITHMS, math.log)
        assert found == pytest.approx(expected, rel=1e-9, abs=1e-9)


def test_equal_expressions_merge_and_constants_fold():
    x, y, half, two, zero = range(5)
    steps = [(ADD, x, y), (ADD, y, x), (MULTIPLY, half, two), (MULTIPLY, 5, 7), (MULTIPLY, x, zero)]
    graph = optimize(graph_of(2, [0.5, 2, 0], [*steps, (ADD, 6, 9), (MULTIPLY, 8, 10)]))
    assert (graph.operations, len(graph.constants)) == (2, 0)
    assert outputs_of(graph, [1, 2]) == [9]


def test_constants_whose_product_would_underflow_stay_apart():
    graph = optimize(graph_of(0, [1e-200], [(MULTIPLY, 0, 0)]))
    assert graph.constants.tolist() == [1e-200]


def test_a_common_factor_is_multiplied_once():
    products = [(MULTIPLY, 0, term) for term in range(1, 5)]
    graph = optimize(graph_of(5, [], [*products, (ADD, 5, 6), (ADD, 9, 7), (ADD, 10, 8)]))
    assert np.bincount(graph.operation).tolist() == [3, 1]


def test_a_chain_becomes_a_balanced_tree():
    graph = graph_of(64, [], [(ADD, 63 + step if step else 0, step + 1) for step in range(63)])
    assert operation_depths(optimize(graph)).max() == 6


def test_folding_saves_a_multiplication_in_each_sum():
    graph = bernoulli_product(10, 0.3)
    assert optimize(graph, 32).operations == graph.operations - 10 + 1


@pytest.mark.parametrize("headroom_bits", [0, 4, 32])
def test_folding_keeps_values_within_the_headroom(headroom_bits):
    graph = optimize(bernoulli_product(2000, 0.45), headroom_bits)
    values = np.array(values_of(graph, [1.0] * graph.inputs))
    assert values[graph.outputs[0]] == pytest.approx(1)
    assert (
        2.0 ** (-2 * headroom_bits - 2) <= values.min() <= values.max() <= 4.0**headroom_bits + 1e-9
    )


def test_a_maximum_still_equals_its_winning_operand_bit_for_bit():
    steps = [(MULTIPLY, 0, 3), (MULTIPLY, 5, 1), (MULTIPLY, 2, 4), (MAX, 6, 7)]
    graph = graph_of(3, [0.3, 0.7], [*steps, (AT_LEAST, 6, 8), (AT_LEAST, 7, 8)], [9, 10])
    for row in np.random.default_rng(0).random((200, 3)):
        assert outputs_of(optimize(graph, 32), row) == outputs_of(graph, row)
