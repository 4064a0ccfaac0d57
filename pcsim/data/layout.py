"""Where the table is in a text file: its delimiter, any title above it, and its header."""

import csv
import io
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from pcsim.circuit.variables import Variable
from pcsim.data.header import is_counting, is_header, known_words
from pcsim.data.words import is_missing, looks_like_number, looks_like_time, unescaped
from pcsim.errors import InputError

_SAMPLE_CHARACTERS = 1 << 16
_SAMPLE_LINES = 30  # at least, however wide they are
_DELIMITERS = "\t;|,"  # a tie goes to the earlier, since `1,5;2,5` holds decimal commas


class Row(NamedTuple):
    line: int
    cells: list[str]
    end: int  # the offset of the text after it


@dataclass(frozen=True)
class Layout:
    delimiter: str
    names: list[str | None]
    start: int  # the offset of the text below the header


def rows_of(text: str, delimiter: str) -> Iterator[Row]:
    """The rows that are not blank lines. Slow: for a sample, or to find the line of a mistake."""
    stream = io.StringIO(text)
    reader = csv.reader(stream, delimiter=delimiter, skipinitialspace=True)
    line, start = 1, 0
    try:
        for cells in reader:
            if len(cells) > 1 or text[start : stream.tell()].strip():
                yield Row(line, [unescaped(cell.strip()) for cell in cells], stream.tell())
            line, start = reader.line_num + 1, stream.tell()
    except csv.Error:
        raise InputError(f"line {line}: a cell never ends; is a closing quote missing?") from None


def find_delimiter(text: str) -> str:
    """The one that cuts most lines alike. Spaces count only between numbers."""
    sample = _sample(text)
    agreement = {}
    for delimiter in (delimiter for delimiter in _DELIMITERS if delimiter in sample):
        widths = [len(row.cells) for row in rows_of(sample, delimiter)]
        width = _commonest(widths)
        if width > 1:
            agreement[delimiter] = widths.count(width) / len(widths)
    if agreement:
        return max(agreement, key=agreement.__getitem__)
    last_line = sample.strip().rpartition("\n")[2].split()
    return " " if len(last_line) > 1 and any(map(_is_plain_number, last_line)) else ","


def find_layout(text: str, delimiter: str, variables: Sequence[Variable] | None) -> Layout:
    """`variables` are those of the model that the table is meant for, if there is one yet."""
    rows = list(rows_of(_sample(text), delimiter))
    if not rows:
        raise InputError("line 1: the file is empty; it should hold a table")
    width = _commonest([len(row.cells) for row in rows])
    top = _first_table_row(rows, width, known_words(variables))
    first, below = rows[top], [row.cells for row in rows[top + 1 :] if len(row.cells) == width]
    names = [first.cells[0].removeprefix("#").strip(), *first.cells[1:]]
    if delimiter == " " and not names[0]:
        names = names[1:]  # NumPy writes `# ` before a header
    if len(names) == width - 1 and below and _is_row_label(below, width):
        names = ["", *names]  # R gives its row names no header cell
    if len(names) != width:
        raise wrong_width(first, width)
    if is_header(names, below, variables):
        invented = is_counting(names)
        return Layout(delimiter, [None if invented else name or None for name in names], first.end)
    titles = [row for row in rows[:top] if any(row.cells)]
    if titles and delimiter == "," and width == 2 and " " not in titles[-1].cells[0]:
        raise InputError(
            f"line {titles[-1].line}: one name stands above lines of two cells; if these are "
            "numbers with decimal commas use points, and otherwise name both columns"
        )
    return Layout(delimiter, [None] * width, titles[-1].end if titles else 0)


def wrong_width(row: Row, width: int) -> InputError:
    return InputError(
        f"line {row.line}: {len(row.cells)} cells, where the table has {width}; is the line "
        "cut short, or a delimiter missing or not in quotes?"
    )


def _sample(text: str) -> str:
    end = 0
    for _ in range(_SAMPLE_LINES):
        end = text.find("\n", end) + 1 or len(text)
    return text[: text.find("\n", max(end, _SAMPLE_CHARACTERS)) + 1 or len(text)]


def _commonest(widths: list[int]) -> int:
    """Of equally common widths the larger, since titles and cut lines are narrower."""
    return max(Counter(widths).items(), key=lambda item: item[::-1], default=(0, 0))[0]


def _is_plain_number(text: str) -> bool:
    return looks_like_number(text) and not text.endswith(",")


def _first_table_row(rows: list[Row], width: int, states: set[str]) -> int:
    """The first row that is neither a title, a comment nor a row of bare delimiters."""
    for position, row in enumerate(rows[:-1]):
        if any(row.cells) and not _is_title(row, islice(rows, position + 1, None), width, states):
            return position
    return len(rows) - 1


def _is_title(row: Row, below: Iterator[Row], width: int, states: set[str]) -> bool:
    opening = row.cells[0]
    if is_missing(opening) or looks_like_number(opening) or opening.lower() in states:
        return False
    following = next(below)
    if len(row.cells) == width and any(
        other.cells[0] == opening for other in (following, *below) if other.cells
    ):
        return False
    stands_apart = following.line > row.line + 1 or not any(following.cells)
    if len(row.cells) == width:
        is_sparse = 2 * sum(map(bool, row.cells)) <= width and not looks_like_time(opening)
        return is_sparse or (width == 1 and stands_apart and " " in opening)
    is_prose = " " in opening.removeprefix("# ") or 2 * len(row.cells) <= width
    return is_prose or (stands_apart and len(row.cells) < width - 1)


def _is_row_label(below: list[list[str]], width: int) -> bool:
    """Whether the first column labels the rows, and not merely the last one is empty."""
    return len({cells[0] for cells in below}) == len(below) > 2 and any(c[width - 1] for c in below)
