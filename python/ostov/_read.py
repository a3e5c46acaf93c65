"""What the user's data means under each kind of metric."""

from __future__ import annotations

import reprlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from ostov._cells import as_categories
from ostov._columns import is_column, is_nested, is_text, to_numpy
from ostov._items import Array, Items
from ostov._matrix import as_matrix
from ostov._native import item_kind, place_columns
from ostov._points import as_points, check_shape, is_sparse
from ostov._profiles import as_profiles
from ostov._table import Table, is_table
from ostov._text import as_strings


def as_items(data: Any, metric: object) -> Items:
    """Convert `data` for `metric`. The native module calls this for all but plain arrays."""
    if isinstance(data, Items):
        return data
    kind = item_kind(metric)
    if is_sparse(data) and kind != "matrix":
        raise TypeError(
            'sparse data needs metric="precomputed", which reads its entries as distances: '
            "pass data.toarray() if its rows are points"
        )
    return _READERS[kind](data)


def _is_labelled(data: Any) -> bool:
    return is_table(data) or is_column(data)


def _vectors(data: Any) -> Items:
    return Table.of(data).features().vectors() if _is_labelled(data) else Items(as_points(data))


def _places(data: Any) -> Items:
    if not is_table(data):
        return _vectors(data)
    table = Table.of(data).without_ids()
    if found := place_columns([str(title) for title in table.titles]):
        return table.select(found).vectors()
    if table.width > 1 and not table.is_untitled and not table.settled:
        raise ValueError(
            f"cannot tell latitude and longitude among the columns {reprlib.repr(table.titles)}: "
            "rename them 'lat' and 'lon', or pass an array with latitude first"
        )
    return table.vectors()


def _categories(data: Any) -> Items:
    if _is_labelled(data):
        whole = Table.of(data)
        table = whole.features()
        if table.width == 0 or (table.width == 1 and is_text(table.column(0))):
            return as_strings(whole)
        try:
            return table.vectors()
        except TypeError:
            return as_categories(table)
    if is_text(data):
        return as_strings(data)
    try:
        return Items(as_points(data, flatten=True))
    except TypeError:
        return as_categories(data)


def _objects(data: Any) -> Items:
    """The arguments of a user's function: a table's rows, or whatever a sequence holds."""
    if is_table(data):
        table = Table.of(data).without_ids()
        return Items(list(_rows(table)), table.names)
    if is_column(data):
        return Items(list(to_numpy(data)), Table.of(data).names)
    if isinstance(data, str | bytes | Mapping) or not hasattr(type(data), "__getitem__"):
        raise TypeError(f"expected a sequence of items, not {type(data).__name__}")
    check_shape((len(data),))
    return Items(list(np.asarray(data) if isinstance(data, np.matrix) else data))


def _rows(table: Table) -> Array:
    """Numbers if that loses nothing, and otherwise objects: a function may well expect gaps."""
    columns = table.columns()
    if len(columns) == 1 or not any(map(is_nested, columns)):
        with suppress(TypeError, ValueError):
            return np.asarray(table.vectors().values)
    return np.column_stack([np.fromiter(to_numpy(column), object) for column in columns])


_READERS: dict[str, Callable[[Any], Items]] = {
    "vectors": _vectors,
    "places": _places,
    "categories": _categories,
    "profiles": as_profiles,
    "strings": as_strings,
    "matrix": as_matrix,
    "objects": _objects,
}
