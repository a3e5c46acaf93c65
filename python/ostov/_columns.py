"""One column of pandas, Polars or Arrow. They are told by their methods, so none is imported."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from typing import Any

import numpy as np

from ostov._items import Array, Names
from ostov._native import number_rows, number_strings


def _is_pandas(column: Any) -> bool:
    return hasattr(type(column), "factorize")


def _is_polars(column: Any) -> bool:
    return hasattr(type(column), "has_nulls")


def _is_arrow(column: Any) -> bool:
    return hasattr(type(column), "dictionary_encode")


def is_column(data: Any) -> bool:
    return _is_pandas(data) or _is_polars(data) or _is_arrow(data)


def computed(data: Any) -> Any:
    """What a Dask collection stands for. `np.asarray` would drop its mask."""
    return data.compute() if hasattr(type(data), "__dask_graph__") else data


def to_numpy(column: Any) -> Array:
    # To `np.asarray`, Polars gives text padded to the longest string.
    return np.asarray(column.to_numpy() if _is_polars(column) else column)


def _nulls(column: Any) -> Array:
    return np.asarray(column.isna() if _is_pandas(column) else column.is_null())


def without_nulls(column: Any, names: Names, position: int) -> Array:
    """The values of the column at `position`, or an error that locates its first null."""
    nulls = _nulls(column)
    if nulls.any():
        raise names.missing(int(nulls.argmax()), position)
    return to_numpy(column)


def first_value(data: Any) -> object:
    """The first item of a column, array or sequence, or else None. Null objects are skipped."""
    if is_column(data):
        rows = getattr(data, "iloc", data)
        head = to_numpy(rows[:1])
        if head.dtype == object and len(head) and not _is_list(head[0]) and is_missing(head[0]):
            first = int(_nulls(data).argmin())
            head = to_numpy(rows[first : first + 1])
        data = head
    is_sequence = data.ndim > 0 if isinstance(data, np.ndarray) else isinstance(data, Sequence)
    return data[0] if is_sequence and len(data) > 0 else None


def is_text(data: Any) -> bool:
    return isinstance(first_value(data), str | bytes) and not isinstance(data, str)


def is_nested(column: Any) -> bool:
    return _is_list(first_value(column))


def _is_list(value: object) -> bool:
    return isinstance(value, np.ndarray | list | tuple)


def is_missing(value: object) -> bool:
    """Whether this is None, a NaN, or one of pandas' own marks."""
    return not isinstance(value, str) and str(value) in ("None", "nan", "<NA>", "NaT")


def as_text(value: object) -> str:
    # One blank cell makes pandas read a column of integers as floats.
    if isinstance(value, float | np.floating) and float(value).is_integer():
        return str(int(value))
    return value.decode() if isinstance(value, bytes) else str(value)


def factorize(column: Any) -> tuple[Array, list[Any]]:
    """Each row's index in a list of the distinct values, and that list. A null is a value.

    A data frame's own library does this without making a Python object of every row.
    """
    if _is_pandas(column) and column.dtype != object:
        codes, distinct = column.factorize(use_na_sentinel=False)
        return codes, distinct.tolist()
    if _is_polars(column):
        column = column if column.dtype.is_numeric() else column.cast(str)
        distinct = column.unique()
        codes = column.replace_strict(distinct, np.arange(len(distinct)))
        return codes.to_numpy(), distinct.to_list()
    if _is_arrow(column):
        if hasattr(column.type, "index_type"):
            column = column.cast(column.type.value_type)
        encoded = column.dictionary_encode(null_encoding="encode")
        encoded = encoded.combine_chunks() if hasattr(encoded, "chunks") else encoded
        return np.asarray(encoded.indices), encoded.dictionary.to_pylist()
    if isinstance(column, np.ndarray) and column.dtype.kind in "SU":
        if numbered := number_rows(np.ascontiguousarray(column)[:, None].view(np.uint8)):
            codes, first_rows = numbered
            return codes, column[first_rows].astype(str).tolist()
        column = column.astype(str)
    return _factorize_objects(column.tolist() if hasattr(column, "tolist") else list(column))


def _factorize_objects(values: list[Any]) -> tuple[Array, list[Any]]:
    if numbered := number_strings(values):
        codes, first_rows = numbered
        return codes, [values[row] for row in first_rows.tolist()]
    numbers: dict[Any, int] = defaultdict(count().__next__)
    return np.fromiter(map(numbers.__getitem__, values), np.uint32, len(values)), list(numbers)
