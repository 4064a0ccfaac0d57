"""Shrinking in block form, against brute force."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import logsumexp

from pcsim.circuit.layers import EinsumLayer, LeafLayer, MixingLayer, ProductLayer, SumLayer
from pcsim.circuit.nodes import BERNOULLI
from pcsim.circuit.tensor_graph import TensorGraph
from pcsim.learn.em.block_learner import train_blocks
from pcsim.learn.energy.narrowing import smaller_blocks
from pcsim.learn.learner import Task
from pcsim.learn.registry import read_recipe
from tests.random_circuits import (
    DISCRETE,
    MIXED,
    all_states,
    binary,
    brute_force,
    random_rows,
    random_tensor_graph,
)

STATES = all_states(DISCRETE)
SEEDS, SIZES = st.integers(0, 10_000), st.integers(1, 4)
SHARES = st.sampled_from([0.0, 0.3, 0.6, 1.0])
EINETS = st.fixed_dictionaries(dict.fromkeys(["depth", "repetitions", "inputs", "sums"], SIZES))
RECIPES = st.one_of(
    EINETS.map(lambda settings: read_recipe("einet", settings)),
    SIZES.map(lambda states: read_recipe("hclt", {"states": states})),
)


def task_of(seed, variables=DISCRETE):
    rows = random_rows(seed, variables, 60)
    return Task(variables, rows, rows[:0], seed)


def with_dead_input(graph, random):
    """No sum or einsum reads one state, chosen anew for each child."""
    layers = list(graph.layers)
    for number, layer in enumerate(layers):
        if isinstance(layer, SumLayer | EinsumLayer):
            weight, terms = layer.weight.copy(), tuple(range(2, layer.weight.ndim))
            for block in weight:
                for axis in range(1, block.ndim):
                    np.moveaxis(block, axis, 0)[random.integers(block.shape[axis])] = 0
            layers[number] = replace(layer, weight=weight / weight.sum(terms, keepdims=True))
    return TensorGraph(graph.variables, layers)


@given(RECIPES, SEEDS, SHARES)
def test_every_step_down_is_smaller_and_sums_to_one(recipe, seed, share):
    graph, random = recipe.untrained(task_of(seed)), np.random.default_rng(seed)
    while alternatives := list(smaller_blocks(graph, share)):
        for smaller in alternatives:
            assert smaller.parameters < graph.parameters
            ll = smaller.log_likelihood(STATES)
            assert np.isfinite(ll).all()
            assert logsumexp(ll) == pytest.approx(0, abs=1e-9)
        graph = alternatives[random.integers(len(alternatives))]
    assert (graph.blocks.width == 1).all()
    assert not any(isinstance(layer, MixingLayer) for layer in graph.layers)


@given(SEEDS, SHARES)
def test_shared_blocks_and_inner_mixtures_sum_to_one(seed, share):
    alternatives = list(smaller_blocks(random_tensor_graph(seed), share))
    assert len(alternatives) >= 3
    for smaller in alternatives:
        assert logsumexp(brute_force(smaller.to_circuit(), STATES)) == pytest.approx(0, abs=1e-9)


@given(RECIPES, SEEDS, SHARES)
def test_em_refits_the_results_on_mixed_columns(recipe, seed, share):
    task = task_of(seed, MIXED)
    full_em = {"epochs": 2, "batch": None, "patience": None, "pseudocount": 1e-3}
    for smaller in smaller_blocks(recipe.untrained(task), share):
        refitted = train_blocks(recipe.model_copy(update=full_em), smaller, task)
        before, after = (each.log_likelihood(task.train).mean() for each in (smaller, refitted))
        assert after > before
        assert smaller.log_likelihood(np.full((1, len(MIXED)), np.nan)) == pytest.approx(0)


@given(SEEDS, st.sampled_from([DISCRETE, MIXED]), st.booleans())
def test_dead_states_are_the_ones_dropped(seed, variables, is_einet):
    einet, hclt = ("einet", {"inputs": 4, "sums": 3}), ("hclt", {"states": 4})
    task = task_of(seed, variables)
    graph = read_recipe(*(einet if is_einet else hclt)).untrained(task)
    graph = with_dead_input(graph, np.random.default_rng(seed))
    narrowed = list(smaller_blocks(graph, 0))[is_einet:]
    lost = sum(graph.blocks.width - smaller.blocks.width for smaller in narrowed)
    assert np.array_equal(lost, graph.blocks.width > 1)
    for smaller in narrowed:
        assert smaller.log_likelihood(task.train) == pytest.approx(graph.log_likelihood(task.train))


@pytest.mark.parametrize("weights", [(0.3, 0, 0.7), (0, 1), (1, 0), (0, 0.5, 0, 0.5)])
def test_dead_repetitions_go_with_all_their_blocks(weights):
    def einet(repetitions):
        return read_recipe("einet", {"repetitions": repetitions}).untrained(task_of(0))

    *layers, mixing = einet(len(weights)).layers
    graph = TensorGraph(DISCRETE, [*layers, replace(mixing, weight=np.array([[weights]]))])
    smaller = next(smaller_blocks(graph, weights.count(0) / len(weights)))
    assert smaller.parameters == einet(np.count_nonzero(weights)).parameters
    assert smaller.log_likelihood(STATES) == pytest.approx(graph.log_likelihood(STATES))


def test_a_sum_that_loses_all_its_inputs_stays_a_distribution():
    leaves = LeafLayer(BERNOULLI, np.arange(2), np.tile([[0.1], [0.5], [0.9]], (2, 1, 1)))
    layers = [
        leaves,
        ProductLayer(np.array([[0, 1]])),
        SumLayer(np.array([2]), np.array([[[0.5, 0.5, 0], [0, 0, 1]]])),
        SumLayer(np.array([3]), np.array([[[0.9, 0.1]]])),
    ]
    smaller = next(smaller_blocks(TensorGraph(binary(2), layers), 0))
    assert smaller.layers[0].parameter[0, :, 0].tolist() == [0.1, 0.5]
    assert logsumexp(smaller.log_likelihood(all_states(binary(2)))) == pytest.approx(0)
