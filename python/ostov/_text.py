"""Strings, and tables whose cells are text."""

from __future__ import annotations

import reprlib
from collections.abc import Sequence
from typing import Any

import numpy as np

from ostov._columns import factorize, is_column, is_missing, is_text, without_nulls
from ostov._items import UNNAMED, Array, Cells, Items, Names
from ostov._points import as_array, check_shape
from ostov._table import Table, is_table

# With fewer rows, a column of categories often has no repeat either.
_TELLING_ROWS = 8


def as_strings(data: Any) -> Items:
    """One string for each item, from a sequence or from a table's only column of text."""
    names = UNNAMED
    if is_table(data) or is_column(data):
        table = _string_column(Table.of(data))
        names = table.names
        data = without_nulls(table.column(0), names, 0)
    if isinstance(data, np.ndarray) and data.ndim > 0:
        array = as_array(data)
        array = array[:, 0] if array.shape[1:] == (1,) else array
        data = (array.astype(str) if array.dtype.kind == "S" else array).tolist()
    if isinstance(data, str | bytes) or not isinstance(data, Sequence):
        raise TypeError(f"expected a sequence of strings, not {type(data).__name__}")
    check_shape((len(data),))
    if set(map(type, data)) != {str}:
        _refuse_all_but_strings(data, names)
    return Items(list(data), names)


def _string_column(table: Table) -> Table:
    """Strings may stand under a title such as `name`, so a table's last text is never its ids."""
    if table.width == 1:
        return table
    ids = table.id_columns()
    text = [at for at, column in enumerate(table.columns()) if is_text(column)]
    candidates = [at for at in text if at not in ids] or [at for at in ids if at in text][-1:]
    if len(candidates) != 1:
        raise ValueError(
            f"expected one column of text beside the ids, but {len(candidates)} of "
            f"{reprlib.repr(table.titles)} hold text: pass the one to compare"
        )
    others = [at for at in ids if at not in candidates]
    ids_of_rows = table.with_ids_from(others[0]).ids if others else table.ids
    strings = table.select(candidates)
    return Table(table.source, strings.positions, strings.titles, ids_of_rows)


def _refuse_all_but_strings(values: Sequence[Any], names: Names) -> None:
    for row, value in enumerate(values):
        if is_missing(value):
            raise names.missing(row, 0)
        if not isinstance(value, str):
            raise TypeError(f"row {names.row(row)} holds {reprlib.repr(value)}, not a string")


def array_cells(data: Any, *, allow_missing: bool) -> Items:
    """The cells of an array or of nested lists."""
    array = as_array(data)
    check_shape(array.shape)
    if array.ndim == 1:
        raise TypeError("expected a table with a row of cells for each item, but the data is 1-D")
    codes, values = factorize(array.ravel())
    return _cells(codes.reshape(array.shape), values, UNNAMED, allow_missing)


def table_cells(table: Table, *, allow_missing: bool) -> Items:
    codes = np.empty((len(table.source), table.width), np.uint32)
    values: list[Any] = []
    for at, column in enumerate(table.columns()):
        codes[:, at], distinct = factorize(column)
        codes[:, at] += len(values)
        values += distinct
        is_unique = at == 0 and len(distinct) == len(codes) >= _TELLING_ROWS
        if is_unique and table.ids is None and is_text(column):
            raise ValueError(
                f"column {table.titles[0]!r} differs in every row, as ids do, and would add 1 to "
                "every distance: rename it 'id' or, if it is data, add a column of that name"
            )
    return _cells(codes, values, table.names, allow_missing)


def _cells(codes: Array, values: list[Any], names: Names, allow_missing: bool) -> Items:
    missing = np.array([is_missing(value) for value in values])
    if missing.any() and not allow_missing:
        raise names.missing(*divmod(int(missing[codes].argmax()), codes.shape[1]))
    texts = ["" if blank else _text(value) for value, blank in zip(values, missing, strict=True)]
    return Items(Cells(codes.astype(np.uint32, copy=False), texts), names)


def _text(value: object) -> str:
    # One blank cell makes pandas read a column of integers as floats.
    if isinstance(value, float | np.floating) and float(value).is_integer():
        return str(int(value))
    return value.decode() if isinstance(value, bytes) else str(value)
