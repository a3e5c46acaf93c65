"""Tables whose cells are only ever equal or not."""

from __future__ import annotations

from typing import Any

import numpy as np

from ostov._columns import as_text, factorize, is_missing, is_text
from ostov._items import UNNAMED, Array, Cells, Items
from ostov._points import as_array, check_shape
from ostov._table import Table

# With fewer rows, a column of data often has no repeat either.
TELLING_ROWS = 8


def as_categories(data: Any) -> Items:
    """The cells of a `Table`, an array or nested lists."""
    if isinstance(data, Table):
        columns = [factorize(column) for column in data.columns()]
        _refuse_names(data, columns)
        (codes, values), names = join_cells(columns), data.names
    else:
        (codes, values), names = array_cells(data), UNNAMED
    if cell := first_cell(codes, [is_missing(value) for value in values]):
        raise names.missing(*cell)
    return Items(Cells(codes, list(map(as_text, values))), names)


def _refuse_names(table: Table, columns: list[tuple[Array, list[Any]]]) -> None:
    least = TELLING_ROWS if table.names_rows else 3
    for at, (codes, distinct) in enumerate(columns):
        if len(distinct) == len(codes) >= least and is_text(distinct) and table.is_open(at):
            raise ValueError(
                f"column {table.titles[at]!r} differs in every row, as ids do, and would add 1 to "
                "every distance: rename it 'id' or drop it; if it is data, pass an array"
            )


def array_cells(data: Any) -> tuple[Array, list[Any]]:
    """Each cell's index in a list of the distinct values, and that list."""
    array = as_array(data)
    check_shape(array.shape)
    if array.ndim == 1:
        raise TypeError("expected a table with a row of cells for each item, but the data is 1-D")
    if array.dtype.kind in "iuf":
        distinct = np.unique(array)
        return np.searchsorted(distinct, array).astype(np.uint32), distinct.tolist()
    codes, values = factorize(array.ravel())
    return codes.reshape(array.shape).astype(np.uint32, copy=False), values


def join_cells(columns: list[tuple[Array, list[Any]]]) -> tuple[Array, list[Any]]:
    """The same from columns that are each factorized."""
    codes = np.empty((len(columns[0][0]), len(columns)), np.uint32)
    values: list[Any] = []
    for at, (column, distinct) in enumerate(columns):
        codes[:, at] = column
        codes[:, at] += len(values)
        values += distinct
    return codes, values


def first_cell(codes: Array, is_wanted: list[bool]) -> tuple[int, int] | None:
    """The row and column of the first cell whose value is wanted."""
    if not any(is_wanted):
        return None
    return divmod(int(np.array(is_wanted)[codes].argmax()), len(codes[0]))
