"""Co-design: the model, the number format and the chip, as `simulate` confirms them."""

import json

import numpy as np
import pytest

import pcsim


@pytest.fixture(scope="module")
def rows():
    """Of a mixture of three components."""
    random = np.random.default_rng(0)
    components = random.choice([0.1, 0.9], (3, 12))
    return 1.0 * (random.random((1500, 12)) < components[random.integers(3, size=1500)])


def test_codesign_writes_a_model_and_a_chip_that_simulate_confirms(rows, cli, tmp_path):
    np.save(data := tmp_path / "rows.npy", rows)
    space = tmp_path / "space.yaml"
    space.write_text(
        "extends: codesign-space\n"
        "cases: [{tree.banks: [64, 4, 16], tree.instruction_memory: [4 MiB, 8 KiB]}]\n"
    )
    options = "--data", data, "--space", space, "-o", tmp_path / "out"
    result = json.loads(cli("codesign", *options, "--min-ll", -5.5, "--json").out)
    confirmed = pcsim.simulate(result["model"], result["arch"], rows)
    stock = pcsim.simulate(result["model"], "tree", rows)
    assert result["valid_ll"] >= -5.5
    assert result["valid"] and confirmed.valid
    assert confirmed.energy_delay_js == pytest.approx(result["energy_delay_js"])
    assert confirmed.energy_delay_js < stock.energy_delay_js / 3
    assert confirmed.area_mm2 <= pcsim.simulate(result["model"], "dpu-v2").area_mm2
    refused = cli("codesign", *options, "--min-ll", -5.5, "--max-latency", "1 ns")
    assert refused.status == 2
    assert "none is within the limits" in refused.err


def test_codesign_leaves_a_studys_folder_alone(tmp_path):
    (tmp_path / "study.json").write_text("{}")
    with pytest.raises(pcsim.InputError, match="holds the results of a study"):
        pcsim.codesign("digits", -20, tmp_path)
