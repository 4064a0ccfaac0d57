from dataclasses import replace

import numpy as np
import pytest

from pcsim.learn.learner import Task
from pcsim.learn.registry import read_recipe
from pcsim.learn.strudel.growth import Strudel
from tests.random_circuits import DISCRETE, binary, random_circuit

VARIABLES = DISCRETE * 2
TRUTH = random_circuit(5, VARIABLES, deterministic=True)
TASK = Task(VARIABLES, TRUTH.sample(3000, 1), TRUTH.sample(300, 2))


def strudel(iterations, **settings):
    return read_recipe("strudel", {"iterations": iterations, "patience": None, **settings})


def test_no_iterations_give_the_chow_liu_tree():
    expected = read_recipe("chow-liu", {"smoothing": 1e-6}).fit(TASK).log_likelihood(TASK.train)
    assert strudel(0, smoothing=1e-6).fit(TASK).log_likelihood(TASK.train) == pytest.approx(
        expected
    )


def test_one_run_gives_the_circuits_of_separate_runs_in_any_order():
    recipes = [strudel(iterations) for iterations in (3, 12, 0, 7)] + [strudel(7, depth=0)]
    for recipe, model in zip(recipes, Strudel.learn_grid(recipes, TASK), strict=True):
        assert all(map(np.array_equal, model.nodes, recipe.fit(TASK).nodes))


@pytest.mark.parametrize("depth", [0, 4])
def test_without_smoothing_no_split_lowers_the_training_likelihood(depth):
    recipes = [strudel(i, smoothing=1e-9, depth=depth, edges_per_row=None) for i in range(15)]
    curve = [m.log_likelihood(TASK.train).mean() for m in Strudel.learn_grid(recipes, TASK)]
    assert np.diff(curve).min() > -1e-9
    assert curve[-1] > curve[0] + 0.02


def test_weights_are_those_that_em_finds():
    model = strudel(15, smoothing=1e-9).fit(TASK)
    refit = read_recipe("em", {"epochs": 1, "patience": None, "pseudocount": 1e-9})
    expected = refit.fit(replace(TASK, start=model)).log_likelihood(TASK.train)
    assert model.log_likelihood(TASK.train) == pytest.approx(expected, abs=1e-6)


def test_patience_keeps_the_best_circuit_on_the_validation_rows():
    task, loose = replace(TASK, train=TASK.train[:300]), {"smoothing": 0.1, "edges_per_row": None}
    models = Strudel.learn_grid([strudel(i, **loose) for i in range(21)], task)
    curve = [model.log_likelihood(task.valid).mean() for model in models]
    kept = strudel(20, patience=20, **loose).fit(task).log_likelihood(task.valid).mean()
    assert kept == pytest.approx(max(curve))
    assert kept > curve[-1]


def test_a_long_chain_needs_no_deep_recursion():
    rows = (np.random.default_rng(0).random((300, 1500)) < 0.1).cumsum(axis=1) % 2.0
    model = strudel(3, edges_per_row=None).fit(Task(binary(1500), rows, rows[:0]))
    assert model.log_likelihood(np.full((1, 1500), np.nan)) == pytest.approx(0, abs=1e-9)
