"""Filling a front: each strong model shrinks in rounds, for as long as it keeps up."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from math import isfinite

import numpy as np

from pcsim.circuit.circuit import Circuit
from pcsim.circuit.model import Model
from pcsim.circuit.tensor_graph import TensorGraph
from pcsim.learn.dependence import cluster_columns, mutual_information
from pcsim.learn.energy.fitting import Fitter
from pcsim.learn.energy.front import Candidate, Front
from pcsim.learn.energy.growing import doubled
from pcsim.learn.energy.narrowing import smaller_blocks
from pcsim.learn.energy.pairing import paired
from pcsim.learn.energy.prices import Prices, cost_of
from pcsim.learn.energy.shrinking import shrunk
from pcsim.learn.energy.tying import tied
from pcsim.learn.learner import Task
from pcsim.learn.registry import read_recipe

EM_STEPS, POLISHING_STEPS = 2, 5
QUICK_WORK, MOST_HASTE = 2e7, 4  # operations x rows; a round of more work takes a longer step
PATIENCE = 0.8  # a model that stays behind the front stops at this share of its cost
POLISHED_APART = 1.03  # in cost
TUNING = 3  # rounds between two changes of the pseudocount
LEAP = 0.08  # of the cost: a round that saves this much beyond its step had free moves left
SPACINGS = (0.12, 0.3)  # of tied log odds
BLOCK_STEP = 0.33  # of the states or blocks
ONLINE_STEPS = (0.5,) * 30 + (0.15,) * 20


class Search:
    def __init__(self, task: Task, front: Front, step: float) -> None:
        self._task, self._front, self._step = task, front, step
        self._random, self._prices = np.random.default_rng(task.seed), Prices()
        self._fitter = Fitter(task, self._random)
        information = mutual_information(task.variables, task.train)
        self._hierarchy = cluster_columns(information, len(task.train))

    def shrink(self, model: Model) -> None:
        """Add a model and, unless a cheaper one is likelier, smaller ones while they keep up."""
        circuit = self._prepared(model)
        # A normalised model keeps its own form, which may be blocks.
        is_normalised = abs(model.to_circuit().tractable().log_masses()[-1]) < 1e-5
        self._front.starts.append(start := self._front.add(model if is_normalised else circuit))
        self._prune_blocks(start)
        if self._front.best_ll(self._front.cost(start)) <= start.valid_ll:
            self._descend(circuit)

    def double(self, rounds: int) -> None:
        """Double the knee of the front and shrink it again, for as long as it gets likelier."""
        knee = self._front.knee()
        for _ in range(rounds):
            circuit = self._prepared(knee.model)
            # One step of online EM parts the copies, and a long run lets them specialise.
            one, other = (self._fitter.online(circuit, ONLINE_STEPS[:1]) for _ in range(2))
            larger = self._fitter.online(doubled(one, other, self._random), ONLINE_STEPS)
            lean = self._descend(larger)
            if (likeliest := max([knee, *lean], key=lambda each: each.valid_ll)) is knee:
                return
            knee = likeliest

    def polish(self) -> None:
        """Fit each scalar circuit of the front more closely, and try it with tied leaves."""
        last = 0.0
        for candidate in self._front.candidates():
            is_shrunk = isinstance(candidate.model, Circuit) and candidate not in self._front.starts
            if is_shrunk and self._front.cost(candidate) > POLISHED_APART * last:
                last = self._front.cost(candidate)
                circuit = self._fitter.refitted(candidate.model.to_circuit(), POLISHING_STEPS)
                for spacing in SPACINGS:
                    self._front.add(tied(circuit, spacing))

    def _prune_blocks(self, now: Candidate) -> None:
        """For as long as the architecture runs blocks, take the best step in block form."""
        cost, online_em = self._front.cost, read_recipe("em", {"batch": "auto", "step_size": 0.4})
        while now.in_blocks and isinstance(now.model, TensorGraph):
            tasks = (replace(self._task, start=g) for g in smaller_blocks(now.model, BLOCK_STEP))
            tried = [self._front.add(online_em.fit(task)) for task in tasks]
            saving = {each: cost(now) - cost(each) for each in tried if cost(each) < cost(now)}
            if not saving:
                return
            now = min(saving, key=lambda each: (now.valid_ll - each.valid_ll) / saving[each])

    def _descend(self, circuit: Circuit) -> list[Candidate]:
        """Add each round's circuit to the front, and give the lean ones."""
        lean: list[Candidate] = []
        last_chance = 0.0
        for smaller, is_lean in self._rounds(circuit):
            candidate = self._front.add(smaller)
            if isfinite(cost := self._front.cost(candidate)):
                self._prices.observe(smaller, cost)
            if is_lean:
                if not lean or self._front.best_ll(0.99 * cost) < candidate.valid_ll:
                    last_chance = PATIENCE * cost
                lean.append(candidate)
                if cost < last_chance:
                    break
        return lean

    def _rounds(self, circuit: Circuit) -> Iterator[tuple[Circuit, bool]]:
        """Each circuit, and whether it is lean: with little left that can go at no loss."""
        rows = sum(len(batch.rows) for batch in self._fitter.batches)
        for number in count():
            prices = self._prices.by_work
            before = cost_of(circuit, prices)
            haste = np.clip(np.sqrt(before * rows / QUICK_WORK), 1, MOST_HASTE)
            step = 1 - (1 - self._step) ** haste
            circuit = shrunk(circuit, self._fitter.batches, prices, step, self._random)
            if (after := cost_of(circuit, prices)) >= (1 - self._step / 5) * before:
                return
            is_lean = after > (1 - LEAP - step) * before
            circuit = self._fitter.refitted(
                circuit, EM_STEPS if is_lean else 1, number % TUNING == 0
            )
            yield circuit, is_lean

    def _prepared(self, model: Model) -> Circuit:
        return paired(self._fitter.normalised(model.to_circuit()), self._hierarchy)
