"""The two shapes of hidden Chow-Liu trees."""

import numpy as np
import pytest

from pcsim.circuit.summary import summarise
from pcsim.learn.learner import Task
from pcsim.learn.registry import read_recipe
from tests.random_circuits import DISCRETE, all_states, binary, random_rows


@pytest.mark.parametrize("variables", [DISCRETE[:1], DISCRETE[:2], DISCRETE[:3], binary(9)])
def test_a_balanced_tree_sums_to_one(variables):
    rows = random_rows(0, variables, 60)
    learner = read_recipe("hclt", {"shape": "balanced", "states": 3, "epochs": 2})
    model = learner.fit(Task(variables, rows[:50], rows[50:]))
    for form in (model, model.to_circuit()):
        assert np.exp(form.log_likelihood(all_states(variables))).sum() == pytest.approx(1)


def test_on_a_chain_the_balanced_shape_is_far_shallower():
    flips = np.random.default_rng(0).random((1000, 64)) < 0.15
    task = Task(binary(64), flips.cumsum(axis=1) % 2.0, np.zeros((0, 64)))
    balanced, chain = (
        summarise(read_recipe("hclt", {"shape": shape, "states": 2}).untrained(task))["depth"]
        for shape in ("balanced", "chow-liu")
    )
    assert balanced < chain / 3
