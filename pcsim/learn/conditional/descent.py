"""Training by Adam, with early stopping."""

import copy
from collections.abc import Iterator
from contextlib import contextmanager

import torch
from torch import nn

from pcsim.learn.conditional.encoding import Examples
from pcsim.learn.conditional.schedule import Schedule
from pcsim.progress import track

VALIDATION_ROWS = 1024  # at a time
MIN_GAIN = 1e-4  # relative; a smaller one does not reset the patience
MAX_GRADIENT_NORM = 100.0


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Seed torch for a block, and leave the caller's random state as it was."""
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        yield


def descend(
    module: nn.Module, train: Examples, valid: Examples, schedule: Schedule, penalty: float
) -> None:
    """Maximise the mean of `module(inputs, targets)`, less penalty / 2 times the squared weights.

    Each epoch's iterates are averaged, which does the work of a falling learning rate. The module
    ends as the average that is best on the validation rows, or as it began if none improves on it.
    """
    weights = [tensor for name, tensor in module.named_parameters() if name.endswith("weight")]
    others = [tensor for name, tensor in module.named_parameters() if not name.endswith("weight")]
    groups: list[dict] = [{"params": weights, "weight_decay": penalty}, {"params": others}]
    optimizer = torch.optim.Adam(groups, schedule.learning_rate, fused=True)
    checks = valid if len(valid) else train
    average = copy.deepcopy(module).eval()
    best, best_state, waited = _score(average, checks), copy.deepcopy(module.state_dict()), 0
    for _ in track(range(schedule.epochs), "Training"):
        _run_epoch(module, average, optimizer, train, schedule.rows_per_step(len(train)))
        score = _score(average, checks)
        waited = 0 if score > best + MIN_GAIN * abs(score) else waited + 1
        if score > best:
            best, best_state = score, copy.deepcopy(average.state_dict())
        if waited >= schedule.patience:
            break
    module.load_state_dict(best_state)
    module.eval()


def _run_epoch(
    module: nn.Module,
    average: nn.Module,
    optimizer: torch.optim.Optimizer,
    train: Examples,
    rows_per_step: int,
) -> None:
    inputs, targets = torch.from_numpy(train.inputs), torch.from_numpy(train.targets)
    current, averaged = list(module.parameters()), list(average.parameters())
    batches = torch.randperm(len(train)).tensor_split(max(1, len(train) // rows_per_step))
    for step, rows in enumerate(batches, 1):
        optimizer.zero_grad()
        (-module(inputs[rows], targets[rows]).mean()).backward()
        if nn.utils.clip_grad_norm_(current, MAX_GRADIENT_NORM, foreach=True).isfinite():
            optimizer.step()
        with torch.no_grad():
            for mean, latest in zip(averaged, current, strict=True):
                mean.lerp_(latest, 1 / step)


@torch.no_grad()
def _score(module: nn.Module, examples: Examples) -> float:
    inputs = torch.from_numpy(examples.inputs).split(VALIDATION_ROWS)
    targets = torch.from_numpy(examples.targets).split(VALIDATION_ROWS)
    return float(torch.cat(list(map(module, inputs, targets))).double().mean())
