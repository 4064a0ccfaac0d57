"""From an architecture file and its overrides to a checked Architecture."""

import json
from collections.abc import Collection, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from pcsim.arch.description import Architecture, Chip
from pcsim.errors import InputError, suggestion
from pcsim.files import PathLike
from pcsim.settings import (
    Overrides,
    apply_overrides,
    find_settings,
    folder_of,
    parse_overrides,
    read_settings,
    validate,
)
from pcsim.technology.delay import fastest_clock_hz
from pcsim.technology.table import Technology
from pcsim.units.registry import UNITS, unit_class
from pcsim.units.unit import Unit

TABLES = "archs/technology"
DEFAULT_TABLE = "45nm"
DRAM_STANDARDS = ("ddr", "hbm2", "gddr6")  # a table may lack one, or price others


def load_architecture(name_or_path: PathLike, overrides: Overrides = ()) -> Architecture:
    path = find_settings("archs", name_or_path)
    values, changes = read_settings("archs", path), parse_overrides(overrides)
    refuse_absent_units(values, changes, name_or_path)
    return build_architecture(apply_overrides(values, changes), name_or_path, folder_of(path))


def refuse_absent_units(values: Mapping[str, Any], keys: Collection[str], source: PathLike) -> None:
    """Setting `tree.depth` of an architecture without a tree would quietly give it one."""
    for key in keys:
        unit = str(key).partition(".")[0]
        if unit in UNITS and values.get(unit) is None and unit not in keys:
            raise InputError(
                f"`{source}` has no `{unit}` for `{key}` to change; "
                f"leave the key out, or add such a unit by also setting {unit}={{}}"
            )


def build_architecture(
    values: Mapping[str, Any], source: PathLike, beside: Path = Path()
) -> Architecture:
    """Files that `values` name are looked for in `beside`. A section set to null is left out."""
    sections = _without_nulls(values)
    table = sections.pop("technology", DEFAULT_TABLE)
    technology = load_technology(table, sections.pop("prices", {}), source, beside)
    chip_values = {key: sections.pop(key) for key in Chip.model_fields if key in sections}
    if isinstance(chip_values.get("memory"), Mapping):
        chip_values["memory"] = _without_nulls(chip_values["memory"])
    chip = validate(Chip, chip_values, source)
    if chip.clock > (fastest := fastest_clock_hz()):
        raise InputError(
            f"{source}: clock: a register and a gate must fit in one cycle; "
            f"set it to {int(fastest / 1e6)} MHz or less"
        )
    units = {str(key): _unit(str(key), sections[key], source, beside) for key in sections}
    if not units:
        raise InputError(f"{source}: there is no unit; add a section such as `tree: {{depth: 3}}`")
    architecture = Architecture(chip, units, technology)
    _check_memory(architecture, source)
    return architecture


def load_technology(
    table: Any = DEFAULT_TABLE, prices: Any = None, source: PathLike = "", beside: Path = Path()
) -> Technology:
    """A table by name or path, with the changes in `prices`."""
    if not isinstance(table, str) or not isinstance(prices, Mapping | None):
        raise InputError(f"{source}: `technology` names a table, and `prices` holds changes to it")
    try:
        path = find_settings(TABLES, table, beside)
    except InputError as error:
        raise InputError(f"{source}: technology: {error}") from None
    changes = json.dumps(prices or {}, default=str)
    return _technology(path, path.stat().st_mtime_ns, changes)


@lru_cache(maxsize=256)
def _technology(path: Path, modified: int, changes: str) -> Technology:
    values = apply_overrides(_table_values(path, modified), json.loads(changes))
    return validate(Technology, values, path.stem if changes == "{}" else "prices")


@lru_cache(maxsize=16)
def _table_values(path: Path, modified: int) -> dict[str, Any]:
    return read_settings(TABLES, path)


def _without_nulls(section: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in section.items() if value is not None}


def _unit(name: str, section: Any, source: PathLike, beside: Path) -> Unit:
    """A section is a unit if it is named after a kind or says `kind`."""
    if not (isinstance(section, Mapping) and (name in UNITS or "kind" in section)):
        if name in UNITS:
            raise InputError(
                f"{source}: {name}: expected the unit's keys, or {{}} for its defaults"
            )
        known = [*Chip.model_fields, "technology", "prices", *UNITS]
        raise InputError(f"{source}: unknown key `{name}`; {suggestion(name, known)}")
    parameters = dict(section)
    try:
        kind = unit_class(str(parameters.pop("kind", name)), beside)
    except InputError as error:
        raise InputError(f"{source}: {name}.kind: {error}") from None
    return validate(kind, parameters, f"{source}: {name}")


def _check_memory(architecture: Architecture, source: PathLike) -> None:
    chip = architecture.chip
    if chip.evidence_level not in (None, *chip.memory):
        raise InputError(
            f"{source}: evidence_level: there is no level `{chip.evidence_level}` under `memory`"
        )
    for name, level in chip.memory.items():
        if name in (*architecture.units, "leakage", "port") or "." in name:
            raise InputError(f"{source}: memory.{name}: that name is taken; choose another")
        standards = dict.fromkeys([*DRAM_STANDARDS, *architecture.technology.dram_pj])
        if level.standard not in (None, *standards):
            raise InputError(
                f"{source}: memory.{name}.standard: there is no `{level.standard}`; "
                f"{suggestion(str(level.standard), standards)}"
            )
        most = level.width * chip.clock
        if level.kind != "dram" and (level.bandwidth or 0) > most * (1 + 1e-3):
            raise InputError(
                f"{source}: memory.{name}.bandwidth: a port moves at most one word a cycle, "
                f"{most / 1e9:.3g} GB/s; raise `width` or `ports` instead"
            )
