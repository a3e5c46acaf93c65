"""Any metric: a task for each block of rows and for each pair of blocks, then a tree of merges."""

from __future__ import annotations

from itertools import combinations

import numpy as np
from dask.delayed import Delayed

from ostov._items import Array
from ostov.dask._tasks import Forest, Options, merge, reduce, rows_named, task


def forests(blocks: list[tuple[Delayed, range]], options: Options) -> list[Forest]:
    first_row = task(_first_row, blocks[0][0])
    trees = [task(_block, *block, first_row, options) for block in blocks]
    pairs = combinations(zip(blocks, trees, strict=True), 2)
    across = [task(_block_pair, *a, *b, [of_a, of_b], options) for (a, of_a), (b, of_b) in pairs]
    return [reduce(merge, trees + across, options).compute()]


def _first_row(block: Array) -> Array:
    return block[:1].copy()


def _block(block: Array, span: range, first_row: Array, options: Options) -> Forest:
    solver, rows = options(), np.arange(span.start, span.stop, dtype=np.uint32)
    if solver.name and span.start > 0:
        # Rows are held to the first one, for their length among other things.
        ends = np.array([0, span.start], np.uint32)
        with rows_named(ends):
            solver.span(np.concatenate([first_row, block[:1]]), ends)
    with rows_named(rows):
        return solver.span(block, rows)


def _block_pair(
    a: Array, a_span: range, b: Array, b_span: range, trees: list[Forest], options: Options
) -> Forest:
    rows = np.r_[a_span.start : a_span.stop, b_span.start : b_span.stop].astype(np.uint32)
    with rows_named(rows):
        return options().across(np.concatenate([a, b]), rows, rows >= b_span.start, trees)
