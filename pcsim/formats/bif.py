"""Bayesian networks in the Bayesian Interchange Format."""

import graphlib
import math
import re
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from pcsim import limits
from pcsim.circuit.circuit import Circuit
from pcsim.circuit.factors import Factor, FactorNetwork, compile_network
from pcsim.circuit.variables import Variable
from pcsim.errors import InputError, listing
from pcsim.formats.source import Source, error_at

_QUOTED = r'"[^"\n]*"'
_REMARK = re.compile(
    rf"({_QUOTED})|//.*|/\*(?s:.*?)(?:\*/|\Z)|(?<=[{{;\n])[ \t]*property\s(?:{_QUOTED}|[^;\n])*+;"
)
_BLOCK = re.compile(
    r"\s*+(network|variable|probability)\b([^{}]*+)\{((?:[^{}]++|\{[^{}]*+\})*+)\}(?:\s*;)?"
)
_TYPE = re.compile(r"\s*type\s+discrete\s*\[\s*(\d{1,9})\s*\]\s*=?\s*\{(.*)\}[\s;]*", re.DOTALL)
_ROW = re.compile(r"(table|default|\(.*\))(.*)", re.DOTALL)


def read(source: Source) -> Circuit:
    text = _REMARK.sub(lambda remark: remark[1] or "\n" * remark[0].count("\n"), source.text)
    blocks = list(_blocks(text))
    variables: dict[str, Variable] = {}
    for block in (block for block in blocks if block[1] == "variable"):
        with _at(text, block.start(1)):
            name = block[2].strip().strip('"')
            if name in variables:
                raise InputError(f"the variable {name} is declared twice")
            variables[name] = _variable(name, block[3])
    positions = {name: position for position, name in enumerate(variables)}
    parents: dict[str, list[str]] = {}
    factors = []
    for block in (block for block in blocks if block[1] == "probability"):
        with _at(text, block.start(1)):
            child, *given = _family(block[2], variables)
            if child in parents:
                raise InputError(f"{child} has two probability blocks")
            parents[child] = given
        family = [*given, child]
        table = _table(text, block, [variables[name] for name in family])
        factors.append(Factor(tuple(positions[name] for name in family), table))
    with _at(text, len(text.rstrip())):
        _require_network(list(variables), parents)
    return compile_network(FactorNetwork(tuple(variables.values()), factors))


@contextmanager
def _at(text: str, offset: int) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise error_at(text, offset, error) from None


def _blocks(text: str) -> Iterator[re.Match[str]]:
    offset = 0
    while block := _BLOCK.match(text, offset):
        yield block
        offset = block.end()
    if rest := text[offset:].lstrip():
        problem = "expected a whole `variable` or `probability` block; is the file cut short?"
        raise error_at(text, len(text) - len(rest), problem)


def _names(text: str, count: int | None = None) -> list[str]:
    """Names in quotes, or between commas, or else between spaces."""
    if '"' in text:
        return [name.strip('"') for name in re.findall(rf'{_QUOTED}|[^\s,"]+', text)]
    names = text.split(",") if "," in text or count == 1 else text.split()
    return [name.strip() for name in names if name.strip()]


def _variable(name: str, body: str) -> Variable:
    declared = _TYPE.fullmatch(body)
    if not declared:
        raise InputError(f"expected `type discrete [ n ] {{ states }};` for {name}")
    count = int(declared[1])
    states = tuple(_names(declared[2], count))
    if not 1 <= count == len(states) == len(set(states)) <= limits.STATES:
        raise InputError(f"{name} should have {count} different states, not {listing(states)}")
    return Variable("discrete", count, name, states)


def _family(heading: str, variables: dict[str, Variable]) -> list[str]:
    """The child and then its parents, from `( X | A, B )` or `( X A B )`."""
    names = _names(heading.strip().removeprefix("(").removesuffix(")").replace("|", ","))
    names = [part for name in names for part in ([name] if name in variables else name.split())]
    if unknown := [name for name in names if name not in variables]:
        raise InputError(f"no variable {unknown[0]} is declared")
    size = math.prod(variables[name].cardinality for name in names)
    if not 1 <= len(names) <= limits.FACTOR_VARIABLES or size > limits.NETWORK_TABLE_ENTRIES:
        raise InputError(
            f"a table needs from 1 to {limits.FACTOR_VARIABLES} variables, and at most "
            f"{limits.NETWORK_TABLE_ENTRIES:,} entries"
        )
    return names


def _table(text: str, block: re.Match[str], family: list[Variable]) -> np.ndarray:
    """One axis for each parent, and the last for the child."""
    table = np.full([variable.cardinality for variable in family], np.nan)
    default = np.full(table.shape[-1], np.nan)
    for statement in re.finditer(r"[^;\s][^;]*", block[3]):
        with _at(text, block.start(3) + statement.start()):
            row = _ROW.fullmatch(statement[0])
            if not row:
                raise InputError("expected `table`, `default` or `(states)`, then numbers")
            numbers = np.array(row[2].replace(",", " ").split(), np.float64)
            expected = table.size if row[1] == "table" else len(default)
            if len(numbers) != expected:
                raise InputError(f"{len(numbers)} numbers, where {expected} are needed")
            if row[1] == "default":
                default = numbers
                continue
            index = () if row[1] == "table" else _row_index(row[1][1:-1], family[:-1])
            if not np.isnan(table[index]).all():
                raise InputError("this row is given twice")
            table[index] = _unflattened(numbers, table.shape) if row[1] == "table" else numbers
    table = np.where(np.isnan(table), default, table)
    if np.isnan(table).any():
        raise error_at(
            text, block.start(1), f"rows are missing from the table of {family[-1].name}"
        )
    return table


def _row_index(text: str, parents: list[Variable]) -> tuple[int, ...]:
    states = _names(text, len(parents))
    if len(states) != len(parents):
        raise InputError(f"{len(states)} states are named for {len(parents)} parents")
    index = []
    for state, parent in zip(states, parents, strict=True):
        if not parent.states or state not in parent.states:
            raise InputError(f"{parent.name} has no state `{state}`")
        index.append(parent.states.index(state))
    return tuple(index)


def _unflattened(numbers: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    """The child changes slowest, by the standard. Where it is fastest, only that order adds up."""
    standard = np.moveaxis(numbers.reshape(shape[-1], *shape[:-1]), 0, -1)
    orders = (standard, numbers.reshape(shape))
    return next((table for table in orders if np.allclose(table.sum(-1), 1, atol=1e-3)), standard)


def _require_network(names: list[str], parents: dict[str, list[str]]) -> None:
    absent = [name for name in names if name not in parents]
    if absent or not names:
        lacking = listing(absent) or "any variable"
        raise InputError(f"there is no probability block for {lacking}; is the file cut short?")
    try:
        graphlib.TopologicalSorter(parents).prepare()
    except graphlib.CycleError as cycle:
        raise InputError(f"the arcs form a cycle through {listing(cycle.args[1])}") from None
