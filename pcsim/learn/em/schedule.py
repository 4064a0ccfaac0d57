"""The order of EM's steps: batches, step sizes and when to stop."""

from typing import ClassVar, Protocol

import numpy as np
from pydantic import Field

from pcsim.circuit.model import Model
from pcsim.learn.learner import Learner, Task
from pcsim.progress import track

_STEP_DECAY = 3


class Estimator(Protocol):
    """A circuit under training. It keeps running counts, scaled to the whole training set."""

    def log_likelihood(self, rows: np.ndarray) -> float:
        """The mean over rows, up to a constant."""

    def update(self, rows: np.ndarray, step_size: float) -> None:
        """Move the counts towards those expected on these rows, and refit the parameters."""

    def model(self) -> Model: ...


class EmLearner(Learner):
    """A learner that fits parameters by EM, and so takes empty cells."""

    epochs: int = Field(ge=0, description="The most passes over the training rows.")
    batch: int | None = Field(ge=1, description="Rows a step of online EM; null for full EM.")
    step_size: float = Field(gt=0, le=1, description="A batch's weight in the running counts.")
    patience: int | None = Field(
        ge=0, description="Epochs without a gain to bear; null runs all and keeps the last."
    )
    tolerance: float = Field(
        ge=0, description="The least gain that counts, as a share of all so far."
    )
    pseudocount: float = Field(gt=0, description="Made-up rows that smooth each sum and leaf.")

    takes_missing: ClassVar[bool] = True

    def run_em(self, estimator: Estimator, task: Task) -> Model:
        """The model that did best on the validation rows. An epoch without gain cuts the step."""
        random = np.random.default_rng(task.seed)
        epochs = track(range(self.epochs), f"Training {self.learner}")
        if self.patience is None:
            for _ in epochs:
                self._run_epoch(estimator, task.train, self.step_size, random)
            return estimator.model()
        judges = _without_outliers(task) if len(task.valid) else task.train
        best_ll, best, setbacks = estimator.log_likelihood(judges), estimator.model(), 0
        first_ll = best_ll
        for _ in epochs:
            self._run_epoch(estimator, task.train, self.step_size / _STEP_DECAY**setbacks, random)
            ll = estimator.log_likelihood(judges)
            setbacks += not ll > best_ll + self.tolerance * (best_ll - first_ll)
            if ll > best_ll:
                best_ll, best = ll, estimator.model()
            if setbacks > self.patience:
                break
        return best

    def _run_epoch(
        self, estimator: Estimator, rows: np.ndarray, step_size: float, random: np.random.Generator
    ) -> None:
        if self.batch is None:
            estimator.update(rows, 1.0)
            return
        batches = np.array_split(random.permutation(len(rows)), -(-len(rows) // self.batch))
        for batch in batches:
            # A smaller step would remember more than one epoch, and only slow learning down.
            estimator.update(rows[batch], max(step_size, 1 / len(batches)))


def _without_outliers(task: Task) -> np.ndarray:
    """The validation rows within the training range: one wild number would outvote all others."""
    tamed = task.valid.clip(np.fmin.reduce(task.train), np.fmax.reduce(task.train))
    discrete = [variable.kind == "discrete" for variable in task.variables]
    return np.where(discrete, task.valid, tamed)
