"""GHS as rounds of Dask tasks: a shard of the vertices per worker, and mail between them.

Every task is a pure function of its inputs, so Dask makes again whatever a lost worker held.
"""

from __future__ import annotations

from collections import defaultdict
from contextlib import nullcontext
from typing import Any

import dask
import numpy as np
from dask.delayed import Delayed, delayed
from distributed import get_client
from numpy.typing import NDArray

from ostov._native import GhsShard

Edges = tuple[NDArray[np.uint32], NDArray[np.uint32], NDArray[np.float64]]

# How many edges of each partition help to place the borders between shards.
SAMPLE = 256


def forest(partitions: list[Delayed]) -> Edges:
    """The minimum spanning forest of partitions of edges, in no order."""
    shards, _ = settle(partitions)
    sources, targets, weights = zip(*dask.compute(*(s.forest() for s in shards)), strict=True)
    return np.concatenate(sources), np.concatenate(targets), np.concatenate(weights)


def settle(partitions: list[Delayed], n_shards: int | None = None) -> tuple[list[Delayed], int]:
    """Run the protocol until no mail is left. Returns the shards and the number of rounds."""
    steps, workers = _first_steps(partitions, n_shards)
    shards: dict[int, Delayed] = {}
    rounds = 0
    while steps:
        # Optimising could fuse the taking of mail into its receiver, and so move a whole shard.
        stepped = dict(zip(steps, dask.persist(*steps.values(), optimize_graph=False), strict=True))
        shards.update(stepped)
        inboxes = defaultdict(list)
        addressees = dask.compute(*(shard.addressees() for shard in stepped.values()))
        for shard, numbers in zip(stepped.values(), addressees, strict=True):
            for number in numbers:
                inboxes[number].append(shard.mail(number))
        steps = {}
        for number, mail in inboxes.items():
            with _at_home(number, workers):
                steps[number] = delayed(_receive)(shards[number], *mail)
        rounds += 1
    return list(shards.values()), rounds


def _first_steps(
    partitions: list[Delayed], n_shards: int | None
) -> tuple[dict[int, Delayed], list[str]]:
    """The first step of each shard, and the workers to spread them over."""
    partitions = list(dask.persist(*partitions))
    samples = dask.compute(*map(delayed(_sample), partitions))
    workers = _workers()
    n_shards = n_shards or max(2, len(workers))
    borders = _borders(samples, n_shards)
    hands = [delayed(GhsShard.deal)(borders, partition) for partition in partitions]
    steps = {}
    for number in range(n_shards):
        dealt = [hand[number] for hand in hands]
        with _at_home(number, workers):
            steps[number] = delayed(_start)(borders, number, *dealt)
    return steps, workers


# These take no lists, since Dask would copy the tasks in one and let go of their persisted inputs.
def _start(borders: list[int], number: int, *hands: Edges) -> GhsShard:
    return GhsShard.start(borders, number, hands)


def _receive(shard: GhsShard, *mail: bytes) -> GhsShard:
    return shard.receive(mail)


def _sample(edges: Edges) -> tuple[NDArray[np.uint32], int]:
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


def _workers() -> list[str]:
    try:
        return sorted(get_client().nthreads())
    except ValueError:  # There is no client.
        return []


def _at_home(number: int, workers: list[str]) -> Any:
    """A context that keeps the tasks of a shard on one worker, for as long as that lives."""
    if not workers:
        return nullcontext()
    return dask.annotate(workers=[workers[number % len(workers)]], allow_other_workers=True)
