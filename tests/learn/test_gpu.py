"""Training on a GPU gives what the CPU gives."""

import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import torch
from torch import nn

import pcsim
from pcsim.formats.native import to_bytes
from pcsim.learn import gpu
from pcsim.learn.learner import Task
from pcsim.learn.registry import read_recipe
from tests.random_circuits import MIXED, random_circuit

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA GPU")

FIXED_EPOCHS = ["epochs=3", "patience=null"]
# Settings under which no random number is drawn on the device.
SAME_STEPS = {
    "einet": FIXED_EPOCHS,
    "hclt": FIXED_EPOCHS,
    "cspn": ["tuning.epochs=3"],
    "neural-cspn": ["training.epochs=3", "dropout=0"],
}
RECIPES = [*SAME_STEPS, "spvae"]


def task_for(recipe):
    rows = random_circuit(4, MIXED * 2).sample(2500, 0)
    if recipe != "spvae":
        rows[::7, 4:6] = np.nan
    task = Task(MIXED * 2, rows[:2000], rows[2000:])
    return replace(task, given=(0, 1, 2, 3)) if recipe.endswith("cspn") else task


def on_both(learner, task, monkeypatch):
    """Each validation row's likelihood, after training on the GPU and on the CPU."""
    allocations = torch.cuda.memory_stats().get("allocation.all.allocated", 0)
    on_gpu = learner.fit(task)
    assert torch.cuda.memory_stats()["allocation.all.allocated"] > allocations + 100
    monkeypatch.setattr(gpu, "DEVICE", "cpu")
    return on_gpu.log_likelihood(task.valid), learner.fit(task).log_likelihood(task.valid)


@pytest.mark.parametrize("recipe", SAME_STEPS)
def test_the_same_steps_give_the_cpus_model(recipe, monkeypatch):
    learner = read_recipe(recipe, SAME_STEPS[recipe])
    np.testing.assert_allclose(*on_both(learner, task_for(recipe), monkeypatch), atol=0.01)


def test_an_spvae_is_as_good_as_the_cpus(monkeypatch):
    on_gpu, on_cpu = on_both(read_recipe("spvae"), task_for("spvae"), monkeypatch)
    assert on_gpu.mean() == pytest.approx(on_cpu.mean(), abs=0.2)


@pytest.mark.parametrize("recipe", RECIPES)
def test_a_seed_gives_one_model_and_torch_is_left_as_it_was(recipe):
    learner, task = read_recipe(recipe), task_for(recipe)
    state = torch.cuda.get_rng_state()
    assert to_bytes(learner.fit(task)) == to_bytes(learner.fit(task))
    assert torch.equal(torch.cuda.get_rng_state(), state)
    assert not torch.are_deterministic_algorithms_enabled()


@pytest.mark.parametrize("recipe", RECIPES)
def test_the_saved_model_needs_no_gpu(recipe, tmp_path):
    task = task_for(recipe)
    model = read_recipe(recipe).fit(task)
    pcsim.save(model, tmp_path / "model.pcsim")
    np.save(tmp_path / "rows.npy", task.valid)
    script = (
        "import sys, numpy, pcsim; model, rows = sys.argv[1:]; "
        "print(pcsim.load(model).log_likelihood(numpy.load(rows)).mean()); "
        "assert 'torch' not in sys.modules"
    )
    command = [sys.executable, "-c", script, tmp_path / "model.pcsim", tmp_path / "rows.npy"]
    printed = subprocess.check_output(command, env=os.environ | {"CUDA_VISIBLE_DEVICES": ""})
    assert float(printed) == pytest.approx(model.log_likelihood(task.valid).mean())


def test_a_head_on_the_gpu_learns_samples_and_exports():
    with gpu.seeded(0):
        trunk, head = nn.Linear(3, 8).cuda(), pcsim.CspnHead(8, MIXED).cuda()
        inputs = torch.randn(16, 3, device="cuda")
        distribution = head(trunk(inputs))
        targets = distribution.sample()
    log_probs = distribution.log_prob(targets)
    log_probs.sum().backward()
    assert trunk.weight.grad.abs().sum() > 0
    assert distribution.most_probable().is_cuda
    rows = torch.cat([inputs, targets], dim=1).cpu().double().numpy()
    exported = pcsim.export_model(trunk, head, inputs).log_likelihood(rows)
    np.testing.assert_allclose(exported, log_probs.detach().cpu(), atol=1e-4)
