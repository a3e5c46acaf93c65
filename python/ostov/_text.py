"""Items that are strings."""

from __future__ import annotations

import reprlib
from collections.abc import Sequence
from typing import Any

import numpy as np

from ostov._columns import is_column, is_missing, is_text, without_nulls
from ostov._items import UNNAMED, Items, Names
from ostov._points import as_array, check_shape
from ostov._table import Table, is_table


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
    return (
        table.select([others[0], *candidates]).with_ids_from(0)
        if others
        else table.select(candidates)
    )


def _refuse_all_but_strings(values: Sequence[Any], names: Names) -> None:
    for row, value in enumerate(values):
        if is_missing(value):
            raise names.missing(row, 0)
        if not isinstance(value, str):
            raise TypeError(f"row {names.row(row)} holds {reprlib.repr(value)}, not a string")
