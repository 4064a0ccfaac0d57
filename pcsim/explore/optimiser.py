"""Multi-objective search of a space, with Optuna."""

import random
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import optuna
from optuna.distributions import BaseDistribution, CategoricalDistribution, IntDistribution

from pcsim.explore.goals import Goal
from pcsim.explore.space import Space

_WORSE_THAN_ANY = 1e6  # costs are searched in logarithms
_GREATEST_SHORTFALL = 1e3
_STEPS_BEFORE_A_JUMP = 50


class Optimiser:
    """A tree-structured Parzen estimator over the positions on each axis."""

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
        self.seen = set(seen)

    def propose(self) -> int:
        """A promising design that has not been proposed before."""
        trial = self._study.ask({"case": self._cases})
        case = trial.params["case"]
        choices = [_suggest(trial, name, axis) for name, axis in self._axes[case].items()]
        # The design that is run may be a neighbour of this one, so `learn` adds its own trial.
        self._study.tell(trial, state=optuna.trial.TrialState.FAIL)
        design = self._unseen_near(case, choices)
        self.seen.add(design)
        return design

    def learn(self, design: int, results: Sequence[Mapping[str, Any]]) -> None:
        case, choices = self._space.choices(design)
        trial = optuna.trial.create_trial(
            params={"case": case, **dict(zip(self._axes[case], choices, strict=True))},
            distributions={"case": self._cases, **self._axes[case]},
            values=self._losses(results),
        )
        self._study.add_trial(trial)

    def _losses(self, results: Sequence[Mapping[str, Any]]) -> list[float]:
        """Designs outside the limits rank behind all others, the nearest first."""
        if shortfall := sum(map(self._goal.shortfall, results)):
            penalty = _WORSE_THAN_ANY + min(shortfall, _GREATEST_SHORTFALL)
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


def _suggest(trial: optuna.Trial, name: str, axis: BaseDistribution) -> Any:
    if isinstance(axis, CategoricalDistribution):
        return trial.suggest_categorical(name, axis.choices)
    assert isinstance(axis, IntDistribution)
    return trial.suggest_int(name, axis.low, axis.high)
