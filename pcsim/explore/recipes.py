"""The learner of each point of a study."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from pcsim.errors import InputError
from pcsim.explore.space import Grid, Point
from pcsim.explore.study import RECIPE_PREFIX, Study
from pcsim.learn.learner import Learner
from pcsim.learn.registry import make_learner
from pcsim.settings import apply_overrides, find_settings, read_settings


class Recipes:
    """Reads each recipe that a study names once, and applies a point's settings to it."""

    def __init__(self, study: Study, folder: Path) -> None:
        self._bases = {
            name: read_settings("models", find_settings("models", name, folder))
            for name in study.named("recipe")
        }
        self._learners: dict[str, Learner] = {}

    def learner(self, settings: Point) -> Learner:
        name = str(settings["recipe"])
        overrides = {
            key.removeprefix(RECIPE_PREFIX): value
            for key, value in settings.items()
            if key.startswith(RECIPE_PREFIX)
        }
        if (known_as := f"{name} {overrides}") not in self._learners:
            values = apply_overrides(self._bases[name], overrides)
            self._learners[known_as] = make_learner(values, name)
        return self._learners[known_as]

    def same_run(self, settings: Point, grid: Grid) -> list[Learner]:
        """The learners of the grid that one run serves along with this point's, itself included."""
        learner = self.learner(settings)
        if not (setting := learner.curve_setting) or (key := RECIPE_PREFIX + setting) not in grid:
            return [learner]
        learners = []
        for value in grid[key]:
            with suppress(InputError):  # its own point reports it
                learners.append(self.learner(settings | {key: value}))
        return sorted(learners, key=lambda other: getattr(other, setting))

    def description(self) -> dict[str, Any]:
        return {"recipes": self._bases}
