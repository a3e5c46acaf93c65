"""Narrow data: the rows are dealt to cells in space, and only those near a border look across."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import dask
import numpy as np
from dask.delayed import Delayed

from ostov._items import Array
from ostov._points import as_points
from ostov.dask._layout import Block, Threads
from ostov.dask._tasks import (
    NO_EDGES,
    Forest,
    Options,
    even_bounds,
    merge,
    reduce,
    rows_named,
    task,
)

_SAMPLE_PER_CELL = 1024
# With more cells, rows are dealt in stages, so that the tasks do not grow with their square.
_MOST_PILES = 16
# A task takes visitors up to this many times the rows of an average cell.
_VISITING_CELLS = 4


class Part(NamedTuple):
    """Some points, and their rising rows in the whole data."""

    points: Array
    rows: Array

    def take(self, indices: Array) -> Part:
        return Part(self.points.take(indices, axis=0), self.rows.take(indices))


class Cell(NamedTuple):
    part: Part
    forest: Forest
    chart: bytes | None
    leaders: Array
    groups: bytes


def forests(blocks: list[Block], threads: Threads, options: Options) -> list[Forest]:
    parts = [task(_load, *block) for block in blocks]
    cuts = task(_cuts, [task(_sample, part) for part in parts], options)
    piles = _route(parts, range(len(parts)), cuts, options)
    cells = []
    for number, pile in enumerate(piles):
        with threads.share(number, len(piles)):
            cells.append(task(_cell, pile, options))
    atlas = task(_atlas, [task(_outline, cell) for cell in cells], options)
    borders = [task(_borders, cell, at, atlas, options) for at, cell in enumerate(cells)]
    borders, trees = dask.persist(borders, [task(_tree, cell) for cell in cells])

    # Which cells visit which is known only now.
    sizes = [task(_sizes, border) for border in borders]
    most = _VISITING_CELLS * blocks[-1].span.stop // len(blocks)
    across = [
        task(_visit, [task(_side, borders[cell], host) for cell in (host, *guests)], options)
        for host, guests in task(_visits, sizes, most).compute()
    ]
    return list(dask.compute(*trees, *([reduce(merge, across, options)] if across else [])))


def _route(
    parts: list[Delayed], cells: range, cuts: Delayed, options: Options
) -> list[list[Delayed]]:
    """For each of the `cells`, the pieces of the `parts` that lie in it, in order."""
    if len(cells) == 1:
        return [parts]
    stages = math.ceil(math.log2(len(cells)) / math.log2(_MOST_PILES))
    count = math.ceil(len(cells) ** (1 / stages))
    bounds = [cells.start + bound for bound in even_bounds(len(cells), count)]
    dealt = [task(_deal, part, cuts, bounds[1:], options, outputs=count) for part in parts]
    piles = []
    for pieces, (start, end) in zip(zip(*dealt, strict=True), pairwise(bounds), strict=True):
        runs = [list(pieces[a:b]) for a, b in pairwise(even_bounds(len(pieces), end - start))]
        joined = [task(_join, run) for run in runs] if runs[1:] else runs[0]
        piles += _route(joined, range(start, end), cuts, options)
    return piles


def _load(block: Array, span: range) -> Part:
    rows = np.arange(span.start, span.stop, dtype=np.uint32)
    with rows_named(rows):
        return Part(as_points(block), rows)


def _join(parts: Sequence[Part]) -> Part:
    return parts[0] if len(parts) == 1 else Part(*map(np.concatenate, zip(*parts, strict=True)))


def _sample(part: Part) -> Part:
    rng = np.random.default_rng(part.rows[0])
    return part.take(np.unique(rng.integers(len(part.rows), size=_SAMPLE_PER_CELL)))


def _cuts(samples: list[Part], options: Options) -> bytes:
    sample = _join(samples)
    with rows_named(sample.rows):
        return options().cuts(sample.points, len(samples))


def _deal(part: Part, cuts: bytes, ends: list[int], options: Options) -> list[Part]:
    if len(part.rows) == 0:
        return [part] * len(ends)
    with rows_named(part.rows):
        return [part.take(indices) for indices in options().deal(cuts, part.points, ends)]


def _cell(pieces: list[Part], options: Options) -> Cell:
    part = _join(pieces)
    if len(part.rows) == 0:
        return Cell(part, NO_EDGES, None, part.rows, b"")
    with rows_named(part.rows):
        return Cell(part, *options().chart(*part))


def _tree(cell: Cell) -> Forest:
    return cell.forest


def _outline(cell: Cell) -> tuple[bytes | None, Part]:
    return cell.chart, cell.part.take(cell.leaders)


def _atlas(outlines: list[tuple[bytes | None, Part]], options: Options) -> bytes:
    leaders = _join([leaders for _, leaders in outlines])
    with rows_named(leaders.rows):
        return options().atlas([chart for chart, _ in outlines], leaders.points)


def _borders(cell: Cell, number: int, atlas: bytes, options: Options) -> dict[int, Part]:
    if cell.chart is None:
        return {}
    borders = options().borders(atlas, number, cell.part.points, cell.groups)
    return {other: cell.part.take(indices) for other, indices in borders}


def _sizes(borders: dict[int, Part]) -> dict[int, int]:
    return {cell: len(part.rows) for cell, part in borders.items()}


def _visits(sizes: list[dict[int, int]], most_rows: int) -> list[tuple[int, list[int]]]:
    """Each cell that has a border, with batches of the cells that visit it."""
    batches = defaultdict(list)
    rows: Counter[int] = Counter()
    for guest, hosts in enumerate(sizes):
        for host in hosts:
            if host != guest and host in sizes[host]:
                batches[host, rows[host] // most_rows].append(guest)
                rows[host] += hosts[host]
    return [(host, guests) for (host, _), guests in batches.items()]


def _side(borders: dict[int, Part], other: int) -> Part:
    return borders[other]


def _visit(sides: list[Part], options: Options) -> Forest:
    """The edges between the first of the `sides` and the others."""
    both = _join(sides)
    order = np.argsort(both.rows, kind="stable")
    points, rows = both.take(order)
    with rows_named(rows):
        return options().across(points, rows, order >= len(sides[0].rows))
