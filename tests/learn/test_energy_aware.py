"""Shrinking circuits: the moves against brute force, and the recipes and commands around them."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import logsumexp

import pcsim
from pcsim.circuit.builder import NodeBuilder
from pcsim.circuit.circuit import Circuit
from pcsim.circuit.nodes import BERNOULLI, SUM, parents
from pcsim.circuit.variables import Variable
from pcsim.learn.energy.losses import measure_losses
from pcsim.learn.energy.moves import grown, shrunk
from pcsim.learn.energy.prices import Prices
from pcsim.learn.energy.rebuild import without_constants
from pcsim.learn.energy.structure import OPERATIONS_BY_WORK, cost_of, work
from tests.random_circuits import all_states, random_circuit

PRICES = OPERATIONS_BY_WORK
QUICK = {"starts": [{"learner": "learnspn"}, {"learner": "chow-liu"}], "growth_rounds": 1}


def measured(seed, deterministic):
    circuit = without_constants(random_circuit(seed, deterministic=deterministic))
    rows = circuit.sample(60, seed)
    return circuit, rows, measure_losses(circuit, rows, np.random.default_rng(seed))


def mixture(components):
    builder = NodeBuilder()
    products = [
        builder.product([builder.leaf(BERNOULLI, v, [p]) for v, p in enumerate(component)])
        for component in components
    ]
    builder.sum(products, [1 / len(products)] * len(products))
    return Circuit((Variable(),) * len(components[0]), builder.nodes())


@pytest.fixture(scope="module")
def planted():
    """Rows of a mixture of three components, and that mixture with each component four times."""
    components = np.random.default_rng(0).choice([0.1, 0.9], (3, 12))
    jitter = np.random.default_rng(1).uniform(-0.02, 0.02, (12, 12))
    return mixture(components).sample(1500), mixture(np.tile(components, (4, 1)) + jitter)


@given(st.integers(0, 10_000), st.booleans(), st.sampled_from([0.1, 0.5, 0.9]))
def test_shrinking_keeps_a_distribution_and_every_possible_row(seed, deterministic, share):
    circuit, _, losses = measured(seed, deterministic)
    smaller = shrunk(circuit, losses, PRICES, share * cost_of(circuit, PRICES))
    before, after = (
        each.log_likelihood(all_states(circuit.variables)) for each in (circuit, smaller)
    )
    assert smaller.scopes.tractable
    assert logsumexp(after) == pytest.approx(0, abs=1e-9)
    assert np.isfinite(after[np.isfinite(before)]).all()
    assert cost_of(smaller, PRICES) <= cost_of(circuit, PRICES)


@given(st.integers(0, 10_000), st.booleans())
def test_growing_keeps_the_distribution(seed, deterministic):
    circuit, _, losses = measured(seed, deterministic)
    larger, states = grown(circuit, losses.flow, PRICES, 0.6), all_states(circuit.variables)
    assert larger.log_likelihood(states) == pytest.approx(circuit.log_likelihood(states))
    assert cost_of(larger, PRICES) <= 1.6 * cost_of(circuit, PRICES) + 1e-9


@pytest.mark.parametrize("seed", range(3))
def test_the_loss_of_pruning_an_edge_is_exact(seed):
    circuit, rows, losses = measured(seed, deterministic=False)
    nodes, parent, checked = circuit.nodes, parents(circuit.nodes), 0
    for edge in np.flatnonzero(nodes.kind[parent] == SUM):
        weight = np.where(
            parent == parent[edge], nodes.weight / (1 - nodes.weight[edge]), nodes.weight
        )
        weight[edge] = 0
        pruned = Circuit(circuit.variables, nodes._replace(weight=weight))
        loss = (circuit.log_likelihood(rows) - pruned.log_likelihood(rows)).sum()
        if np.isfinite(loss):
            assert losses.pruning[edge] == pytest.approx(loss, abs=1e-6)
            checked += 1
    assert checked


def test_prices_follow_what_the_simulator_charges():
    prices, charged = Prices(), np.array([8.0, 1.0, 2.0, 0.0])
    for seed in range(30):
        circuit = random_circuit(seed)
        prices.observe(circuit, work(circuit.nodes).sum(axis=0) @ charged + 50)
    assert prices.by_work[0] / prices.by_work[2] > 2


def test_compress_removes_redundant_components_and_simulate_confirms_it(planted, cli, tmp_path):
    rows, redundant = planted
    pcsim.save(redundant, tmp_path / "big.pcsim")
    np.save(tmp_path / "rows.npy", rows)
    files = tmp_path / "big.pcsim", "--data", tmp_path / "rows.npy", "-o", tmp_path / "small.pcsim"
    result = json.loads(cli("compress", *files, "--json").out)
    assert result["parameters"] <= 3 * 12 + 3
    assert result["test_ll"] > result["before"]["test_ll"] - 0.1
    confirmed = pcsim.simulate(tmp_path / "small.pcsim", "tree", rows)
    assert confirmed.energy_per_inference_j == pytest.approx(result["energy_per_inference_j"])
    assert confirmed.energy_per_inference_j < result["before"]["energy_per_inference_j"] / 1.5
    assert "chosen" in cli("compress", *files).out


def test_goals_are_met_or_refused(planted):
    rows, redundant = planted
    front = pcsim.compress(redundant, rows).front
    middle = front[len(front) // 2]
    assert pcsim.compress(redundant, rows, min_ll=middle["valid_ll"]).chosen == middle
    assert pcsim.compress(redundant, rows, energy=middle["energy_per_inference_j"]).chosen == middle
    with pytest.raises(pcsim.InputError, match="no model meets the budget"):
        pcsim.compress(redundant, rows, latency="1 ns")
    with pytest.raises(pcsim.InputError, match="no model reaches"):
        pcsim.compress(redundant, rows, min_ll=-0.1)
    with pytest.raises(pcsim.InputError, match="choose a wider one"):
        pcsim.compress(redundant, rows, overrides={"number_format": "float(4,2)"})


def test_energy_aware_takes_mixed_columns_with_gaps_and_repeats_itself():
    random = np.random.default_rng(0)
    group = random.integers(2, size=400)
    rows = np.c_[group, random.normal(5 * group), random.poisson(20 + 30 * group)]
    rows[random.random(rows.shape) < 0.05] = np.nan
    first, second = (pcsim.train("energy-aware", rows, overrides=QUICK) for _ in range(2))
    independent = pcsim.train("learnspn", rows, overrides={"min_rows": 1000})
    assert first.test_ll == second.test_ll > independent.test_ll + 0.5
