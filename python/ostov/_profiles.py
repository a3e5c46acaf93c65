"""Allele profiles: which columns are loci, and which cells are calls."""

from __future__ import annotations

import reprlib
from contextlib import suppress
from typing import Any

import numpy as np

from ostov._cells import TELLING_ROWS, array_cells, first_cell, join_cells
from ostov._columns import as_text, factorize, is_column, is_missing, is_text
from ostov._items import UNNAMED, Array, Cells, Items, Names
from ostov._native import is_call, is_locus
from ostov._points import FIRST_ROUNDED_INTEGER, as_points
from ostov._table import Table, is_table


def as_profiles(data: Any) -> Items:
    if is_table(data) or is_column(data):
        return _read_table(_loci(Table.of(data).without_ids()))
    try:
        numbers = _without_gaps(as_points(data))
    except TypeError:
        return as_calls(*array_cells(data), UNNAMED)
    is_rounded = numbers.dtype.kind == "f" and _is_rounded(numbers.max())
    return as_calls(*array_cells(numbers), UNNAMED) if is_rounded else Items(numbers)


def _without_gaps(numbers: Array) -> Array:
    has_gaps = numbers.dtype.kind == "f" and np.isnan(numbers).any()
    return np.where(np.isnan(numbers), 0, numbers) if has_gaps else numbers


def _is_rounded(value: object) -> bool:
    return isinstance(value, float | np.floating) and FIRST_ROUNDED_INTEGER <= float(value) < np.inf


def _loci(table: Table) -> Table:
    """Leave out columns such as `ST` and `FILE`. The first column may name the samples."""
    is_kept = [
        is_locus(str(title)) or not table.is_open(at) for at, title in enumerate(table.titles)
    ]
    if table.width > 1 and not table.names_rows and table.is_open(0):
        rows, distinct = len(table.source), len(factorize(table.column(0))[1])
        if not is_kept[0] and distinct == rows:
            table, is_kept = table.with_ids_from(0), is_kept[1:]
        elif distinct == rows >= TELLING_ROWS:
            _refuse_numbered_samples(table)
    return table.select(at for at in range(table.width) if is_kept[at])


def _refuse_numbered_samples(table: Table) -> None:
    """Loci are mostly named alike, and their alleles repeat."""
    first, second = (str(title) for title in table.titles[:2])
    are_words = _are_words(factorize(table.column(0))[1])
    if first[:1] != second[:1] and not (table.is_untitled or are_words):
        raise ValueError(
            f"column {first!r} differs in every row, as ids do, and would add 1 to every "
            "distance: rename it 'id' or, if it is a locus, add a column of that name"
        )


def _read_table(table: Table) -> Items:
    if table.block() is not None or not any(map(is_text, table.columns())):
        with suppress(TypeError, ValueError):
            numbers = _without_gaps(np.asarray(table.vectors().values))
            # Hashes that float64 would round are compared as text.
            if not _is_rounded(float(numbers.max())):
                return Items(numbers, table.names)
    columns = [factorize(column) for column in table.columns()]
    words = [at for at in range(table.width) if _are_words(columns[at][1]) and table.is_open(at)]
    loci = [at for at in range(table.width) if at not in words]
    if not loci:
        raise ValueError(f"none of the columns {reprlib.repr(table.titles)} holds allele calls")
    samples = [at for at in words if len(columns[at][1]) == len(table.source)]
    if samples and not table.names_rows:
        table = table.select([samples[0], *loci]).with_ids_from(0)
    else:
        table = table.select(loci)
    return as_calls(*join_cells([columns[at] for at in loci]), table.names)


def _are_words(values: list[Any]) -> bool:
    """Whether a column has text, and neither a call nor a number."""
    has_word = False
    for value in values:
        verdict = is_call(_cell(value))
        if verdict or (verdict is False and _is_number(value)):
            return False
        has_word |= verdict is False
    return has_word


def _is_number(value: Any) -> bool:
    try:
        float(value)
    except (TypeError, ValueError):
        return False
    return True


def _cell(value: object) -> str:
    return "" if is_missing(value) else as_text(value)


def as_calls(codes: Array, values: list[Any], names: Names) -> Items:
    if cell := first_cell(codes, list(map(_is_rounded, values))):
        raise ValueError(
            f"{names.cell(*cell)} holds a hash as a float, which has lost its last digits, as "
            "happens in pandas beside a blank: read the table with dtype=str"
        )
    texts = list(map(_cell, values))
    if cell := first_cell(codes, [is_call(text) is False for text in texts]):
        raise ValueError(
            f"{names.cell(*cell)}: {reprlib.repr(values[codes[cell]])} is not an allele number or "
            "hash; a missing call is 0, and a column that is no locus must be dropped or named 'id'"
        )
    return Items(Cells(codes, texts), names)
