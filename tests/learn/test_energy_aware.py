"""The recipes `compress` and `energy-aware`, from their goals to what `simulate` confirms."""

import json

import numpy as np
import pytest

import pcsim
from pcsim.circuit.builder import NodeBuilder
from pcsim.circuit.circuit import Circuit
from pcsim.circuit.nodes import BERNOULLI
from pcsim.circuit.tensor_graph import TensorGraph
from pcsim.circuit.variables import Variable
from pcsim.learn.energy.prices import OPERATIONS_BY_WORK, Prices, work
from pcsim.learn.learner import Task
from pcsim.learn.registry import read_recipe
from tests.random_circuits import random_circuit

QUICK = {"starts": [{"learner": "learnspn"}, {"learner": "chow-liu"}], "doublings": 1}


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


def calibrated(charged):
    prices = Prices()
    for seed in range(30):
        circuit = random_circuit(seed)
        prices.observe(circuit, work(circuit.nodes).sum(axis=0) @ charged + 50)
    return prices.by_work


def test_prices_move_towards_what_the_simulator_charges():
    assert calibrated(7 * OPERATIONS_BY_WORK) == pytest.approx(OPERATIONS_BY_WORK)
    sum_edge, _, state, _ = calibrated([8, 1, 2, 0])
    assert sum_edge > 1.3 * state
    sum_edge, _, state, _ = calibrated([2, 1, 8, 0])
    assert state > 1.1 * sum_edge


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


def test_doubling_finds_a_component_that_the_start_lacks(planted):
    rows, _ = planted
    start = mixture([[0.3] * 12, [0.6] * 12])
    plain, doubled = (
        pcsim.train("compress", rows, start=start, overrides={"doublings": count})
        for count in (0, 2)
    )
    assert doubled.test_ll > plain.test_ll + 0.3


def test_a_vector_unit_keeps_blocks_on_the_way_down(planted):
    rows, _ = planted
    sizes = {"depth": 2, "repetitions": 3, "inputs": 16, "sums": 16, "epochs": 2}
    einet = pcsim.train("einet", rows, overrides=sizes).model
    assert pcsim.simulate(einet, "einsum").form == "blocks"
    learner = read_recipe("compress", {"arch": "einsum", "doublings": 0, "step": 0.5})
    front = learner.front(Task(einet.variables, rows[:1000], rows[1000:], start=einet))
    blocks = [each for each in front.tried if isinstance(each.model, TensorGraph)]
    assert min(each.energy_j for each in blocks) < front.starts[0].energy_j / 1.5
