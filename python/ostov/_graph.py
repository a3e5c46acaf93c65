"""Edge lists, whose ends are item numbers or text ids."""

from __future__ import annotations

import operator
import reprlib
from typing import Any

import numpy as np

from ostov._columns import factorize, is_column, is_missing, is_text, to_numpy, without_nulls
from ostov._items import Array, Edges, Items, Names
from ostov._points import as_array, as_numbers, borrowable

_ARGUMENTS = Names(columns=["'sources'", "'targets'", "'weights'"])
_BORROWED_ENDS = [np.int64, np.int32, np.uint64, np.uint32]


def as_edges(sources: Any, targets: Any, weights: Any, n_items: int | None) -> Items:
    """What the native `spanning_forest` takes. Arrays that it can borrow are passed on uncopied."""
    weights = _flat(to_numpy(weights) if is_column(weights) else weights, 2)
    weights = borrowable(as_numbers(weights, _ARGUMENTS, 2))
    check_n_items(n_items)
    if not (is_text(sources) or is_text(targets)):
        ends = [_item_numbers(sources, 0), _item_numbers(targets, 1)]
        _check_lengths(ends, weights)
        is_borrowed = ends[0].dtype == ends[1].dtype and ends[0].dtype in _BORROWED_ENDS
        ends = [
            borrowable(end if is_borrowed else end.astype(np.int64, copy=False)) for end in ends
        ]
        return Items(Edges((ends[0], ends[1]), weights, n_items))

    columns = [_text_ids(sources, 0), _text_ids(targets, 1)]
    _check_lengths([codes for codes, _ in columns], weights)
    ends, ids = _number_by_first_appearance(columns)
    check_n_items(n_items, ids)
    return Items(Edges((ends[0], ends[1]), weights, len(ids)), Names(ids))


def check_n_items(n_items: int | None, ids: Array | None = None) -> None:
    if n_items is not None and not 0 < operator.index(n_items) < 2**63:
        raise ValueError(f"n_items must be a count from 1, not {n_items}")
    if ids is not None and n_items not in (None, len(ids)):
        raise ValueError(
            f"n_items is {n_items}, but the edges name {len(ids)} ids: "
            "declare an item that has no edge by pairing it with itself"
        )


def _flat(data: Any, argument: int) -> Array:
    name = _ARGUMENTS.column(argument)
    array = as_array(data, Names(columns=[name]))
    if array.ndim != 1:
        raise ValueError(f"{name} must have one value for each edge, not the shape {array.shape}")
    return array


def _check_lengths(ends: list[Array], weights: Array) -> None:
    if not len(ends[0]) == len(ends[1]) == len(weights):
        raise ValueError(
            f"there are {len(ends[0])} sources, {len(ends[1])} targets and {len(weights)} weights: "
            "each edge needs one of each"
        )


def _item_numbers(data: Any, argument: int) -> Array:
    values = without_nulls(data, _ARGUMENTS, argument) if is_column(data) else data
    numbers = as_numbers(_flat(values, argument), _ARGUMENTS, argument)
    if numbers.dtype.kind == "f":
        # `np.loadtxt` reads item numbers as floats, but a narrow float may have rounded them.
        exact = np.abs(numbers) < 2.0 ** (np.finfo(numbers.dtype).nmant + 1)
        is_whole = exact & (np.floor(numbers) == numbers)
        if not is_whole.all():
            row = int(is_whole.argmin())
            raise ValueError(
                f"{_ARGUMENTS.cell(row, argument)} holds {numbers[row]}, not an item's number: "
                "give integers from 0, or ids as text"
            )
    return numbers


def _text_ids(data: Any, argument: int) -> tuple[Array, list[str]]:
    is_plain = is_column(data) or isinstance(data, list | tuple)
    codes, ids = factorize(data if is_plain else _flat(data, argument))
    if set(map(type, ids)) != {str}:
        for code, name in enumerate(ids):
            if isinstance(name, str):
                continue
            row = int(np.argmax(codes == code))
            if is_missing(name):
                raise _ARGUMENTS.missing(row, argument)
            raise TypeError(
                f"{_ARGUMENTS.cell(row, argument)} holds {reprlib.repr(name)}: "
                "ids must be all strings or all integers"
            )
    return codes, ids


def _number_by_first_appearance(
    columns: list[tuple[Array, list[str]]],
) -> tuple[list[Array], Array]:
    """Join the two ends' own numberings, reading each edge's source and then its target."""
    appearances = []
    for side, (codes, ids) in enumerate(columns):
        first = np.empty(len(ids), np.int64)
        # Of repeated indices, NumPy assigns the last.
        first[codes[::-1]] = np.arange(side, 2 * len(codes), 2)[::-1]
        appearances.append(first)
    order = np.argsort(np.concatenate(appearances))
    (source_codes, source_ids), (target_codes, target_ids) = columns
    numbers = np.empty(len(order), np.uint32)
    numbers[order], ids = factorize(np.array(source_ids + target_ids, object)[order])
    ends = [numbers[source_codes], numbers[len(source_ids) :][target_codes]]
    return ends, np.array(ids, object)
