"""Edge lists: a forest for each partition of a data frame, then a tree of merges."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import dask
import dask.dataframe as dd
import numpy as np
import pandas as pd
from dask.delayed import Delayed

from ostov._graph import as_edges, check_n_items
from ostov._items import Array, Edges, Items
from ostov._native import Solver, Tree
from ostov.dask import _ghs
from ostov.dask._tasks import NO_EDGES, Forest, Options, aligned, reduce, task

_ALGORITHMS = ["auto", "kruskal", "prim", "boruvka", "ghs"]
_ARGUMENTS = ["sources", "targets", "weights", "2"]
_FAULT = re.compile(r"(row|edge|distance) (\d+)(?:, column '?(\w+)'?)?")


class Found(NamedTuple):
    """In some partitions: the edges, one more than the highest item, and the number of rows."""

    edges: Forest
    items: int
    rows: int


class _RowError(Exception):
    """A partition's number, and an error that counts rows from its start."""


def spanning_forest(
    frame: dd.DataFrame,
    algorithm: str = "auto",
    *,
    source: Hashable = "source",
    target: Hashable = "target",
    weight: Hashable = "weight",
    n_items: int | None = None,
    similarity: bool = False,
    max_distance: float | None = None,
    min_samples: int = 1,
    n_jobs: int = 1,
) -> Tree:
    """Build the exact minimum spanning forest of the edges in a Dask data frame.

    Parameters
    ----------
    frame : dask.dataframe.DataFrame
        One edge per row, in any partitions.
    algorithm : {"auto", "kruskal", "prim", "boruvka", "ghs"}
        "ghs" passes messages between partitions of the items. The others merge the forests of the
        frame's partitions. All return the same edges.
    source, target, weight : column names
        The ends are item numbers from 0, or strings, which are numbered by first appearance and
        become `Tree.ids`.
    n_items, similarity, max_distance
        As in `ostov.spanning_forest`.
    min_samples : int
        Only 1: there is no forest of mutual reachability on Dask.
    n_jobs : int
        The threads of each merge. A worker runs a task on each of its own threads.

    Returns
    -------
    Tree
    """
    if str(algorithm).lower() not in _ALGORITHMS:
        raise ValueError(f"unknown algorithm {algorithm!r}; choose from {', '.join(_ALGORITHMS)}")
    if min_samples != 1:
        raise ValueError(
            "min_samples must be 1 on Dask: core distances need each item's edges in every "
            "partition, which only ostov.spanning_forest finds"
        )
    is_ghs = algorithm.lower() == "ghs"
    options = partial(
        Solver, None, "auto" if is_ghs else algorithm, max_distance, n_jobs, similarity
    )
    columns = [source, target, weight]
    frame = _select(frame, columns)
    check_n_items(n_items)

    partitions = frame.to_delayed()
    with _rows_counted(partitions, columns):
        index, ids = _index(partitions, columns) if _has_text(frame, columns[:2]) else (None, None)
        check_n_items(n_items, ids)
        found = [
            task(_partition, partition, at, columns, index, n_items, not is_ghs, options)
            for at, partition in enumerate(partitions)
        ]
        if is_ghs:
            found = list(dask.persist(*found))
            whole = reduce(_merge, [task(_counts, part) for part in found], options).compute()
        else:
            whole = reduce(_merge, found, options).compute()
    n_items = n_items or Solver.count_items(whole.items, whole.rows)
    edges = _ghs.forest([task(_edges, part) for part in found]) if is_ghs else whole.edges
    return options().finish(n_items, [aligned(edges)], ids)


def _select(frame: dd.DataFrame, columns: list[Hashable]) -> dd.DataFrame:
    if not isinstance(frame, dd.DataFrame):
        raise TypeError(
            f"expected a Dask data frame, not {type(frame).__name__}: "
            "ostov.spanning_forest takes edges that are in memory"
        )
    for option, column in zip(["source", "target", "weight"], columns, strict=True):
        if column not in frame.columns:
            raise ValueError(
                f"there is no column {column!r} among {list(frame.columns)}: "
                f"name the right one with {option}="
            )
    return frame[list(dict.fromkeys(columns))]


def _has_text(frame: dd.DataFrame, ends: list[Hashable]) -> bool:
    """Whether the ends may be text. Unread categories do not say."""
    return not all(pd.api.types.is_numeric_dtype(frame.dtypes[end]) for end in ends)


@contextmanager
def _rows_counted(partitions: list[Delayed], columns: list[Hashable]) -> Iterator[None]:
    """Name a bad row by its place in the whole frame. Only then are earlier partitions counted."""
    try:
        yield
    except _RowError as failure:
        number, error = failure.args
        if fault := _FAULT.match(str(error)):
            start = sum(dask.compute(*(task(len, earlier) for earlier in partitions[:number])))
            place = f"row {start + int(fault[2])}"
            if fault[3] or fault[1] == "distance":
                place += f", column {columns[min(2, _ARGUMENTS.index(fault[3] or '2'))]!r}"
            error = type(error)(place + str(error)[fault.end() :])
        raise error from None


@contextmanager
def _in_partition(number: int) -> Iterator[None]:
    try:
        yield
    except (TypeError, ValueError) as error:
        raise _RowError(number, error) from None


def _read(partition: pd.DataFrame, columns: list[Hashable], n_items: int | None) -> Items:
    sources, targets, weights = (partition[column] for column in columns)
    return as_edges(sources, targets, weights, n_items)


def _index(partitions: list[Delayed], columns: list[Hashable]) -> tuple[Any, Array | None]:
    """The text ids, if there are any, in order of first appearance: for the tasks, and here."""
    parts = [task(_ids, partition, at, columns) for at, partition in enumerate(partitions)]
    index = reduce(_join_ids, parts).persist()
    ids = np.array(index.compute(), object)
    return (index, ids) if len(ids) else (None, None)


def _ids(partition: pd.DataFrame, number: int, columns: list[Hashable]) -> pd.Index:
    with _in_partition(number):
        ids = _read(partition, columns, None).names.ids if len(partition) else None
    return pd.Index([] if ids is None else ids, dtype=object)


def _join_ids(parts: list[pd.Index]) -> pd.Index:
    return pd.Index(pd.unique(np.concatenate(parts)), dtype=object)


def _partition(
    partition: pd.DataFrame,
    number: int,
    columns: list[Hashable],
    index: pd.Index | None,
    n_items: int | None,
    merged: bool,
    options: Options,
) -> Found:
    if len(partition) == 0:
        return Found(NO_EDGES, 0, 0)
    with _in_partition(number):
        items = _read(partition, columns, n_items if index is None else None)
        edges = items.values
        assert isinstance(edges, Edges)
        # Dask holds no partition to the frame's types, which it takes from the first file.
        if (index is None) != (items.names.ids is None):
            raise TypeError(
                f"row 0 starts a partition whose ids are {'text' if index is None else 'numbers'}, "
                "unlike the rest of the frame: convert both ends with astype(str)"
            )
        if index is not None:
            numbers: Array = index.get_indexer(pd.Index(items.names.ids, dtype=object))
            ends = (numbers[edges.ends[0]], numbers[edges.ends[1]])
            edges = replace(edges, ends=ends, n_items=len(index))
        return Found(*options().check(edges, merged), len(partition))


def _counts(found: Found) -> Found:
    return found._replace(edges=NO_EDGES)


def _edges(found: Found) -> Forest:
    return found.edges


def _merge(parts: list[Found], options: Options) -> Found:
    forests, items, rows = zip(*parts, strict=True)
    return Found(options().merge(list(forests)), max(items), sum(rows))
