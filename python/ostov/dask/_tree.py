"""The way in for arrays: the options, and the choice of blocks or cells."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from functools import partial
from typing import Any

import dask.array as da
from numpy.typing import ArrayLike

from ostov._native import Solver, Tree
from ostov._points import check_shape
from ostov.dask import _blocks, _cells
from ostov.dask._layout import Threads, regroup
from ostov.dask._tasks import aligned

# With more columns, most points are near the border of their cell.
_MOST_CELL_COLUMNS = 10
# Smaller parts spend too much of their time outside the engines, and larger ones crowd a worker.
_CELL_ROWS = (100_000, 4_000_000)
_BLOCK_ROWS = (5_000, 250_000)
# A block's own pairs count as half a task.
_TASKS_PER_THREAD = 4
# Even on one thread, so that a task holds at most half the data, and a worker that joins has work.
_LEAST_TASKS = 8

_FITTED = (
    "is fitted to all rows at once, which blocks cannot do to the same digits: "
    '{} the array with Dask first, and use metric="euclidean"'
)
_REFUSED = {
    "seuclidean": _FITTED.format("standardise"),
    "mahalanobis": _FITTED.format("whiten"),
    "precomputed": "has no blocks of items: give the pairs to ostov.dask.spanning_forest",
}


def spanning_tree(
    data: da.Array,
    metric: str | Callable[[Any, Any], float] = "euclidean",
    algorithm: str = "auto",
    max_distance: float | None = None,
    min_samples: int = 1,
    n_jobs: int = 1,
    *,
    n_partitions: int | None = None,
    similarity: bool = False,
    p: float | None = None,
    box: ArrayLike | None = None,
    unit: str | None = None,
    tolerance: float | None = None,
    packed: bool = False,
    min_called: float | None = None,
    device: str = "cpu",
) -> Tree:
    """Build the exact minimum spanning tree of the rows of a Dask array.

    Parameters
    ----------
    data : dask.array.Array
        One item per row, in any chunks.
    metric : str or callable
        As in `ostov.spanning_tree`, but for "seuclidean", "mahalanobis" and "precomputed".
    algorithm : {"auto", "kruskal", "prim", "boruvka"}
        "boruvka" parts the rows into cells in space, if the metric has one, and the others into
        blocks. "auto" takes cells for up to ten columns. All return the same edges.
    min_samples : int
        Only 1: there is no tree of mutual reachability on Dask.
    n_jobs : int
        The threads of each task. A worker runs a task on each of its own threads.
    n_partitions : int, optional
        The number of blocks or cells. By default it follows the data and the workers' threads.
    max_distance, similarity, p, box, unit, tolerance, packed, min_called
        As in `ostov.spanning_tree`.
    device : str
        Only "cpu": the tasks use no GPU.

    Returns
    -------
    Tree
    """
    metric = "euclidean" if metric is None else metric
    make_solver = partial(
        Solver,
        metric,
        algorithm,
        max_distance,
        n_jobs,
        similarity,
        p=p,
        box=box,
        unit=unit,
        tolerance=tolerance,
        packed=packed,
        min_called=min_called,
    )
    solver = make_solver()
    if solver.name in _REFUSED:
        raise ValueError(f"the {solver.name} metric {_REFUSED[solver.name]}")
    if min_samples != 1:
        raise ValueError(
            "min_samples must be 1 on Dask: core distances need each item's neighbours in every "
            "block, which only ostov.spanning_tree finds"
        )
    if str(device).lower() != "cpu":
        raise ValueError(
            f'device must be "cpu" on Dask, not {device!r}: only ostov.spanning_tree uses a GPU'
        )
    if n_partitions is not None and operator.index(n_partitions) < 1:
        raise ValueError(f"n_partitions must be at least 1, not {n_partitions}")

    data = _with_known_shape(data)
    rows, columns = Solver.count_items(len(data), len(data)), math.prod(data.shape[1:])
    threads, row_bytes = Threads(), max(1, columns * data.itemsize)
    is_narrow = algorithm.lower() == "auto" and columns <= _MOST_CELL_COLUMNS
    if solver.has_cells and (is_narrow or algorithm.lower() == "boruvka"):
        forests, count = _cells.forests, _count(rows, threads.count, *_CELL_ROWS)
    else:
        wanted = math.ceil(math.sqrt(2 * max(_LEAST_TASKS, _TASKS_PER_THREAD * threads.count)))
        # A function costs so much per pair that any block is large enough.
        least, most = _BLOCK_ROWS if solver.name else (1, _BLOCK_ROWS[1])
        most = min(most, max(1, _blocks.BYTES // row_bytes))
        forests = partial(_blocks.forests, row_bytes=row_bytes)
        count = _count(rows, wanted, least, most)

    blocks = regroup(data, min(rows, n_partitions or count), threads)
    return solver.finish(rows, list(map(aligned, forests(blocks, threads, make_solver))))


def _with_known_shape(data: da.Array) -> da.Array:
    if not isinstance(data, da.Array) or data.ndim == 0:
        raise TypeError(
            f"expected a Dask array of rows, not {type(data).__name__}: a Dask data frame has "
            "to_dask_array(), and ostov.spanning_tree takes data that is in memory"
        )
    if any(map(math.isnan, data.shape)):
        data = data.copy().compute_chunk_sizes()
    check_shape((len(data), math.prod(data.shape[1:])))
    return data


def _count(rows: int, wanted: int, least_rows: int, most_rows: int) -> int:
    return max(min(wanted, rows // least_rows), math.ceil(rows / most_rows))
