"""The keys that scripts depend on. More may be added; none may go."""

import json

import numpy as np
import pandas as pd
import pytest

SIMULATE = """samples batch clock_hz technology number_format area_mm2 operations instructions
    program_bytes data_bytes cycles latency_s energy_j utilization setup_cycles setup_energy_j
    inference_latency_s lower_bound_cycles energy_per_inference_j inferences_per_s max_log_error
    valid compile_s simulate_s"""
NOT_SCALAR = "ll cycles_by_cause energy_by_component_j"


@pytest.fixture
def keys_of(cli, tmp_path, monkeypatch):
    def keys_of(command):
        run = cli(*command.split(), "--json")
        assert run.status == 0, run.err
        return json.loads(run.out).keys()

    monkeypatch.chdir(tmp_path)
    np.savetxt("rows.csv", np.random.default_rng(0).integers(0, 2, (50, 4)), "%d", ",")
    (tmp_path / "study.yaml").write_text("model: model.pcsim\nvary: {tree.depth: [2]}")
    (tmp_path / "grid.yaml").write_text("cases: [{recipe: chow-liu}]")
    keys_of("train chow-liu --data rows.csv -o model.pcsim")
    keys_of("export model.pcsim --arch dpu-v2 -o bin")
    return keys_of


@pytest.mark.parametrize(
    ("command", "keys"),
    [
        ("train chow-liu --data rows.csv --seed 1", "train_ll valid_ll test_ll train_s parameters"),
        ("query model.pcsim --data rows.csv", "mean_ll ll query_s"),
        (
            "cost model.pcsim",
            "relative_energy relative_energy_by_kind adds multiplies parameters depth parallelism",
        ),
        ("simulate model.pcsim --batch 2 --rate 10", f"{SIMULATE} {NOT_SCALAR} average_power_w"),
        ("replay bin/instr.txt bin/data.txt --arch dpu-v2", "cycles word"),
        (
            "codesign --data rows.csv --min-ll -9 --space study.yaml -o out",
            f"model arch valid_ll test_ll {SIMULATE} {NOT_SCALAR}",
        ),
    ],
)
def test_a_command_prints_its_keys(keys_of, command, keys):
    assert set(keys.split()) <= keys_of(command)


@pytest.mark.parametrize(
    ("command", "columns"),
    [
        ("sweep study.yaml", "tree.depth"),
        (
            "compare --data rows.csv --grid grid.yaml",
            "learner valid_ll test_ll relative_energy model",
        ),
    ],
)
def test_a_study_writes_its_columns(keys_of, command, columns):
    keys_of(f"{command} -o out --workers 0")
    assert set(f"status {columns} {SIMULATE}".split()) <= set(pd.read_csv("out/results.csv"))
