from functools import cache

import pytest

import pcsim
from pcsim.learn.learner import Task
from pcsim.learn.registry import read_recipe
from tests.random_circuits import DISCRETE, MIXED, random_circuit

RECIPES = {
    "learnspn": (MIXED, {}),
    "chow-liu": (DISCRETE, {}),
    "strudel": (DISCRETE, {}),
    "bn-treewidth": (DISCRETE, {}),
    "bn-mmhc": (DISCRETE, {}),
    "bn-bayesian": (DISCRETE, {}),
    "hclt": (MIXED, {"states": 3, "epochs": 2}),
    "bagging": (MIXED, {"members": 2, "base": "hclt", "settings": {"states": 3, "epochs": 2}}),
    "mixture": (DISCRETE, {"members": 3}),
}


@cache
def model_and_rows(recipe):
    variables, overrides = RECIPES[recipe]
    rows = random_circuit(5, variables).sample(420)
    return read_recipe(recipe, overrides).fit(Task(variables, rows[20:], rows[:20])), rows[:20]


@pytest.mark.parametrize("arch", ["tree", "einsum", "cores", "hybrid"])
@pytest.mark.parametrize("recipe", RECIPES)
def test_the_hardware_computes_the_models_likelihoods(recipe, arch):
    model, rows = model_and_rows(recipe)
    result = pcsim.simulate(model, arch, rows)
    assert result.valid
    assert result.ll == pytest.approx(model.log_likelihood(rows), abs=0.01)
