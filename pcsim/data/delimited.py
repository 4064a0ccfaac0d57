"""Tables in text files."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from pcsim.circuit.variables import Variable
from pcsim.data.cells import decimal_mark, to_column
from pcsim.data.header import known_words
from pcsim.data.layout import Layout, Row, find_delimiter, find_layout, rows_of, wrong_width
from pcsim.data.table import Table, require_size
from pcsim.errors import InputError
from pcsim.files import naming

_TOTAL = re.compile(r"\s*((grand )?totals?|sum|summe|gesamt):?\s*", re.IGNORECASE)


def text_table(
    source: str, text: str, variables: Sequence[Variable] | None, delimiter: str | None = None
) -> Table:
    with naming(source):
        delimiter = delimiter or find_delimiter(text)
        if delimiter == " ":
            text = re.sub(r"(?m)^[ \t]+|[ \t]+$|(?<= ) +", "", text)
        return _read(source, text, find_layout(text, delimiter, variables), known_words(variables))


def _read(source: str, text: str, layout: Layout, states: set[str]) -> Table:
    def body_rows() -> Iterator[Row]:
        return (row for row in rows_of(text, layout.delimiter) if row.end > layout.start)

    def place(row: int) -> str:
        return f"line {next(islice(body_rows(), row, None)).line}"

    def cell_place(row: int, position: int) -> str:
        return f"{place(row)} (`{cells[position][row]}`)"

    body, width = text[layout.start :], len(layout.names)
    require_size(source, body.count("\n"), width)
    try:
        cells = _split(body, layout.delimiter, width)
    except pa.ArrowInvalid as error:
        wrong = next((row for row in body_rows() if len(row.cells) != width), None)
        raise wrong_width(wrong, width) if wrong else InputError(f"its cells: {error}") from None
    if problem := _fault_of_last_row(cells, body, states):
        raise InputError(f"{place(len(cells[0]) - 1)}: {problem}")
    commas_in_cells = '"' in body if layout.delimiter == "," else "," in body
    in_doubt = commas_in_cells or (layout.delimiter == ";" and "." in body)
    mark = decimal_mark(cells, layout.delimiter, cell_place) if in_doubt else "."
    columns = (to_column(*pair, mark) for pair in zip(layout.names, cells, strict=True))
    return Table(source, tuple(columns), lambda row: f"{source}, {place(row)}")


def _fault_of_last_row(cells: list[pa.Array], body: str, states: set[str]) -> str | None:
    if not len(cells[0]):
        return None
    first, last = (cells[position][-1].as_py() or "" for position in (0, -1))
    if body.count('"') % 2 and "\n" in last:
        return "a quote is never closed; is the file cut short?"
    is_state = first.lower() in states or pc.index(cells[0], first).as_py() < len(cells[0]) - 1
    if _TOTAL.fullmatch(first) and not is_state:
        return "this looks like a row of totals; delete it"
    is_only_gap = sum(column.null_count for column in cells) == 1 and len(cells[0]) > 10
    if is_only_gap and not last and not body.endswith("\n"):
        return "the file ends before the last cell; if that is meant to be empty, end the line"
    return None


def _split(body: str, delimiter: str, width: int) -> list[pa.Array]:
    """The text of each column."""
    if '"' in body:
        body = re.sub(f'(?<={re.escape(delimiter)}) +"', '"', body)
    if width == 1:
        body = re.sub(r"(?m)^[ \t]+$", "", body)
    names = list(map(str, range(width)))
    table = csv.read_csv(
        pa.py_buffer(body.encode() + b"\n"),
        csv.ReadOptions(column_names=names, use_threads=False, block_size=1 << 24),
        csv.ParseOptions(
            delimiter=delimiter,
            newlines_in_values='"' in body,
            invalid_row_handler=lambda row: "error" if row.text.strip() else "skip",
        ),
        csv.ConvertOptions(
            column_types=dict.fromkeys(names, pa.large_string()),
            null_values=[""],
            strings_can_be_null=True,
        ),
    )
    return table.columns
