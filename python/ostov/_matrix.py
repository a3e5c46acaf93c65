"""Distances that are already made: square, condensed, labelled and sparse matrices."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from itertools import zip_longest
from typing import Any

import numpy as np

from ostov._columns import is_text
from ostov._graph import as_edges
from ostov._items import UNNAMED, Array, Items
from ostov._points import as_array, as_numbers, as_points, borrowable, is_sparse
from ostov._table import Table, counts_from_zero, is_table


def as_matrix(data: Any) -> Items:
    if is_sparse(data):
        return _sparse(data)
    if is_table(data):
        return _labelled(Table.of(data)).vectors()
    array = as_array(data)
    # An empty condensed matrix is that of one item.
    return Items(borrowable(as_numbers(array, UNNAMED)) if array.ndim == 1 else as_points(array))


def _sparse(matrix: Any) -> Items:
    """Every stored entry is an edge. Of SciPy's formats, only COO is reached without summing."""
    if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
        raise ValueError(f"a sparse matrix of distances must be square, not {matrix.shape}")
    entries = matrix.tocoo()
    edges = entries.row, entries.col, entries.data
    # Blocks are padded with zeros. So are diagonals, but their conversion drops them.
    if getattr(matrix, "blocksize", (1, 1)) != (1, 1):
        edges = tuple(part[entries.data != 0] for part in edges)
    return as_edges(*edges, matrix.shape[0])


def _labelled(table: Table) -> Table:
    """The table's numbers, under the names of the items, which rows and columns must agree on."""
    has_spare_column = table.ids is None and table.width == len(table.source) + 1
    is_numbered = counts_from_zero(table.source.columns)
    if is_text(table.column(0)) or (has_spare_column and not is_numbered):
        table = table.with_ids_from(0)
    if is_numbered:
        ids = table.ids
    elif table.ids is None:
        ids = np.fromiter(table.titles, object, table.width)
    else:
        ids = table.ids
        _refuse_repeats(ids)
        _refuse_disagreement(ids.tolist(), list(table.titles))
    if table.width != len(table.source):
        raise ValueError(
            f"a matrix of distances must be square, not {(len(table.source), table.width)}"
        )
    if ids is not None:
        _refuse_repeats(ids)
    return replace(table, ids=ids)


def _refuse_repeats(ids: Array) -> None:
    for name, uses in Counter(ids.tolist()).items():
        if uses > 1:
            raise ValueError(f"the matrix has {uses} items named {name!r}")


def _refuse_disagreement(rows: list[Any], columns: list[Any]) -> None:
    for at, (row, column) in enumerate(zip_longest(rows, columns)):
        # A reader of CSV leaves numbers in the header as text.
        if row != column and str(row) != str(column):
            row_is = f"row {at} is {row!r}" if at < len(rows) else f"there is no row {at}"
            column_is = f"column {at} is {column!r}" if at < len(columns) else "no column is"
            raise ValueError(
                "the rows and columns of a matrix must name the same items in the same order, "
                f"but {row_is} and {column_is}"
            )
