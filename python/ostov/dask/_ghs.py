"""GHS as rounds of Dask tasks: a shard of the vertices per worker, and mail between them.

Every task is a pure function of its inputs, so Dask makes again whatever a lost worker held.
"""

from __future__ import annotations

from collections import defaultdict

import dask
import numpy as np
from dask.delayed import Delayed
from numpy.typing import NDArray

from ostov._native import GhsShard
from ostov.dask._layout import Threads
from ostov.dask._tasks import Forest, task

# How many edges of each partition help to place the borders between shards.
SAMPLE = 256


def forest(partitions: list[Delayed]) -> Forest:
    """The minimum spanning forest of partitions of edges, in no order."""
    shards, _ = settle(partitions)
    shares = dask.compute(*(task(GhsShard.forest, shard) for shard in shards))
    sources, targets, weights = map(np.concatenate, zip(*shares, strict=True))
    return sources, targets, weights


def settle(partitions: list[Delayed], n_shards: int | None = None) -> tuple[list[Delayed], int]:
    """Run the protocol until no mail is left. Returns the shards and the number of rounds."""
    homes = Threads(one_per_worker=True)
    n_shards = n_shards or max(2, len(homes.workers))
    steps = _first_steps(partitions, n_shards, homes)
    shards: dict[int, Delayed] = {}
    rounds = 0
    while steps:
        # Optimising could fuse the taking of mail into its receiver, and so move a whole shard.
        stepped = dict(zip(steps, dask.persist(*steps.values(), optimize_graph=False), strict=True))
        shards.update(stepped)
        inboxes = defaultdict(list)
        addressees = dask.compute(*(task(GhsShard.addressees, shard) for shard in stepped.values()))
        for shard, numbers in zip(stepped.values(), addressees, strict=True):
            for number in numbers:
                inboxes[number].append(task(GhsShard.mail, shard, number))
        steps = {}
        for number, mail in inboxes.items():
            with homes.share(number, n_shards):
                steps[number] = task(GhsShard.receive, shards[number], mail)
        rounds += 1
    return list(shards.values()), rounds


def _first_steps(partitions: list[Delayed], n_shards: int, homes: Threads) -> dict[int, Delayed]:
    partitions = list(dask.persist(*partitions))
    borders = _borders(dask.compute(*(task(_sample, part) for part in partitions)), n_shards)
    hands = [task(GhsShard.deal, borders, part, outputs=n_shards) for part in partitions]
    steps = {}
    for number, dealt in enumerate(zip(*hands, strict=True)):
        with homes.share(number, n_shards):
            steps[number] = task(GhsShard.start, borders, number, list(dealt))
    return steps


def _sample(edges: Forest) -> tuple[NDArray[np.uint32], int]:
    """Some ends of edges, and how many each stands for."""
    sources, targets, _ = edges
    step = len(sources) // SAMPLE + 1
    return np.concatenate([sources[::step], targets[::step]]), step


def _borders(samples: tuple[tuple[NDArray[np.uint32], int], ...], n_shards: int) -> list[int]:
    """Where to divide the vertices so that the shards have about as many edges each."""
    # Vertex 0, standing for nothing, gives a graph with no edges its borders.
    ends = np.concatenate([[0], *(ends for ends, _ in samples)])
    counts = np.concatenate([[0], *(np.full(len(ends), step) for ends, step in samples)])
    order = np.argsort(ends)
    below = np.cumsum(counts[order])
    places = np.searchsorted(below, below[-1] * np.arange(1, n_shards) / n_shards)
    return [int(end) for end in ends[order[places]]]
