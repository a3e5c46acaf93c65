"""Time the largest kinds of job on more and more threads, and estimate their serial share."""

import argparse
import os
import timeit
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

import items
import ostov
from shapes import blobs, lattice, normal, spectrum, uniform

Job = Callable[..., object]
TREE = ostov.spanning_tree


def forest(graph: items.Graph, n_jobs: int) -> object:
    return ostov.spanning_forest(*graph, n_jobs=n_jobs)


JOBS: list[tuple[Callable[[Generator, int, int], Any], int, int, Job]] = [
    (uniform, 4_000_000, 2, TREE),
    (lattice, 1_000_000, 2, TREE),
    (blobs, 2_000_000, 3, TREE),
    (normal, 1_000_000, 5, TREE),
    (blobs, 1_000_000, 2, partial(TREE, min_samples=10)),
    (blobs, 200_000, 32, TREE),
    (normal, 50_000, 128, TREE),
    (spectrum, 50_000, 384, partial(TREE, metric="cosine")),
    (items.fingerprints, 50_000, 2048, partial(TREE, metric="jaccard", packed=True)),
    (items.words, 50_000, 9, partial(TREE, metric="levenshtein")),
    (items.profiles, 12_000, 3000, partial(TREE, metric="alleles")),
    (items.condensed, 15_000, 8, partial(TREE, metric="precomputed")),
    (items.random_graph, 1_000_000, 12, forest),
    (items.mesh, 4_000_000, 2, forest),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shapes", nargs="*", help="by default, all")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    threads = [2**power for power in range((os.cpu_count() or 1).bit_length())]
    print("| Data | Options |", *(f"{count} |" for count in threads), "Speed-up | Serial share |")
    for shape, rows, columns, job in JOBS:
        if options.shapes and shape.__name__ not in options.shapes:
            continue
        data = shape(np.random.default_rng(options.seed), rows, columns)
        jobs = [partial(job, data, n_jobs=count) for count in threads]
        times = [min(timeit.repeat(job, number=1, repeat=2)) for job in jobs]
        # Amdahl's law, solved for the share that would give this speed-up.
        serial = (threads[-1] * times[-1] / times[0] - 1) / max(threads[-1] - 1, 1)
        print(
            f"| {shape.__name__} {rows:,} x {columns} |",
            *getattr(job, "keywords", {}).values(),
            *(f"| {1000 * time:.0f} ms" for time in times),
            f"| {times[0] / times[-1]:.1f}x | {serial:.0%} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
