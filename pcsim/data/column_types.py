"""What kind of variable each column of a table is."""

import re
from collections.abc import Iterable, Mapping

import numpy as np

from pcsim import limits
from pcsim.circuit.variables import Variable
from pcsim.data.columns import Columns, select_names
from pcsim.data.roles import roles
from pcsim.data.table import Table, number_text
from pcsim.data.words import TRUTH, is_missing, is_missing_number, looks_like_number
from pcsim.errors import InputError, suggestion

KINDS = ("discrete", "count", "continuous", "ignore")
_OTHER_NAMES = {"binary": "discrete", "categorical": "discrete"}
_MOST_CODES = 16  # whole numbers below this are taken for states, and larger ones for counts

Types = Mapping[Columns, str] | Iterable[str] | str | None


def column_kinds(table: Table, types: Types) -> dict[int, str]:
    """The kinds that the user chose, over the roles of columns that are no variables."""
    kinds = {position: role for position, role in enumerate(roles(table.columns)) if role}
    kinds |= table.kinds
    for columns, kind in types.items() if isinstance(types, Mapping) else _parse_types(types):
        kind = _OTHER_NAMES.get(kind, kind)
        if kind not in KINDS:
            raise InputError(f"--type: there is no kind `{kind}`; {suggestion(kind, KINDS)}")
        if columns == "*":
            columns = [
                position
                for position in range(len(table.columns))
                if kinds.get(position, kind) in KINDS
            ]
        kinds |= dict.fromkeys(select_names(columns, table.names), kind)
    return kinds


def infer_variable(table: Table, position: int, kind: str | None) -> Variable:
    """The variable of a column, of the kind given or else the one that its cells suggest."""
    column = table.columns[position]
    has_words = not all(map(is_missing_number, column.words))
    numbers = column.numbers[np.isfinite(column.numbers)]
    if kind is None:
        kind = _kind_of_words(table, position) if has_words else _kind_of_numbers(numbers)
    if kind != "discrete":
        return Variable("count" if kind == "count" else "continuous", 0, column.name)
    if not has_words and _are_counts(numbers) and numbers.max(initial=0) < limits.STATES:
        return Variable("discrete", max(2, int(numbers.max(initial=0)) + 1), column.name)
    words = [word for word in column.words if has_words and not is_missing(word)]
    states = (*map(number_text, np.unique(numbers)), *_distinct_states(words))
    if len(states) > limits.STATES:
        raise InputError(
            f"{table.source}: column {table.label(position)} has {len(states):,} states, past the "
            f"limit of {limits.STATES:,}; leave it out with --type {table.label(position)}=ignore"
        )
    return Variable("discrete", len(states), column.name, states)


def _parse_types(types: Iterable[str] | str | None) -> list[tuple[Columns, str]]:
    """`a,b=count,3-5=continuous` holds two choices."""
    pairs = []
    for text in [types] if isinstance(types, str) else types or ():
        if not re.search(r"=\s*\w+\s*$", text):
            raise InputError(f"--type {text}: write it as COLUMNS=KIND, such as age=continuous")
        pairs += re.findall(r"\s*(.+?)\s*=\s*(\w+)\s*(?:,|$)", text)
    return pairs


def _are_counts(numbers: np.ndarray) -> bool:
    return bool(((numbers >= 0) & (numbers == np.floor(numbers))).all())


def _kind_of_numbers(numbers: np.ndarray) -> str:
    if _are_counts(numbers):
        return "discrete" if numbers.max(initial=0) < _MOST_CODES else "count"
    return "discrete" if np.isin(numbers, (-1, 0, 1)).all() else "continuous"


def _kind_of_words(table: Table, position: int) -> str:
    """States, unless they are more likely slips among numbers, or numbers that we cannot read."""
    column, label = table.columns[position], table.label(position)
    is_word = column.holds(lambda word: not is_missing_number(word))
    is_amount = column.holds(looks_like_number)
    amounts = np.count_nonzero(~np.isnan(column.numbers) | is_amount)
    if amounts > np.count_nonzero(is_word & ~is_amount):
        remedy = f"correct it, or take the cells as states with --type '{label}=discrete'"
        raise table.cell_error(int(np.argmax(is_word)), position, f"is not a number; {remedy}")
    return "discrete"


def _distinct_states(words: list[str]) -> list[str]:
    """In alphabetical order. `Yes`, `yes` and `Y` are one state, with its first spelling."""
    if {TRUTH.get(word.lower()) for word in words} == {0, 1}:
        return [next(word for word in words if TRUTH[word.lower()] == truth) for truth in (0, 1)]
    return sorted(words)
