"""Public model files give the values that their own tools give."""

import itertools

import numpy as np
import pytest

import pcsim
from pcsim.data.datasets import load_rows


@pytest.fixture
def formats(shared):
    return shared / "data/formats"


def total_mass(model):
    return model.log_likelihood(np.full((1, len(model.variables)), np.nan))[0]


@pytest.mark.parametrize(
    ("name", "tolerance"),
    [
        ("spflow/wine_parametric.txt", 1e-9),
        ("spflow/wine_parametric.json", 1e-9),
        ("spflow/iris_histogram.txt", 1e-9),
        ("deeprob/nltcs.json", 1e-4),
        ("deeprob/nltcs_clt.json", 1e-4),
        ("deeprob/wine_mixed.json", 1e-4),
    ],
)
def test_expected_log_likelihoods(formats, name, tolerance):
    table = (formats / name).with_suffix(".expected.csv")
    model = pcsim.load(formats / name)
    expected = np.genfromtxt(table, delimiter=",", skip_header=1)[:, -1]
    computed = model.log_likelihood(load_rows(table, model.variables))
    np.testing.assert_allclose(computed, expected, rtol=0, atol=tolerance)


def test_named_leaves_find_their_columns_in_the_header(formats):
    model = pcsim.load(formats / "spflow/40_eqq.txt")
    rows = load_rows(formats / "spflow/40_testdata.txt.gz", model.variables)
    expected = np.loadtxt(formats / "spflow/40_ll.txt")
    np.testing.assert_allclose(model.log_likelihood(rows), expected, atol=1e-6)


def test_node_list_on_nltcs(formats):
    model = pcsim.load(formats / "spflow/NLTCS_200.spn")
    mean = model.log_likelihood(load_rows("nltcs", model.variables)).mean()
    assert mean == pytest.approx(-6.1830, abs=1e-4)


def test_juice(shared, formats):
    model = pcsim.load(formats / "jpc/trained_pc.jpc")
    assert model.log_likelihood(np.zeros((1, 30)))[0] == pytest.approx(-161.9225, abs=1e-4)
    images = np.load(shared / "data/mnist_t10k.npz")["images"][:200].reshape(200, -1) > 127
    model = pcsim.load(formats / "jpc/mnist_cats8_181.jpc.gz")
    assert model.log_likelihood(images).mean() == pytest.approx(-99.9728, abs=1e-4)


def test_normalised_samples_sum_to_one(shared, formats):
    patterns = ("psdd/*", "formats/ace/*.ac", "formats/bif/*", "formats/spflow/NIPS5.json")
    paths = [path for pattern in patterns for path in (shared / "data").glob(pattern)]
    assert len(paths) == 26
    for path in paths:
        assert total_mass(pcsim.load(path)) == pytest.approx(0, abs=1e-5), path


def test_older_ace_dialect(formats):
    model = pcsim.load(formats / "ace/toy_bn.net.ac")
    rows = load_rows({"x2": ["v3", "v_3", "v3", "v_3"], "x1": [0, 0, 1, 1]}, model.variables)
    np.testing.assert_allclose(np.exp(model.log_likelihood(rows)), [0.075, 0.175, 0.15, 0.6])


def test_alarm_is_the_same_from_ace_and_from_bif(formats):
    network = pcsim.load(formats / "bif/alarm.bif")
    circuit = pcsim.load(formats / "ace/alarm.net.ac")
    rows = network.sample(200)
    rows[np.random.default_rng(0).random(rows.shape) < 0.3] = np.nan
    by_name = dict(zip((variable.name for variable in network.variables), rows.T, strict=True))
    computed = circuit.log_likelihood(load_rows(by_name, circuit.variables))
    np.testing.assert_allclose(computed, network.log_likelihood(rows), atol=1e-6)


def test_uai(shared, formats):
    assert total_mass(pcsim.load(formats / "uai/grid4x4.uai")) == pytest.approx(102.348856)
    rows = np.array(list(itertools.product((0.0, 1.0), repeat=8)))
    network = pcsim.load(formats / "uai/asia.uai").log_likelihood(rows)
    psdd = pcsim.load(shared / "data/psdd/asia.uai.psdd.gz").log_likelihood(rows)
    np.testing.assert_allclose(np.exp(network), np.exp(psdd), atol=1e-5)
