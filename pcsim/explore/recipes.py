"""The learner of each point of a study."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from pcsim.arch.loading import read_architecture, with_overrides
from pcsim.cache import content_key
from pcsim.errors import InputError
from pcsim.explore.architectures import Architectures
from pcsim.explore.space import Grid, Point
from pcsim.explore.study import RECIPE_PREFIX, Study
from pcsim.learn.energy.recipes import Compress
from pcsim.learn.learner import Learner
from pcsim.learn.registry import make_learner
from pcsim.settings import apply_overrides, find_settings, read_settings

SIMULATED = "simulated"  # as a recipe's `arch`: the architecture of the point itself


def learner_key(learner: Learner) -> str:
    """A digest of its settings, and of the code of any outside unit that it learns for."""
    hardware = learner.architecture().without_prices() if isinstance(learner, Compress) else None
    return content_key(learner, hardware)


class Recipes:
    """Reads each recipe that a study names once, and applies a point's settings to it."""

    def __init__(self, study: Study, folder: Path, architectures: Architectures) -> None:
        self._bases = {
            name: read_settings("models", find_settings("models", name, folder))
            for name in study.named("recipe")
        }
        self._learners: dict[str, Learner] = {}
        self._folder, self._architectures = folder, architectures
        self._read_arch = cache(
            lambda name: read_architecture(find_settings("archs", name, folder))
        )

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
        learner = self._learners[known_as]
        return self._self_contained(learner, settings) if isinstance(learner, Compress) else learner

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

    def _self_contained(self, learner: Compress, settings: Point) -> Compress:
        """With its architecture's values, since a file may be edited, and workers may lack it."""
        if learner.arch == SIMULATED:
            base = self._architectures.values(settings).values
        else:
            base = self._read_arch(learner.arch) if isinstance(learner.arch, str) else learner.arch
        values = with_overrides(base, learner.hardware, f"{RECIPE_PREFIX}arch", self._folder)
        return learner.model_copy(update={"arch": values, "hardware": {}})
