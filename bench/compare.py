"""Time the installed ostov beside its peers, check that they agree, and print a Markdown table.

    pip install . -r bench/requirements.txt
    python bench/compare.py                   # everything
    python bench/compare.py wide lattice      # a group, and a shape

Each time is the best of several runs. Exits 1 if a peer's weights differ from ostov's.
"""

import argparse
import sys
import time
from statistics import geometric_mean

import numpy as np

import ostov
from shapes import Array
from workloads import GROUPS, Job, Workload

MOST_ROUNDS = 5
ENOUGH_SECONDS = 4.0
MEASURABLE_SECONDS = 0.05


def timed(job: Job, points: Array) -> tuple[float, Array]:
    """Seconds per call, and the result. Very short jobs are repeated."""
    time.sleep(0.2)  # lets the previous contender's threads stop spinning
    calls, start = 0, time.perf_counter()
    while True:
        result = job(points)
        calls += 1
        if (elapsed := time.perf_counter() - start) >= MEASURABLE_SECONDS:
            return elapsed / calls, result


def race(workload: Workload, points: Array) -> tuple[dict[str, float], dict[str, Array]]:
    """Run the contenders in turn, each at least twice so that compiling is not counted."""
    metric = workload.metric
    jobs = workload.peers | {"ostov": lambda points: ostov.spanning_tree(points, metric).weights}
    times: dict[str, list[float]] = {name: [] for name in jobs}
    weights = {}
    for turn in range(MOST_ROUNDS):
        for name, job in jobs.items():
            if turn < 2 or sum(times[name][1:]) < ENOUGH_SECONDS:
                seconds, weights[name] = timed(job, points)
                times[name].append(seconds)
    return {name: min(runs) for name, runs in times.items()}, weights


def agree(ours: Array, theirs: Array) -> bool:
    # Some peers compute squares in float32, so their error is even in the squares, and largest
    # on the shortest edges.
    slack = 1e-3 * ours.max() ** 2
    return (
        len(ours) == len(theirs)
        and np.allclose(ours**2, np.sort(theirs) ** 2, rtol=0, atol=slack)
        and np.allclose(ours.sum(), theirs.sum(dtype=float), rtol=1e-4)
    )


def duration(seconds: float) -> str:
    for unit, size in (("µs", 1e-6), ("ms", 1e-3)):
        if seconds < 999.5 * size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds:.3g} s"


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("words", nargs="*", help="groups (narrow, wide), shapes or metrics to run")
    parser.add_argument("--seed", type=int, default=0, help="picks other random data")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the numbers of rows")
    args = parser.parse_args()

    chosen = [
        workload
        for group, workloads in GROUPS.items()
        for workload in workloads
        if not args.words or {group, workload.shape.__name__, workload.metric} & set(args.words)
    ]
    if not chosen:
        parser.error("no workload matches")

    print_row("Data", "Metric", "ostov", "Fastest peer", "Its time", "Speed-up", "Weights")
    print_row("---", "---", "--:", "---", "--:", "--:", "---")
    ratios, agreements = [], []
    for workload in chosen:
        rows = max(2, round(workload.rows * args.scale))
        points = workload.shape(np.random.default_rng(args.seed), rows, workload.columns)
        times, weights = race(workload, points)
        fastest = min(workload.peers, key=times.__getitem__)
        ratios.append(times[fastest] / times["ostov"])
        agreements.append(all(agree(weights["ostov"], weights[peer]) for peer in workload.peers))
        print_row(
            f"{workload.shape.__name__} {rows:,} x {workload.columns}",
            workload.metric,
            duration(times["ostov"]),
            fastest,
            duration(times[fastest]),
            f"{ratios[-1]:.1f}x",
            "agree" if agreements[-1] else "DIFFER",
        )
    print(f"\nGeometric mean speed-up: {geometric_mean(ratios):.1f}x")
    return 0 if all(agreements) else 1


if __name__ == "__main__":
    sys.exit(main())
