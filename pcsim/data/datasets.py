"""Data as rows of numbers: to learn from, or for a model that exists."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from pcsim.circuit.variables import Variable
from pcsim.data.column_types import KINDS, Types, column_kinds, infer_variable
from pcsim.data.matching import match_columns, table_rows
from pcsim.data.named import SPLITS, is_named, named_split
from pcsim.data.registry import read_table
from pcsim.data.splitting import group_column, split_rows
from pcsim.data.table import Column, Table, array_table, stacked
from pcsim.errors import InputError


@dataclass(frozen=True, eq=False)
class Splits:
    """Rows are float64, one column a variable, with NaN for a missing value."""

    variables: tuple[Variable, ...]
    train: np.ndarray
    valid: np.ndarray
    test: np.ndarray
    left_out: Mapping[str, str] = field(default_factory=dict)  # a column, and why it is no variable


def load_rows(data: Any, variables: Sequence[Variable]) -> np.ndarray:
    """A file, array or DataFrame matched to a model's variables. A name gives its test split."""
    table = _named_table(data, "test") if is_named(data) else read_table(data, variables)
    return table_rows(table, match_columns(table, variables), variables)


def load_splits(
    data: Any,
    valid: Any = None,
    test: Any = None,
    split: str | None = None,
    seed: int = 0,
    types: Types = None,
    variables: Sequence[Variable] | None = None,
) -> Splits:
    """Data to learn from. Of `valid` and `test`, what is not given is split off from `data`.

    Column types are inferred and `types` overrides them, unless a model's `variables` are given.
    """
    if is_named(data):
        if valid is not None or test is not None or split:
            raise InputError(f"{data} brings its own splits; leave out --valid, --test and --split")
        if not types and not variables:
            train, valid, test = (named_split(data, part).astype(np.float64) for part in SPLITS)
            return Splits((Variable(),) * train.shape[1], train, valid, test)
        return _splits({part: _named_table(data, part) for part in SPLITS}, types, variables)
    if split and valid is not None and test is not None:
        raise InputError("give either --split, or --valid and --test")
    given = zip(SPLITS, (data, valid, test), strict=True)
    tables = {name: read_table(part, variables) for name, part in given if part is not None}
    return _splits(tables, types, variables, split, seed)


def _named_table(name: str, split: str) -> Table:
    return array_table(name, named_split(name, split))


def _splits(
    tables: dict[str, Table],
    types: Types,
    variables: Sequence[Variable] | None,
    split: str | None = None,
    seed: int = 0,
) -> Splits:
    left_out: dict[str, str] = {}
    if variables is None:
        variables, positions, left_out = _infer(tables, types, split)
    elif types:
        raise InputError("the model fixes the types of the columns; leave out --type")
    else:
        positions = {name: match_columns(table, variables) for name, table in tables.items()}
    parts = {name: table_rows(table, positions[name], variables) for name, table in tables.items()}
    filled = {name: np.flatnonzero(~np.isnan(rows).all(axis=1)) for name, rows in parts.items()}
    for name, table in tables.items():
        if not len(filled[name]):
            raise InputError(f"{table.source}: there are no rows with values; give some")
    whole, absent = parts["train"], [name for name in SPLITS if name not in tables]
    chosen = split_rows(tables["train"], filled["train"], split, len(absent), seed)
    parts = {name: rows[filled[name]] for name, rows in parts.items() if name != "train"}
    parts |= {name: whole[rows] for name, rows in zip(["train", *absent], chosen, strict=True)}
    return Splits(tuple(variables), parts["train"], parts["valid"], parts["test"], left_out)


def _infer(
    tables: dict[str, Table], types: Types, split: str | None
) -> tuple[list[Variable], dict[str, list[int]], dict[str, str]]:
    """The variables, their columns in each table, and the columns that are left out."""
    train = tables["train"]
    if not len(train):
        raise InputError(f"{train.source}: there are no rows with values; give some")
    kinds = column_kinds(train, types)
    if (group := group_column(train, split)) is not None:
        kinds[group] = "group"
    left_out = {p: kind for p, kind in sorted(kinds.items()) if kind not in KINDS[:-1]}
    kept = [position for position in range(len(train.columns)) if position not in left_out]
    if not kept:
        raise InputError(f"{train.source}: no column is a variable; choose some with --type")
    names = [train.columns[position].name for position in kept]
    if repeated := [name for name, count in Counter(names).items() if name and count > 1]:
        raise InputError(f"{train.source}: two columns are named `{repeated[0]}`; rename one")

    # The states and ranges cover every split, so that the model can be scored on them all.
    named = [Variable(name=name) for name in names]
    positions = {
        name: kept if table.names == train.names else match_columns(table, named)
        for name, table in tables.items()
    }
    aligned = []
    for name, table in tables.items():
        moved = dict(zip(kept, (table.columns[p] for p in positions[name]), strict=True))
        blank = Column(None, np.full(len(table), np.nan))
        columns = tuple(moved.get(position, blank) for position in range(len(train.columns)))
        aligned.append(replace(table, columns=columns))
    together = stacked(aligned)
    variables = [infer_variable(together, position, kinds.get(position)) for position in kept]
    return variables, positions, {train.label(position): why for position, why in left_out.items()}
