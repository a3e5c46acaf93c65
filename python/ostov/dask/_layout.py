"""How the rows are regrouped, and on which workers."""

from __future__ import annotations

from contextlib import AbstractContextManager, nullcontext
from itertools import pairwise
from typing import Any, NamedTuple

import dask
import dask.array as da
import numpy as np
from dask.array.dispatch import concatenate_lookup
from dask.delayed import Delayed
from dask.system import CPU_COUNT
from distributed import default_client

from ostov._items import Array
from ostov.dask._tasks import even_bounds, task


class Block(NamedTuple):
    items: Delayed
    span: range
    """Its rows in the whole data."""


class Threads:
    """Those of the workers, or else of this machine."""

    def __init__(self, *, one_per_worker: bool = False) -> None:
        try:
            threads = default_client().nthreads()
        except ValueError:  # There is no client.
            self.workers, self.count = [], int(CPU_COUNT)
        else:
            threads = dict.fromkeys(threads, 1) if one_per_worker else threads
            self.workers = [worker for worker in sorted(threads) for _ in range(threads[worker])]
            self.count = max(1, len(self.workers))

    def share(self, number: int, count: int) -> AbstractContextManager[Any]:
        """Deals `count` tasks evenly, neighbours together. Dask may still move one.

        Left to itself, it puts tasks where their inputs are, and a few long ones pile up there.
        """
        home: AbstractContextManager[Any] = nullcontext()
        if self.workers:
            worker = self.workers[number * self.count // count]
            home = dask.annotate(workers=[worker], allow_other_workers=True)
        return home


def regroup(data: da.Array, count: int, threads: Threads) -> list[Block]:
    """So many blocks of whole rows, all of about one size."""
    bounds = even_bounds(len(data), count)
    cuts = np.union1d(bounds, np.cumsum(data.chunks[0]))
    chunks = (tuple(np.diff(cuts).tolist()), *((size,) for size in data.shape[1:]))
    data = data.map_blocks(_checked, meta=data._meta)
    pieces = data.rechunk(chunks, method="tasks").to_delayed().ravel().tolist()
    blocks = []
    for number, (start, end) in enumerate(pairwise(bounds)):
        first, last = np.searchsorted(cuts, [start, end])
        with threads.share(number, count):
            span = range(start, end)
            blocks.append(Block(task(join, pieces[first:last]), span))
    return blocks


def join(pieces: list[Array]) -> Any:
    # NumPy's own function would drop a mask.
    richest = max(pieces, key=lambda piece: getattr(piece, "__array_priority__", 0))
    return concatenate_lookup.dispatch(type(richest))(pieces) if pieces[1:] else pieces[0]


def _checked(chunk: Array, block_info: dict[Any, Any]) -> Array:
    """Regrouping would cut a chunk down to the shape that it promises."""
    promised = tuple(block_info[None]["chunk-shape"])
    if np.shape(chunk) != promised:
        raise ValueError(
            f"the chunk from row {block_info[None]['array-location'][0][0]} on promises the shape "
            f"{promised}, but has {np.shape(chunk)}: if a step changed it, call "
            "compute_chunk_sizes() first"
        )
    return chunk
