"""Time `ostov.dask` on worker processes of this machine, against the in-process engine.

    python bench/cluster.py                # both tables
    python bench/cluster.py speed          # one and two workers on wide data
    python bench/cluster.py work --scale 0.1

Each input is on the workers before the clock starts, as it is in memory for the in-process engine.
Work is the CPU time of the workers, the scheduler and the client together. Bytes moved are those
between workers: a block crosses once to each worker that needs it, so more workers move more.
Bytes read are those that the tasks take from other tasks, which is the most that can move.
"""

import argparse
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import dask.array as da
import dask.dataframe as dd
import numpy as np
import pandas as pd
from distributed import Client, LocalCluster, SchedulerPlugin, wait

import ostov
from report import duration, print_row
from shapes import SHAPES

CHUNKS = 10
PARTITIONS = [4, 16, 64]


@dataclass(frozen=True)
class Input:
    shape: str
    rows: int
    columns: int
    metric: str = "euclidean"

    def __str__(self) -> str:
        return f"{self.shape} {self.rows:,} x {self.columns}"

    def make(self, seed: int) -> Any:
        rng = np.random.default_rng(seed)
        if self.shape == "edges":
            ends = rng.integers(self.rows, size=(2, self.rows * self.columns), dtype=np.uint32)
            return {"source": ends[0], "target": ends[1], "weight": rng.random(ends.shape[1])}
        points = SHAPES[self.shape](rng, self.rows, self.columns)
        return points.astype(np.float32) if self.columns > 100 else points

    def in_process(self, data: Any, threads: int) -> ostov.Tree:
        if self.shape == "edges":
            return ostov.spanning_forest(*data.values(), n_jobs=threads)
        return ostov.spanning_tree(data, self.metric, n_jobs=threads)

    def place(self, client: Client, data: Any, partitions: int | None) -> Callable[[], ostov.Tree]:
        """Put the data on the workers, and return the build."""
        if self.shape == "edges":
            pieces = zip(
                *(np.array_split(column, partitions) for column in data.values()), strict=True
            )
            frames = client.scatter(
                [pd.DataFrame(dict(zip(data, piece, strict=True))) for piece in pieces]
            )
            frame = dd.from_delayed(frames, verify_meta=False).persist()
            wait(frame)
            return lambda: ostov.dask.spanning_forest(frame)
        pieces = np.array_split(data, CHUNKS)
        chunks = zip(client.scatter(pieces), pieces, strict=True)
        array = da.concatenate(
            [da.from_delayed(at, it.shape, it.dtype) for at, it in chunks]
        ).persist()
        wait(array)
        return lambda: ostov.dask.spanning_tree(array, self.metric, n_partitions=partitions)


WIDE = [Input("spectrum", 100_000, 384, "cosine"), Input("normal", 100_000, 384)]
MIXED = [
    WIDE[0],
    Input("uniform", 10_000_000, 2),
    Input("blobs", 10_000_000, 3),
    Input("normal", 4_000_000, 5),
    Input("edges", 1_000_000, 50),
]


class Reading(SchedulerPlugin):
    """Counts the tasks, and the bytes that they take from others."""

    name = "reading"

    def __init__(self) -> None:
        self.tasks = self.bytes = 0

    def start(self, scheduler: Any) -> None:
        self.scheduler = scheduler

    def transition(self, key: Any, start: str, finish: str, *_: Any, **__: Any) -> None:
        if finish == "processing":
            self.tasks += 1
            # Taking one of several outputs is done where they are.
            if not str(key).startswith(("getitem", "ostov-side", "ostov-tree", "ostov-sizes")):
                self.bytes += self.scheduler.tasks[key].get_nbytes_deps()


@contextmanager
def workers(count: int) -> Iterator[Client]:
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "memory_limit": None}
    with (
        LocalCluster(n_workers=count, threads_per_worker=1, **options) as cluster,
        Client(cluster) as client,
    ):
        client.register_plugin(Reading())
        ostov.dask.spanning_tree(da.ones((64, 64)), n_partitions=8)  # the workers' imports
        yield client


def counters(client: Client) -> np.ndarray:
    """So far: CPU seconds, tasks, bytes read and bytes moved."""
    cpu = time.process_time() + sum(client.run(time.process_time).values())
    moved = client.run(lambda dask_worker: dask_worker.transfer_outgoing_bytes_total)
    reading = client.cluster.scheduler.plugins[Reading.name]
    return np.array([cpu, reading.tasks, reading.bytes, sum(moved.values())])


def timed(build: Callable[[], ostov.Tree], expected: ostov.Tree) -> float:
    start = time.perf_counter()
    tree = build()
    seconds = time.perf_counter() - start
    assert np.array_equal(tree.edges, expected.edges), "the trees differ"
    return seconds


def speed(args: argparse.Namespace) -> None:
    print_row(
        "Data",
        "In process, two threads",
        "One worker",
        "Two workers",
        "Speed-up",
        "Against in process",
    )
    print_row("---", *["--:"] * 5)
    for case in scaled(WIDE, args.scale):
        data = case.make(args.seed)
        expected, times = case.in_process(data, 2), []
        for count in (0, 1, 2):
            with workers(count) if count else nullcontext() as client:
                build = (
                    case.place(client, data, None) if count else partial(case.in_process, data, 2)
                )
                times.append(statistics.median(timed(build, expected) for _ in range(args.repeats)))
        alone, one, two = times
        print_row(str(case), *map(duration, times), f"{one / two:.2f}x", f"{two / alone:.2f}x")


def work(args: argparse.Namespace) -> None:
    print_row("Data", "Partitions", "Tasks", "Time", "Work", "Against one thread", "Read", "Moved")
    print_row("---", *["--:"] * 7)
    for case in scaled(MIXED, args.scale):
        data, alone = case.make(args.seed), float("inf")
        for _ in range(args.repeats):
            start = time.process_time()
            expected = case.in_process(data, 1)
            alone = min(alone, time.process_time() - start)
        print_row(str(case), "in process", "", "", duration(alone), "", "", "")
        with workers(2) as client:
            for partitions in PARTITIONS:
                build, runs = case.place(client, data, partitions), []
                for _ in range(args.repeats):
                    before = counters(client)
                    seconds = timed(build, expected)
                    runs.append([*(counters(client) - before), seconds])
                cpu, tasks, read, moved, seconds = min(runs)
                sizes = (f"{size / 1e6:,.0f} MB" for size in (read, moved))
                times = (duration(seconds), duration(cpu), f"{cpu / alone:.1f}x")
                print_row("", str(partitions), f"{tasks:,.0f}", *times, *sizes)


def scaled(cases: list[Input], scale: float) -> list[Input]:
    return [replace(case, rows=round(case.rows * scale)) for case in cases]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("table", nargs="?", choices=["speed", "work"])
    parser.add_argument("--scale", type=float, default=1, help="multiplies the rows")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    for table in (speed, work):
        if args.table in (None, table.__name__):
            table(args)
            print()


if __name__ == "__main__":
    main()
