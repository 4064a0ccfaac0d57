"""The architecture of each point of a study."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from pcsim.arch.description import Architecture
from pcsim.arch.loading import DEFAULT_TABLE, TABLES, build_architecture
from pcsim.errors import InputError
from pcsim.explore.space import Point
from pcsim.explore.study import RECIPE_PREFIX, RUN_KEYS, Study
from pcsim.settings import apply_overrides, find_settings, read_settings
from pcsim.units.registry import UNITS


@dataclass(frozen=True)
class ArchitectureValues:
    """An architecture as it is written. Unlike a built one, it can always be sent to a worker."""

    values: dict[str, Any]
    source: str
    folder: Path  # where the files that it names are looked for

    def build(self) -> Architecture:
        return build_architecture(self.values, self.source, self.folder)

    def without_prices(self) -> Self:
        """A worker then needs no technology table of the user's."""
        values = {k: v for k, v in self.values.items() if k not in ("technology", "prices")}
        return replace(self, values=values)


class Architectures:
    """Reads each file that a study names once, and applies a point's settings to it."""

    def __init__(self, study: Study, folder: Path) -> None:
        self._bases = {}
        for name in study.named("arch"):
            path = find_settings("archs", name, folder).absolute()
            self._bases[name] = ArchitectureValues(read_settings("archs", path), name, path.parent)
        self._tables = {
            name: find_settings(TABLES, name, folder).absolute()
            for name in study.named("technology")
        }
        for grid in study.space.grids:
            self._check_units(map(str, grid.get("arch", ())), [*grid, *study.set])

    def values(self, settings: Point) -> ArchitectureValues:
        overrides = {
            key: value
            for key, value in settings.items()
            if key not in RUN_KEYS and not key.startswith(RECIPE_PREFIX)
        }
        if "technology" in overrides:
            overrides["technology"] = str(self._tables[str(overrides["technology"])])
        base = self._bases[str(settings["arch"])]
        return replace(base, values=apply_overrides(base.values, overrides))

    def description(self) -> dict[str, Any]:
        """The contents of every file that the points are made from."""
        tables = dict(self._tables)
        for name, base in self._bases.items():
            table = base.values.get("technology") or DEFAULT_TABLE
            tables[f"of {name}"] = find_settings(TABLES, table, base.folder)
        return {
            "architectures": {name: base.values for name, base in self._bases.items()},
            "technologies": {name: read_settings(TABLES, path) for name, path in tables.items()},
        }

    def _check_units(self, names: Iterable[str], keys: list[str]) -> None:
        """Setting `tree.depth` of an architecture without a tree would quietly give it one."""
        bases = [self._bases[name] for name in names]
        for key in keys:
            unit, inside, _ = key.partition(".")
            lacking = [base.source for base in bases if base.values.get(unit) is None]
            if inside and unit in UNITS and 0 < len(lacking) < len(bases):
                raise InputError(
                    f"`{lacking[0]}` has no `{unit}` for `{key}` to change; give each "
                    "architecture its own keys under `cases`"
                )
