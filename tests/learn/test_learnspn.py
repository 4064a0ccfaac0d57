import numpy as np
import pytest
from scipy import stats

from pcsim.circuit.nodes import SUM
from pcsim.circuit.variables import Variable
from pcsim.learn.learner import Task
from pcsim.learn.registry import read_recipe
from tests.random_circuits import DISCRETE, MIXED, random_circuit, random_rows

REAL, COUNT = Variable("continuous", 0), Variable("count", 0)


def learn(variables, rows):
    return read_recipe("learnspn").fit(Task(variables, rows, rows[:0]))


@pytest.mark.parametrize("missing", [0, 0.2])
@pytest.mark.parametrize("seed", [1, 2])
def test_mixed_columns_come_close_to_the_true_likelihood(seed, missing):
    truth = random_circuit(seed, MIXED * 2)
    train, test = truth.sample(6000, 1), truth.sample(2000, 2)
    train[np.random.default_rng(0).random(train.shape) < missing] = np.nan
    gap = truth.log_likelihood(test) - learn(MIXED * 2, train).log_likelihood(test)
    assert -0.02 < gap.mean() < 0.2


def test_independent_columns_give_one_product():
    assert SUM not in learn(DISCRETE, random_rows(0, DISCRETE, 2000)).nodes.kind


@pytest.mark.parametrize(
    ("variable", "parts"),
    [
        (REAL, [stats.norm(1e6, 1), stats.norm(1e6 + 50, 3)]),
        (COUNT, [stats.poisson(1), stats.poisson(300)]),
    ],
)
def test_a_lone_column_with_two_modes_gets_a_mixture(variable, parts):
    rows = (
        1.0 * np.r_[parts[0].rvs(700, random_state=0), parts[1].rvs(300, random_state=1)][:, None]
    )
    density = [part.pmf(rows) if variable is COUNT else part.pdf(rows) for part in parts]
    expected = np.log(0.7 * density[0] + 0.3 * density[1]).mean()
    assert learn((variable,), rows).log_likelihood(rows).mean() == pytest.approx(expected, abs=0.03)


def test_a_change_of_units_only_shifts_the_density():
    rows = np.random.default_rng(0).multivariate_normal([0, 0], [[1, 0.9], [0.9, 1]], 1000)
    plain, scaled = (learn((REAL, REAL), x).log_likelihood(x) for x in (rows, rows * 1024 + 7))
    assert plain - scaled == pytest.approx(2 * np.log(1024))


@pytest.mark.parametrize("count", [1, 2, 100])
@pytest.mark.parametrize("fill", [0.0, np.nan])
def test_constant_or_empty_numeric_columns_leave_other_values_possible(count, fill):
    model = learn(MIXED, np.full((count, 4), fill))
    assert np.isfinite(model.log_likelihood(random_rows(0, MIXED))).all()
