"""The front of likelihood against simulated cost, found by shrinking strong models in rounds."""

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
from pcsim.learn.em.circuit_estimator import CircuitEstimator
from pcsim.learn.energy.losses import Losses, measure_losses
from pcsim.learn.energy.moves import grown, shrunk
from pcsim.learn.energy.prices import Prices
from pcsim.learn.energy.rebuild import without_constants
from pcsim.learn.energy.structure import OPERATIONS_BY_WORK, cost_of
from pcsim.learn.learner import Task
from pcsim.learn.registry import read_recipe
from pcsim.learn.training import mean_ll
from pcsim.pipeline.screening import screen

SCORING_ROWS, FITTING_ROWS, SIMULATED_ROWS = 8_000, 20_000, 256
LARGE = 15_000  # operations; a larger circuit has much to spare, and takes longer steps
LONG_STEP = 0.45
KNEE = 0.99
GROWTH, NET_GROWTH = 0.6, 1.15  # most of what grows is pruned again
LEAST_GAIN = 0.98  # of the cost before a round


@dataclass(frozen=True, eq=False)
class Candidate:
    model: Model
    valid_ll: float
    energy_j: float
    latency_s: float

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

    def __init__(
        self, task: Task, architecture: Architecture, by_latency: bool, pseudocount: float
    ) -> None:
        self._task, self._architecture, self._by_latency = task, architecture, by_latency
        self._judges = task.valid if len(task.valid) else task.train
        if task.start is not None and np.isinf(task.start.log_likelihood(self._judges)).any():
            raise InputError(
                "the model gives probability 0 to some validation rows, so that no two models can "
                "be compared; `pcsim query` shows which, and --valid takes a file without them"
            )
        self._pseudocount, self._random = pseudocount, np.random.default_rng(task.seed)
        self._prices = Prices()
        self._candidates: list[Candidate] = []
        self._refusal = ""
        self.starts: list[Candidate] = []

    def cost(self, candidate: Candidate) -> float:
        return candidate.latency_s if self._by_latency else candidate.energy_j

    def candidates(self) -> list[Candidate]:
        """Each that is likelier than all cheaper ones, the cheapest first."""
        if not self._candidates:
            raise InputError(f"no model runs on this architecture: {self._refusal}")
        front: list[Candidate] = []
        for candidate in sorted(self._candidates, key=lambda c: (self.cost(c), -c.valid_ll)):
            if not front or candidate.valid_ll > front[-1].valid_ll:
                front.append(candidate)
        return front

    def at_share(self, share: float) -> Candidate:
        """The cheapest with this share of what the likeliest gains over independent columns."""
        front = self.candidates()
        best = front[-1].valid_ll
        allowance = (1 - share) * max(best - self._independent_ll, 0)
        return next(candidate for candidate in front if candidate.valid_ll >= best - allowance)

    @cached_property
    def _independent_ll(self) -> float:
        never_split = read_recipe("learnspn", {"min_rows": len(self._task.train) + 1})
        return mean_ll(never_split.learn(self._task), self._judges)

    def _add(self, model: Model) -> Candidate:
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
        candidate = Candidate(model, float(ll.mean()), energy_j, figures.inference_latency_s)
        if error <= self._architecture.chip.tolerance:
            self._candidates.append(candidate)
        else:
            self._refusal = f"its number format is off by {error:.2g} in log p; choose a wider one"
        return candidate

    def shrink(self, model: Model, step: float) -> None:
        """Add a model, and each smaller one on the way down to where no move is left."""
        circuit = self._normalised(model)
        # A normalised model keeps its own form, which may be blocks.
        is_normalised = abs(model.to_circuit().tractable().log_masses()[-1]) < 1e-5
        self.starts.append(self._add(model if is_normalised else circuit))
        while True:
            prices, is_large = self._prices.by_work, cost_of(circuit, OPERATIONS_BY_WORK) > LARGE
            cost = cost_of(circuit, prices)
            wanted = cost * (1 - max(step, LONG_STEP * is_large))
            circuit = shrunk(circuit, self._losses(circuit), prices, wanted)
            if cost_of(circuit, prices) >= LEAST_GAIN * cost:
                return
            circuit = self._refitted(circuit)
            if isfinite(simulated := self.cost(self._add(circuit))):
                self._prices.observe(circuit, simulated)

    def grow(self, rounds: int) -> None:
        """From the knee of the front, grow and prune in turn while the likelihood rises."""
        best = self.at_share(KNEE)
        circuit, prices = self._normalised(best.model), self._prices.by_work
        for _ in range(rounds if cost_of(circuit, OPERATIONS_BY_WORK) < 4 * LARGE else 0):
            wanted = NET_GROWTH * cost_of(circuit, prices)
            circuit = self._refitted(grown(circuit, self._losses(circuit).flow, prices, GROWTH))
            circuit = self._refitted(shrunk(circuit, self._losses(circuit), prices, wanted))
            if (candidate := self._add(circuit)).valid_ll <= best.valid_ll:
                return
            best = candidate

    def _normalised(self, model: Model) -> Circuit:
        """The same distribution with every node normalised, so that nodes can be compared."""
        estimator = CircuitEstimator(model.to_circuit(), self._some(1), self._pseudocount)
        return without_constants(estimator.model())

    def _losses(self, circuit: Circuit) -> Losses:
        return measure_losses(circuit, self._some(SCORING_ROWS), self._random)

    def _refitted(self, circuit: Circuit) -> Circuit:
        rows = self._some(FITTING_ROWS)
        estimator = CircuitEstimator(circuit, rows, self._pseudocount)
        for batch in np.array_split(rows, min(4, len(rows))):
            estimator.update(batch, 0.6)
        return estimator.model()

    def _some(self, count: int) -> np.ndarray:
        return self._task.train[self._random.permutation(len(self._task.train))[:count]]
