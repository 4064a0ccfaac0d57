"""Whether the first row of a table names its columns or holds data."""

from collections import Counter
from collections.abc import Sequence
from itertools import filterfalse, islice

from pcsim.circuit.variables import Variable
from pcsim.data.words import is_missing_number, is_number, looks_like_number, looks_like_time


def is_header(
    first: list[str], below: list[list[str]], variables: Sequence[Variable] | None
) -> bool:
    """Each cell is compared with those under it, and the majority decides."""
    if variables and {variable.name for variable in variables} <= set(first):
        return True
    if len(first) > 2 and 10 * below.count(first) < len(below):  # files joined, each with a header
        below = [row for row in below if row != first]
    columns = [list(cells) for cells in zip(*below, strict=True)] or [[] for _ in first]
    if is_counting(first):
        return _counts_the_columns(first, columns, variables)
    if not variables and _are_numbered_names(first, columns):
        return True
    states = known_words(variables)
    votes = Counter(_vote(*pair, states) for pair in zip(first, columns, strict=True))
    if votes["number"] and not votes["name"]:
        return False
    return votes["name"] + votes["rare word"] > votes["number"] + votes["state"]


def known_words(variables: Sequence[Variable] | None) -> set[str]:
    """The words, in lower case, that are values and not names."""
    states = (state for variable in variables or () for state in variable.states or ())
    return {"true", "false", "yes", "no", *map(str.lower, states)}


def is_counting(cells: list[str]) -> bool:
    """`0,1,2` is the header that pandas writes for unnamed columns, perhaps after an index."""
    numbers = cells if is_number(cells[0]) else cells[1:]
    counts = ([str(start + step) for step in range(len(numbers))] for start in (0, 1))
    return len(numbers) > 1 and numbers in counts


def _vote(cell: str, column: list[str], states: set[str]) -> str | None:
    if cell.lower() in states:
        return "state"
    if is_missing_number(cell):
        return None
    if _is_quantity(cell):
        return "number"
    if cell in column:
        return "state"
    filled = list(islice(filterfalse(is_missing_number, column), 3))
    return "name" if 2 * sum(map(_is_quantity, filled)) > len(filled) else "rare word"


def _is_quantity(cell: str) -> bool:
    return looks_like_number(cell) or looks_like_time(cell)


def _are_numbered_names(first: list[str], columns: list[list[str]]) -> bool:
    """Rising numbers, such as years or wavelengths, each far outside the values under it."""
    labels = []
    for cell, column in zip(first, columns, strict=True):
        if is_number(cell):
            numbers = [float(other) for other in column if is_number(other)]
            if len(numbers) < 5 or abs(float(cell) - numbers[0]) <= 2 * (
                max(numbers) - min(numbers)
            ):
                return False
            labels.append(float(cell))
    return len(labels) > 1 and labels == sorted(set(labels))


def _counts_the_columns(
    first: list[str], columns: list[list[str]], variables: Sequence[Variable] | None
) -> bool:
    """Such a row is a header if it is too long for chance, or unlike the rows below."""
    if len(first) >= 8 or (not is_number(first[0]) and columns[0][:3] == ["0", "1", "2"]):
        return True
    if variables and len(variables) == len(first) and all(v.cardinality for v in variables):
        pairs = zip(first, variables, strict=True)
        return first[0] == "0" and sum(not _is_state(*pair) for pair in pairs) > 1
    enough = len(columns[0]) >= (3 if first[0] == "0" else 20)
    return enough and any(_stands_out(*pair) for pair in zip(first, columns, strict=True))


def _is_state(cell: str, variable: Variable) -> bool:
    return int(cell) < variable.cardinality or cell in (variable.states or ())


def _stands_out(cell: str, column: list[str]) -> bool:
    """Whether a whole number tops a column of words or fractions, or lies outside a long one."""
    if not is_number(cell):
        return False
    filled = [other for other in column if not is_missing_number(other)]
    numbers = [float(other) for other in filled if is_number(other)]
    if not any(number.is_integer() for number in numbers):
        return bool(filled)
    return len(numbers) >= 20 and not min(numbers) <= int(cell) <= max(numbers)
