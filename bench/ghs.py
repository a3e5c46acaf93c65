"""Time GHS beside merging forests on a local Dask cluster, and print a Markdown table.

    python bench/ghs.py
    python bench/ghs.py mesh --items 4_000_000 --workers 8

Each run has fresh worker processes of one thread. "Moved" is what they fetched from each other, and
"memory" the most that one grew by. A graph's size is items x edges per item. Exits 1 if the two
forests differ.
"""

import argparse
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from tempfile import TemporaryDirectory

import dask
import dask.dataframe as dd
import numpy as np
import pandas as pd
from distributed import Client, LocalCluster

import ostov.dask
from items import mesh, random_graph
from ostov.dask import _ghs
from ostov.dask._tasks import Forest
from report import duration, peak_bytes, print_row

PARTITIONS_PER_WORKER = 4
SHAPES = {"mesh": mesh, "random": random_graph}
DEGREES = {"mesh": 2, "random": 8}


def save(shape: str, paths: list[str], args: argparse.Namespace) -> None:
    """Write a partition to each path. A mesh comes in the order of its items."""
    graph = SHAPES[shape](np.random.default_rng(args.seed), args.items, DEGREES[shape])
    order = np.argsort(graph.sources) if shape == "mesh" else np.arange(len(graph.sources))
    for path, rows in zip(paths, np.array_split(order, len(paths)), strict=True):
        sources, targets = (ends[rows].astype(np.uint32) for ends in graph[:2])
        np.savez(path, sources=sources, targets=targets, weights=graph.weights[rows])


def as_frame(edges: Forest) -> pd.DataFrame:
    return pd.DataFrame(dict(zip(["source", "target", "weight"], edges, strict=True)))


def by_merging(paths: list[str]) -> tuple[np.ndarray, list[str]]:
    frame = dd.from_map(lambda path: as_frame(load(path)), paths)
    return ostov.dask.spanning_forest(frame).weights, ["", "", ""]


def by_messages(paths: list[str]) -> tuple[np.ndarray, list[str]]:
    shards, rounds = _ghs.settle([dask.delayed(load)(path) for path in paths])
    weights = np.concatenate(dask.compute(*(shard.forest()[2] for shard in shards)))
    messages = sum(dask.compute(*(shard.messages() for shard in shards)))
    largest = max(dask.compute(*map(dask.delayed(sys.getsizeof), shards)))
    return np.sort(weights), [f"{rounds:,}", f"{messages:,}", megabytes(largest)]


def load(path: str) -> Forest:
    with np.load(path) as saved:
        return saved["sources"], saved["targets"], saved["weights"]


def megabytes(count: int) -> str:
    return f"{count / 1e6:,.1f} MB"


def measure(method: str, paths: list[str], workers: int) -> tuple[np.ndarray, list[str]]:
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=workers, **options) as cluster, Client(cluster) as client:
        before = client.run(peak_memory)
        start = time.perf_counter()
        weights, details = (by_messages if method == "GHS" else by_merging)(paths)
        seconds = time.perf_counter() - start
        moved = client.run(lambda dask_worker: dask_worker.transfer_outgoing_bytes_total)
        grown = max(peak - before[worker] for worker, peak in client.run(peak_memory).items())
    return weights, [duration(seconds), megabytes(sum(moved.values())), megabytes(grown), *details]


def peak_memory() -> int:
    return peak_bytes(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("shapes", nargs="*", help=" or ".join(DEGREES))
    parser.add_argument("--items", type=int, default=1_000_000)
    parser.add_argument("--workers", type=int, default=4)
    parser.add_argument("--seed", type=int, default=0, help="picks other random data")
    args = parser.parse_args()
    count = PARTITIONS_PER_WORKER * args.workers

    print_row("Graph", "Method", "Time", "Moved", "Memory", "Rounds", "Messages", "Largest shard")
    print_row("---", "---", *["--:"] * 6)
    for shape in args.shapes or DEGREES:
        with TemporaryDirectory() as folder:
            paths = [f"{folder}/{number}.npz" for number in range(count)]
            # A child's peak memory starts at its parent's, so another process makes the data.
            with ProcessPoolExecutor(1) as maker:
                maker.submit(save, shape, paths, args).result()
            forests = []
            for method in ("merging", "GHS"):
                weights, cells = measure(method, paths, args.workers)
                forests.append(weights)
                print_row(f"{shape} {args.items:,} x {DEGREES[shape]}", method, *cells)
        if not np.array_equal(*forests):
            sys.exit("the forests DIFFER")


if __name__ == "__main__":
    main()
