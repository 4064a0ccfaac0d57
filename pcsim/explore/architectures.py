"""The architecture of each point of a study."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from pcsim.arch.description import Architecture
from pcsim.arch.loading import DEFAULT_TABLE, TABLES, build_architecture, refuse_absent_units
from pcsim.explore.space import Point
from pcsim.explore.study import RECIPE_PREFIX, RUN_KEYS, Study
from pcsim.settings import apply_overrides, find_settings, folder_of, read_settings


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
            path = find_settings("archs", name, folder)
            beside = folder_of(path, folder).absolute()
            self._bases[name] = ArchitectureValues(read_settings("archs", path), name, beside)
        self._tables = {
            name: find_settings(TABLES, name, folder).absolute()
            for name in study.named("technology")
        }
        for grid in study.space.grids:
            for name in map(str, grid.get("arch", [study.settings_of({})["arch"]])):
                refuse_absent_units(self._bases[name].values, [*grid, *study.set], name)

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
