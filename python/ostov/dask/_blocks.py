"""Any metric: a task for each block of rows and for each pair of blocks, then a tree of merges."""

from __future__ import annotations

from itertools import combinations

import dask
import numpy as np

from ostov._items import Array
from ostov.dask._layout import Block, Threads, join
from ostov.dask._tasks import NO_EDGES, Forest, Options, aligned, merge, reduce, rows_named, task

BYTES = 256 << 20
"""The most in a block, by default."""
_LEAST_PATCH = 3


def forests(
    blocks: list[Block], threads: Threads, options: Options, row_bytes: int
) -> list[Forest]:
    first_row = task(_first_row, blocks[0].items)
    trees = []
    for number, block in enumerate(blocks):
        with threads.share(number, len(blocks)):
            trees.append(task(_block, *block, first_row, options))
    items, trees = dask.persist([block.items for block in blocks], trees)

    # A worker fetches the inputs of all its tasks at once. So pairs go in waves, in which each
    # thread has a square patch of them, on a few blocks. What a wave has found is never lost.
    side = max(_LEAST_PATCH, BYTES // (row_bytes * len(blocks[-1].span)))
    pairs = sorted(
        combinations(range(len(blocks)), 2), key=lambda ab: (ab[0] // side, ab[1] // side)
    )
    forest, waiting, step = NO_EDGES, list(trees), side**2 * threads.count
    for start in range(0, max(1, len(pairs)), step):
        wave = pairs[start : start + step]
        for number, (a, b) in enumerate(wave):
            with threads.share(number, len(wave)):
                sides = (items[a], blocks[a].span, items[b], blocks[b].span)
                waiting.append(task(_block_pair, *sides, [trees[a], trees[b]], options))
        found = aligned(reduce(merge, waiting, options).compute())
        forest, waiting = merge([forest, found], options), []
    return [forest]


def _first_row(block: Array) -> Array:
    return block[:1].copy()


def _block(block: Array, span: range, first_row: Array, options: Options) -> Forest:
    solver, rows = options(), np.arange(span.start, span.stop, dtype=np.uint32)
    if solver.name and span.start > 0:
        # Rows are held to the first one, for their length among other things.
        ends = np.array([0, span.start], np.uint32)
        with rows_named(ends):
            solver.span(join([first_row, block[:1]]), ends)
    with rows_named(rows):
        return solver.span(block, rows)


def _block_pair(
    a: Array, a_span: range, b: Array, b_span: range, trees: list[Forest], options: Options
) -> Forest:
    rows = np.r_[a_span.start : a_span.stop, b_span.start : b_span.stop].astype(np.uint32)
    with rows_named(rows):
        return options().across(join([a, b]), rows, rows >= b_span.start, trees)
