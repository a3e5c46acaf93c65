"""Time `algorithm="auto"` against each engine, and print its slowdown as a Markdown table.

    python bench/engines.py
    python bench/engines.py --shapes blobs --rows 1000000 --columns 8 16 --verbose

A cell is auto's time over the best engine's, and that engine's initial. Each job runs in a child
process, which is stopped once it has clearly lost.
"""

import argparse
import multiprocessing
import time
from multiprocessing.connection import Connection

import numpy as np

import ostov
from shapes import SHAPES, Array

ENGINES = ["kruskal", "boruvka", "prim"]
ENOUGH_SECONDS = 0.15


def best_time(points: Array, metric: str, algorithm: str, results: Connection) -> None:
    times: list[float] = []
    end = time.perf_counter() + ENOUGH_SECONDS
    while len(times) < 2 or time.perf_counter() < end:
        start = time.perf_counter()
        ostov.spanning_tree(points, metric, algorithm)
        times.append(time.perf_counter() - start)
    results.send(min(times))


def seconds(points: Array, metric: str, algorithm: str, patience: float | None) -> float:
    receiver, sender = multiprocessing.Pipe(duplex=False)
    job = multiprocessing.get_context("fork").Process(
        target=best_time, args=(points, metric, algorithm, sender)
    )
    job.start()
    sender.close()
    result = receiver.recv() if receiver.poll(patience) else np.inf
    job.kill()
    job.join()
    return float(result)


def cell(points: Array, args: argparse.Namespace) -> str:
    auto = seconds(points, args.metric, "auto", None)
    patience = ENOUGH_SECONDS + 4 * auto + 0.05
    times = {engine: seconds(points, args.metric, engine, patience) for engine in ENGINES}
    best = min(ENGINES, key=times.__getitem__)
    details = "".join(f" {engine[0]}={1000 * taken:.3g}" for engine, taken in times.items())
    return f"{auto / times[best]:.2f} {best[0].upper()}" + (details if args.verbose else "")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=["normal", "blobs", "sheet"])
    parser.add_argument("--rows", nargs="+", type=int, default=[100, 1000, 10_000, 100_000])
    parser.add_argument("--columns", nargs="+", type=int, default=[1, 4, 8, 12, 16, 32, 128, 1536])
    parser.add_argument("--metric", default="euclidean")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--verbose", action="store_true", help="add each engine's milliseconds")
    args = parser.parse_args()

    print("| Data | " + " | ".join(f"d = {columns}" for columns in args.columns) + " |")
    print("|---" * (len(args.columns) + 1) + "|")
    for shape in args.shapes:
        for rows in args.rows:
            rng = np.random.default_rng(args.seed)
            cells = [cell(SHAPES[shape](rng, rows, columns), args) for columns in args.columns]
            print(f"| {shape} {rows:,} | " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    main()
