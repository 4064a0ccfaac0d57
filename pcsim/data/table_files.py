"""The readers of each kind of table file, and of tables in memory."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import pyarrow as pa

from pcsim import limits
from pcsim.circuit.variables import Variable
from pcsim.data.cells import to_column
from pcsim.data.delimited import text_table
from pcsim.data.table import Table, array_table, is_matrix, require_size
from pcsim.errors import InputError
from pcsim.files import read_bytes, read_text

# A formula that a program wrote and no spreadsheet has computed would pass for an empty cell.
_UNCOMPUTED = re.compile(rb'(?<!t="str")><f>[^<]*</f>(?:<v\s*/>|<v></v>)?</c>')


def read_delimited(path: str, variables: Sequence[Variable] | None) -> Table:
    return text_table(path, read_text(path), variables)


def read_parquet(path: str, variables: Sequence[Variable] | None) -> Table:
    from pyarrow import parquet

    with _reading(path, "a Parquet file"):
        file = parquet.ParquetFile(pa.py_buffer(read_bytes(path)))
        require_size(path, file.metadata.num_rows, file.metadata.num_columns)
        table = file.read()
        index = (table.schema.pandas_metadata or {}).get("index_columns", [])
        table = table.drop_columns([name for name in index if "__index_level_" in name])
        return _arrow_table(path, table.column_names, table.columns)


def read_workbook(path: str, variables: Sequence[Variable] | None) -> Table:
    """The one sheet that holds a table. As text, it is searched for a title and header too."""
    import openpyxl

    with _reading(path, "an .xlsx workbook"):
        content = io.BytesIO(read_bytes(path))
        _check_workbook(path, zipfile.ZipFile(content))
        book = openpyxl.load_workbook(content, read_only=True, data_only=True)
        visible = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
        sheets = {sheet.title: _sheet_text(path, sheet) for sheet in visible}
    filled = [title for title, text in sheets.items() if text.strip()]
    filled = [title for title in filled if "," in sheets[title]] or filled
    if len(filled) != 1:
        raise InputError(f"{path}: {len(filled)} sheets hold a table; save a workbook with one")
    return text_table(path, sheets[filled[0]], variables, delimiter=",")


def read_array(path: str, variables: Sequence[Variable] | None) -> Table:
    with _reading(path, "a .npy array without pickled objects"):
        array = np.lib.format.read_array(io.BytesIO(read_bytes(path)), allow_pickle=False)
    return array_table(path, array) if is_matrix(array) else memory_table(array, variables, path)


def memory_table(data: Any, variables: Sequence[Variable] | None, source: str) -> Table:
    """A DataFrame, a mapping of columns, an array or a list of rows."""
    import pandas as pd

    with _reading(source, "a table of rows and columns"):
        if hasattr(type(data), "toarray"):  # pandas would make one cell of each sparse row
            data = data.toarray()
        if not isinstance(data, pd.DataFrame | dict) and np.ndim(data) == 1:
            data = _as_matrix(data, variables)
        frame = pd.DataFrame(data)
        columns = [frame.iloc[:, position] for position in range(frame.shape[1])]
        cells = [pa.array(c.astype("string") if c.dtype == object else c) for c in columns]
        return _arrow_table(source, list(map(str, frame.columns)), cells)


def _as_matrix(values: Any, variables: Sequence[Variable] | None) -> Any:
    """A flat list is one row for a model of several variables, and otherwise one column."""
    if len(values) and isinstance(next(iter(values)), dict | np.void):
        return values
    width = len(variables) if variables and len(values) in (0, len(variables)) else 1
    return np.reshape(np.asarray(values, object), (-1, width))


def _arrow_table(source: str, names: list[str], cells: list[pa.Array]) -> Table:
    invented = names == list(map(str, range(len(names))))
    columns = (
        to_column(None if invented else name.strip(), column)
        for name, column in zip(names, cells, strict=True)
    )
    return Table(source, tuple(columns))


def _check_workbook(path: str, archive: zipfile.ZipFile) -> None:
    if sum(part.file_size for part in archive.filelist) > limits.FILE_BYTES:
        raise InputError(f"{path}: past the limit of {limits.FILE_BYTES >> 20} MiB, unzipped")
    sheets = (name for name in archive.namelist() if name.startswith("xl/worksheets/"))
    if any(_UNCOMPUTED.search(archive.read(name)) for name in sheets):
        raise InputError(f"{path}: has formulas without values; open and save it in a spreadsheet")


def _sheet_text(path: str, sheet: Any) -> str:
    sheet.reset_dimensions()  # some writers state them wrongly
    rows, width = [], 0
    for values in sheet.iter_rows(values_only=True):
        rows.append(["" if value is None else value for value in values])
        width = max(width, len(values))
        require_size(path, len(rows), width)
    used = sorted({position for row in rows for position, cell in enumerate(row) if cell != ""})
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for row in rows:
        is_blank = all(cell == "" for cell in row)
        writer.writerow([] if is_blank else (row + [""] * width)[used[0] : used[-1] + 1])
    return text.getvalue()


@contextmanager
def _reading(source: str, expected: str) -> Iterator[None]:
    """These libraries meet a damaged file with whatever exception their code runs into."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"{source}: cannot be read as {expected} ({error})") from None
