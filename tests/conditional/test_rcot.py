import numpy as np
import pytest
from scipy.stats import chi2

from pcsim.learn.conditional import rcot as module
from pcsim.learn.conditional.chi_square_sums import tail_probability
from pcsim.learn.conditional.rcot import rcot


def confounded(random, rows=1000, targets=40):
    """Targets that are dependent, but independent given the evidence."""
    evidence = random.normal(size=(rows, 3))
    means = 2 * np.tanh(evidence @ random.normal(size=(3, targets)) / 2)
    return means + random.normal(size=(rows, targets)), evidence


@pytest.mark.parametrize("terms", [1, 2, 25])
def test_equal_weights_give_the_chi_square_tail(terms):
    levels = np.array([0.5, 0.05, 1e-4])
    weights = np.tile(3.0 * (np.arange(25) < terms), (3, 1))
    found = tail_probability(weights, 3 * chi2.isf(levels, terms))
    np.testing.assert_allclose(found, levels, rtol=1e-3)


def test_unequal_weights_give_the_tail_of_a_sum_of_exponentials():
    rates, points = np.array([0.5, 1.0, 4.0]), np.array([3.0, 8.0, 15.0])
    shares = [np.prod([b / (b - a) for b in rates if b != a]) for a in rates]
    weights = np.tile(np.repeat(0.5 / rates, 2), (3, 1))
    exact = np.exp(-np.outer(points, rates)) @ shares
    np.testing.assert_allclose(tail_probability(weights, points), exact, rtol=0.01)


@pytest.mark.parametrize("binary", [False, True])
def test_it_holds_its_level_under_conditional_independence(binary):
    random = np.random.default_rng(0)
    targets, evidence = confounded(random)
    targets = (targets > 0) * 1.0 if binary else targets
    pairs = np.triu_indices(40, 1)
    p_values = rcot(targets, evidence, random)[pairs]
    assert 0.025 < (p_values < 0.05).mean() < 0.075
    assert 0.42 < (p_values < 0.5).mean() < 0.58
    unrelated = random.normal(size=evidence.shape)
    assert (rcot(targets, unrelated, random)[pairs] < 0.05).mean() > 0.7


@pytest.mark.parametrize("share", [0.3, 0.5])
def test_empty_cells_do_not_pass_for_dependence(share):
    random = np.random.default_rng(0)
    targets, evidence = confounded(random)
    targets[random.random(targets.shape) < share] = np.nan
    assert 0.01 < (rcot(targets, evidence, random)[np.triu_indices(40, 1)] < 0.05).mean() < 0.075


@pytest.mark.parametrize("effect", [lambda noise: 0.5 * noise, np.square], ids=["linear", "square"])
def test_it_has_power_under_dependence(effect):
    random = np.random.default_rng(1)
    targets, evidence = confounded(random)
    noise = random.normal(size=(len(targets), 20))
    targets[:, :20] = 0.3 * targets[:, :20] + noise
    targets[:, 20:] += effect(noise)
    assert (np.diagonal(rcot(targets, evidence, random), 20) < 0.01).mean() >= 0.9


def test_constant_and_missing_targets_and_small_blocks(monkeypatch):
    targets, evidence = confounded(np.random.default_rng(2), 300, 7)
    targets[:, 0], targets[::3, 1], targets[:, 2], targets[:, 6] = (
        4.0,
        np.nan,
        np.nan,
        targets[:, 1],
    )
    whole = rcot(targets, evidence, np.random.default_rng(0))
    assert (whole[[0, 2]] == 1).all()
    assert whole[1, 6] < 1e-4
    monkeypatch.setattr(module, "PAIRS_AT_ONCE", 14)
    np.testing.assert_allclose(rcot(targets, evidence, np.random.default_rng(0)), whole, atol=1e-5)
