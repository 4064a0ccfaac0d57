"""Multi-objective search of a space, with Optuna."""

import random
from collections.abc import Iterable, Mapping, Sequence
from itertools import compress
from typing import Any

import numpy as np
import optuna
from optuna.distributions import BaseDistribution, CategoricalDistribution, IntDistribution

from pcsim.explore.fronts import on_front
from pcsim.explore.goals import Goal
from pcsim.explore.space import Space

_WORSE_THAN_ANY = 1e12  # costs are searched as logarithms, and scores are far smaller
_GREATEST_SHORTFALL = 1e3
_STEPS_BEFORE_A_JUMP = 50


class Optimiser:
    """A tree-structured Parzen estimator over the positions on each axis.

    It finds the good regions, but seldom their exact optima. So every other proposal is instead a
    step along one axis from a design of the front so far.
    """

    def __init__(self, space: Space, goal: Goal, seed: int, seen: Iterable[int]) -> None:
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        self._study = optuna.create_study(
            directions=["minimize"] * len(goal.objectives),
            sampler=optuna.samplers.TPESampler(seed=seed),
        )
        self._space, self._goal = space, goal
        self._random = random.Random(seed)
        self._cases = CategoricalDistribution(range(len(space.grids)))
        self._axes = [
            {f"{case} {key}": _distribution(values) for key, values in grid.items()}
            for case, grid in enumerate(space.grids)
        ]
        self._front: dict[int, list[float]] = {}
        self.seen = set(seen)

    def propose(self) -> int:
        """A promising design that has not been proposed before."""
        neighbours = self._neighbours_of_front() if len(self.seen) % 2 else []
        design = self._random.choice(neighbours) if neighbours else self._estimated_best()
        self.seen.add(design)
        return design

    def learn(self, design: int, results: Sequence[Mapping[str, Any]]) -> None:
        (case, choices), losses = self._space.choices(design), self._losses(results)
        trial = optuna.trial.create_trial(
            params={"case": case, **dict(zip(self._axes[case], choices, strict=True))},
            distributions={"case": self._cases, **self._axes[case]},
            values=losses,
        )
        self._study.add_trial(trial)
        rivals = self._front | {design: losses}
        self._front = dict(compress(rivals.items(), on_front(np.array([*rivals.values()]))))

    def _neighbours_of_front(self) -> list[int]:
        neighbours = set()
        for design in self._front:
            case, choices = self._space.choices(design)
            for position, axis in enumerate(self._axes[case].values()):
                for choice in _next_to(choices[position], axis):
                    moved = [*choices[:position], choice, *choices[position + 1 :]]
                    neighbours.add(self._space.number(case, moved))
        return sorted(neighbours - self.seen)

    def _estimated_best(self) -> int:
        trial = self._study.ask({"case": self._cases})
        case = trial.params["case"]
        choices = [_suggest(trial, name, axis) for name, axis in self._axes[case].items()]
        # The design that is run may be a neighbour of this one, so `learn` adds its own trial.
        self._study.tell(trial, state=optuna.trial.TrialState.FAIL)
        return self._unseen_near(case, choices)

    def _losses(self, results: Sequence[Mapping[str, Any]]) -> list[float]:
        """Designs outside the limits rank behind all others, the nearest first."""
        if shortfall := sum(map(self._goal.shortfall, results)):
            penalty = _WORSE_THAN_ANY * (1 + min(shortfall, _GREATEST_SHORTFALL))
            return [penalty] * len(self._goal.objectives)
        return self._goal.losses(results)

    def _unseen_near(self, case: int, choices: list[int]) -> int:
        """The estimator often repeats itself on a discrete space; wander off from there."""
        sizes = [len(values) for values in self._space.grids[case].values()]
        movable = [axis for axis, size in enumerate(sizes) if size > 1]
        for _ in range(_STEPS_BEFORE_A_JUMP if movable else 0):
            if self._space.number(case, choices) not in self.seen:
                break
            axis = self._random.choice(movable)
            step = self._random.choice((-1, 1))
            choices[axis] = min(max(choices[axis] + step, 0), sizes[axis] - 1)
        design = self._space.number(case, choices)
        while design in self.seen:
            design = self._random.randrange(self._space.size)
        return design


def _distribution(values: Sequence[Any]) -> BaseDistribution:
    """Values that start with a digit, such as 32 or `512 KiB`, are taken to be listed in order."""
    if all(str(value)[:1].isdigit() for value in values):
        return IntDistribution(0, len(values) - 1)
    return CategoricalDistribution(range(len(values)))


def _next_to(choice: int, axis: BaseDistribution) -> Iterable[Any]:
    if isinstance(axis, CategoricalDistribution):
        return axis.choices
    assert isinstance(axis, IntDistribution)
    return max(choice - 1, axis.low), min(choice + 1, axis.high)


def _suggest(trial: optuna.Trial, name: str, axis: BaseDistribution) -> Any:
    if isinstance(axis, CategoricalDistribution):
        return trial.suggest_categorical(name, axis.choices)
    assert isinstance(axis, IntDistribution)
    return trial.suggest_int(name, axis.low, axis.high)
