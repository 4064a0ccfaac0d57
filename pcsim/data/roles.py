"""Columns that describe a row without being variables."""

import re

import numpy as np

from pcsim.data.table import Column
from pcsim.data.words import is_missing, looks_like_number, looks_like_time

_INDEX_NAME = re.compile(r"unnamed: ?0|index|idx|row|#|no\.?|nr\.?|(.*[ _])?id", re.IGNORECASE)
_TIME_NAME = re.compile(r"t|date|datetime|timestamp|time([ _].*)?", re.IGNORECASE)
_BEYOND_CHANCE = 8  # rows
_LEAST_DATE = 10_000  # days since 1900, seconds since 1970 and 20240131 all lie above this


def role(column: Column, is_corner: bool) -> str | None:
    """`empty`, `time`, `index` or None. The corner is a blank first cell of a header."""
    words = [word for word in column.words if not is_missing(word)]
    numbers = column.numbers[~np.isnan(column.numbers)]
    if not words and not len(numbers):
        return "empty"
    if words and not len(numbers) and all(map(looks_like_time, words[:100])):
        return "time"
    if is_corner or (column.name or "").lower() == "unnamed: 0":
        return "index"
    if words:
        filled = np.count_nonzero(column.holds(lambda word: not is_missing(word)))
        is_label = not len(numbers) and not looks_like_number(words[0])
        return "index" if is_label and len(words) == filled >= 2 * _BEYOND_CHANCE else None
    return _role_of_numbers(column.name or "", numbers)


def roles(columns: tuple[Column, ...]) -> list[str | None]:
    has_corner = len(columns) > 1 and not columns[0].name and bool(columns[1].name)
    return [role(column, has_corner and position == 0) for position, column in enumerate(columns)]


def _role_of_numbers(name: str, numbers: np.ndarray) -> str | None:
    if name.lower() in ("date", "datetime", "timestamp") and numbers.min() > _LEAST_DATE:
        return "time"
    if len(numbers) > 2 and _TIME_NAME.fullmatch(name):
        earlier, later = numbers[:-1], numbers[1:]
        if (earlier < later).all() or (earlier > later).all():
            return "time"
    if len(numbers) > 2 and _INDEX_NAME.fullmatch(name):
        is_whole = (numbers == np.floor(numbers)).all()
        return "index" if is_whole and len(np.unique(numbers)) == len(numbers) else None
    counts_up = (
        numbers[-1] == numbers[0] + len(numbers) - 1 and (numbers[1:] == numbers[:-1] + 1).all()
    )
    return "index" if counts_up and len(numbers) >= _BEYOND_CHANCE else None
