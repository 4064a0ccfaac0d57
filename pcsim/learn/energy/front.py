"""The front of validation likelihood against simulated cost."""

from dataclasses import dataclass
from functools import cached_property
from math import isfinite, nan

import numpy as np

from pcsim.arch.description import Architecture
from pcsim.arch.forms import Forms
from pcsim.circuit.circuit import Circuit
from pcsim.circuit.model import Model
from pcsim.circuit.query import Query
from pcsim.errors import InputError
from pcsim.learn.energy.rounding import HOPELESS, adapted
from pcsim.learn.learner import Task
from pcsim.learn.registry import read_recipe
from pcsim.learn.training import mean_ll
from pcsim.pipeline.screening import screen

SIMULATED_ROWS = 256
KNEE_SLOPE = 0.012  # of the best gain over independent columns, for e times the cost
MOST_ADAPTED = 8  # each takes seconds


@dataclass(frozen=True, eq=False)
class Candidate:
    model: Model
    valid_ll: float
    energy_j: float
    latency_s: float
    in_blocks: bool = False  # whether the architecture runs it in block form

    def figures(self, test: np.ndarray) -> dict[str, float]:
        return {
            "energy_per_inference_j": self.energy_j,
            "inference_latency_s": self.latency_s,
            "parameters": self.model.parameters,
            "valid_ll": self.valid_ll,
            "test_ll": mean_ll(self.model, test),
        }


class Front:
    """Collects simulated models. Those that do not fit, or give invalid values, are left out."""

    def __init__(self, task: Task, architecture: Architecture, by_latency: bool) -> None:
        self._task, self._architecture, self._by_latency = task, architecture, by_latency
        self._judges = task.valid if len(task.valid) else task.train
        if task.start is not None and np.isinf(task.start.log_likelihood(self._judges)).any():
            raise InputError(
                "the model gives probability 0 to some validation rows, so that no two models can "
                "be compared; `pcsim query` shows which, and --valid takes a file without them"
            )
        self.tried: list[Candidate] = []  # the valid ones
        self._near_misses: list[Candidate] = []
        self._refusal = ""
        self.starts: list[Candidate] = []

    def cost(self, candidate: Candidate) -> float:
        return candidate.latency_s if self._by_latency else candidate.energy_j

    def candidates(self) -> list[Candidate]:
        """Each that is likelier than all cheaper ones, the cheapest first."""
        if not self.tried:
            raise InputError(f"no model runs on this architecture: {self._refusal}")
        front: list[Candidate] = []
        for candidate in sorted(self.tried, key=lambda c: (self.cost(c), -c.valid_ll)):
            if not front or candidate.valid_ll > front[-1].valid_ll:
                front.append(candidate)
        return front

    def at_share(self, share: float) -> Candidate:
        """The cheapest with this share of what the likeliest gains over independent columns."""
        front = self.candidates()
        best = front[-1].valid_ll
        allowance = (1 - share) * max(best - self._independent_ll, 0)
        return next(candidate for candidate in front if candidate.valid_ll >= best - allowance)

    def knee(self) -> Candidate:
        """Where more cost begins to buy little."""
        front = self.candidates()
        slope = KNEE_SLOPE * max(front[-1].valid_ll - self._independent_ll, 0)
        return max(front, key=lambda each: each.valid_ll - slope * np.log(self.cost(each)))

    def best_ll(self, cost: float = np.inf) -> float:
        """Of the models that cost no more."""
        within = (each.valid_ll for each in self.tried if self.cost(each) <= cost)
        return max(within, default=-np.inf)

    @cached_property
    def _independent_ll(self) -> float:
        never_split = read_recipe("learnspn", {"min_rows": len(self._task.train) + 1})
        return mean_ll(never_split.learn(self._task), self._judges)

    def add(self, model: Model) -> Candidate:
        ll = model.log_likelihood(self._judges)
        hardest = self._judges[np.argsort(ll, kind="stable")[:SIMULATED_ROWS]]
        try:
            figures, error = screen(Forms(model, Query()), self._architecture, hardest)
        except InputError as refusal:
            self._refusal = str(refusal)
            return Candidate(model, float(ll.mean()), nan, nan)
        energy_j = figures.energy_per_inference_j
        if not (isfinite(energy_j) or self._by_latency):
            raise InputError("this architecture's technology gives no energy; choose another")
        costs = energy_j, figures.inference_latency_s
        candidate = Candidate(model, float(ll.mean()), *costs, "blocks" in figures.form)
        if error <= self._architecture.chip.tolerance:
            self.tried.append(candidate)
        else:
            self._refusal = f"its number format is off by {error:.2g} in log p; choose a wider one"
            if error < HOPELESS * self._architecture.chip.tolerance:
                self._near_misses.append(candidate)
        return candidate

    def adapt_near_misses(self) -> None:
        """Retry, with adapted weights, those just too inexact that would raise the front most."""
        waiting = [each for each in self._near_misses if isinstance(each.model, Circuit)]
        for _ in range(min(MOST_ADAPTED, len(waiting))):
            gain = {each: each.valid_ll - self.best_ll(self.cost(each)) for each in waiting}
            if gain[best := max(waiting, key=gain.__getitem__)] <= 0:
                return
            waiting.remove(best)
            self.add(adapted(best.model.to_circuit(), self._architecture, self._task.train))
