"""train, info, query and sample, as a user runs them."""

import json
import math

import numpy as np
import pandas as pd
import pytest

import pcsim
from pcsim.circuit.builder import NodeBuilder
from pcsim.circuit.circuit import Circuit
from pcsim.circuit.nodes import BERNOULLI, INDICATOR
from pcsim.circuit.variables import Variable
from tests.random_circuits import random_circuit


@pytest.fixture
def weather(tmp_path, monkeypatch):
    """P(rain) = 0.2; P(wet) is 1 in rain and else 0.25; wind has 0.6. The total is 10, not 1."""
    builder = NodeBuilder()
    terms = [
        builder.product([builder.leaf(INDICATOR, 0, [rain]), builder.leaf(BERNOULLI, 1, [wet])])
        for rain, wet in ((0, 0.25), (1, 1.0))
    ]
    builder.product([builder.sum(terms, [8, 2]), builder.leaf(BERNOULLI, 2, [0.6])])
    variables = [Variable(name=name, states=("no", "yes")) for name in ("rain", "wet", "wind")]
    monkeypatch.chdir(tmp_path)
    pcsim.save(Circuit(variables, builder.nodes()), "m.pcsim")
    (tmp_path / "rows.csv").write_text("wet,rain,wind\nyes,yes,\nno,,no\nno,yes,yes\n")
    return tmp_path


def ask(cli, *options):
    run = cli("query", "m.pcsim", "--data", "rows.csv", "--json", *options)
    assert run.status == 0
    return json.loads(run.out), run.err


def test_likelihoods_keep_the_models_values_and_zero_is_null(cli, weather):
    result, warning = ask(cli, "-o", "ll.csv")
    assert result["ll"] == [pytest.approx(math.log(2)), pytest.approx(math.log(2.4)), None]
    assert result["mean_ll"] is None and result["query_s"] > 0
    assert "probability 0 for row 3" in warning
    assert pd.read_csv("ll.csv")["ll"][1] == pytest.approx(math.log(2.4))


def test_given_alone_asks_for_a_conditional(cli, weather):
    result, _ = ask(cli, "--given", "wet")
    assert result["ll"] == [pytest.approx(math.log(0.5)), pytest.approx(math.log(0.4)), None]


def test_impossible_evidence_is_named(cli, weather):
    result, warning = ask(cli, "--query", "conditional", "--given", "0-1")
    assert result["ll"][2] is None
    assert "impossible" in warning and "row 3" in warning


def test_a_target_gets_a_posterior_whatever_its_own_cell_holds(cli, weather):
    result, _ = ask(cli, "--target", "rain", "-o", "p.csv")
    assert result["posteriors"]["rain"]["yes"] == pytest.approx([0.5, 0, 0])
    assert pd.read_csv("p.csv")["P(rain=no)"].tolist() == pytest.approx([0.5, 1, 1])


def test_given_with_a_target_is_the_only_evidence(cli, weather):
    result, _ = ask(cli, "--target", "rain", "--given", "wind")
    assert result["posteriors"]["rain"]["yes"] == pytest.approx([0.2] * 3)


def test_map_fills_in_states_by_name_and_says_when_it_is_approximate(cli, weather):
    assert ask(cli, "--query", "map", "-o", "map.csv")[0]["approximate"] is False
    assert (weather / "map.csv").read_text().split()[:3] == [
        "rain,wet,wind",
        "yes,yes,yes",
        "no,no,no",
    ]
    pcsim.save(random_circuit(1), "mixture.pcsim")
    (weather / "gaps.csv").write_text("1,,0,,\n")
    assert (
        "approximate" in cli("query", "mixture.pcsim", "--data", "gaps.csv", "--query", "map").out
    )


def test_a_table_of_no_rows(cli, weather):
    (weather / "rows.csv").write_text("wet,rain,wind\n")
    result, _ = ask(cli, "--target", "rain", "-o", "p.csv")
    assert (result["ll"], result["mean_ll"]) == ([], None)
    assert cli("query", "m.pcsim", "--data", "rows.csv").status == 0


@pytest.mark.parametrize(
    ("options", "remedy"),
    [
        (["--query", "conditional"], "add --given"),
        (["--query", "mapp"], "did you mean `map`"),
        (["--query", "ll", "--given", "wet"], "--query conditional"),
        (["--query", "map", "--target", "wet"], "no --target"),
        (["--given", "wet", "--target", "wet"], "both evidence and a target"),
        (["--given", "wet", "--missing", "wet"], "both observed and marginalised"),
    ],
)
def test_contradictory_options_are_refused(cli, weather, options, remedy):
    run = cli("query", "m.pcsim", "--data", "rows.csv", "-o", "out.csv", *options)
    assert run.status == 2 and remedy in run.err
    assert not (weather / "out.csv").exists()


def test_info_says_that_a_model_is_unnormalised(cli, weather):
    info = json.loads(cli("info", "m.pcsim", "--json").out)
    assert (info["nodes"], info["edges"], info["depth"], info["parameters"]) == (9, 8, 3, 5)
    assert info["log_partition"] == pytest.approx(math.log(10))
    assert "unnormalised" in cli("info", "m.pcsim").out


def test_samples_are_normalised_named_and_fit_to_query(cli, weather):
    assert cli("sample", "m.pcsim", "-n", 4000, "-o", "s.csv", "--seed", 3).status == 0
    drawn = pcsim.sample("m.pcsim", 4000, seed=3)
    assert (pd.read_csv("s.csv") == drawn).all(axis=None)
    assert (drawn == "yes").mean().tolist() == pytest.approx([0.2, 0.4, 0.6], abs=0.03)
    assert np.isfinite(pcsim.query("m.pcsim", drawn).ll).all()


def test_train_saves_the_model_that_it_scored(cli, tmp_path):
    path = tmp_path / "new" / "digits.pcsim"
    scores = json.loads(cli("train", "einet", "--data", "digits", "-o", path, "--json").out)
    assert set(scores) == {"train_ll", "valid_ll", "test_ll", "train_s", "parameters"}
    assert pcsim.query(path, "digits").mean_ll == scores["test_ll"]
    assert scores["test_ll"] > pcsim.train("chow-liu", "digits").test_ll


def test_train_takes_a_table_with_its_types_and_refits_a_model(cli, weather):
    pcsim.sample("m.pcsim", 300).assign(size=np.arange(300) % 3).to_csv("t.csv", index=False)
    run = cli("train", "hclt", "--data", "t.csv", "--type", "size=count", "-o", "h.pcsim")
    assert run.status == 0 and "train 240, valid 30, test 30" in run.out
    assert pcsim.load("h.pcsim").variables[3].kind == "count"
    assert cli("train", "em", "--from", "m.pcsim", "--data", "t.csv", "-o", "e.pcsim").status == 0
    assert pcsim.info("e.pcsim")["normalised"] is True


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        (["einett"], "did you mean `einet`"),
        (["einet", "--set", "deph=2"], "did you mean `depth`"),
        (["einet", "--set", "inputs=100000"], "past the limit"),
        (["einet", "--given", "0-3"], "leave out --given"),
        (["einet", "-o", "model.bin"], ".pcsim"),
        (["em"], "--from MODEL"),
    ],
)
def test_train_refuses_with_a_remedy(cli, arguments, remedy):
    run = cli("train", *arguments, "--data", "digits")
    assert run.status == 2 and remedy in run.err
