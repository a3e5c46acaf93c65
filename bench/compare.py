"""Time the installed ostov beside its peers, check that they agree, and print a Markdown table.

    pip install . -r bench/requirements.txt
    python bench/compare.py                   # everything
    python bench/compare.py wide lattice      # a group, and a shape

Each time is the best of several runs. Exits 1 if a peer's weights or clusters differ from ostov's.
Clusters are compared by the adjusted Rand index (ARI). A graph's size is items x edges per item.
"""

import argparse
import sys
import time
from statistics import geometric_mean
from typing import Any

import numpy as np
from sklearn.metrics import adjusted_rand_score

from report import duration, print_row
from shapes import Array
from workloads import GROUPS, Job, Workload

MOST_ROUNDS = 5
ENOUGH_SECONDS = 1.0
MEASURABLE_SECONDS = 0.05


def timed(job: Job, data: Any) -> tuple[float, Array]:
    """Seconds per call, and the result. Very short jobs are repeated."""
    time.sleep(0.2)  # lets the previous contender's threads stop spinning
    calls, start = 0, time.perf_counter()
    while True:
        result = job(data)
        calls += 1
        if (elapsed := time.perf_counter() - start) >= MEASURABLE_SECONDS:
            return elapsed / calls, result


def race(workload: Workload, data: Any) -> tuple[dict[str, float], dict[str, Array]]:
    """Run the contenders in turn, each at least twice so that compiling is not counted."""
    jobs = workload.peers | {"ostov": workload.run}
    times: dict[str, list[float]] = {name: [] for name in jobs}
    results = {}
    for turn in range(MOST_ROUNDS):
        for name, job in jobs.items():
            if turn < 2 or sum(times[name][1:]) < ENOUGH_SECONDS:
                seconds, results[name] = timed(job, data)
                times[name].append(seconds)
    return {name: min(runs) for name, runs in times.items()}, results


def same_weights(ours: Array, theirs: Array) -> bool:
    # Some peers compute squares in float32, so their error is even in the squares, and largest
    # on the shortest edges.
    slack = 1e-3 * ours.max() ** 2
    return (
        len(ours) == len(theirs)
        and np.allclose(ours**2, np.sort(theirs) ** 2, rtol=0, atol=slack)
        and np.allclose(ours.sum(), theirs.sum(dtype=float), rtol=1e-4)
    )


def agreement(workload: Workload, results: dict[str, Array]) -> tuple[bool, str]:
    """Whether every peer has ostov's weights or, as ties can tip labels, any has its labels."""
    ours, theirs = results["ostov"], [results[peer] for peer in workload.peers]
    if workload.least_rand_index is None:
        return all(same_weights(ours, weights) for weights in theirs), ""
    index = max(adjusted_rand_score(ours, labels) for labels in theirs)
    return index >= workload.least_rand_index, f", ARI {index:.4f}"


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("words", nargs="*", help=f"groups ({', '.join(GROUPS)}), shapes or tasks")
    parser.add_argument("--seed", type=int, default=0, help="picks other random data")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the numbers of rows")
    args = parser.parse_args()

    chosen = [
        workload
        for group, workloads in GROUPS.items()
        for workload in workloads
        if not args.words or {group, workload.shape.__name__, workload.task} & set(args.words)
    ]
    if not chosen:
        parser.error("no workload matches")

    print_row("Data", "Task", "ostov", "Fastest peer", "Its time", "Speed-up", "Results")
    print_row("---", "---", "--:", "---", "--:", "--:", "---")
    ratios, agreements = [], []
    for workload in chosen:
        rows = max(100, round(workload.rows * args.scale))
        data = workload.shape(np.random.default_rng(args.seed), rows, workload.columns)
        times, results = race(workload, data)
        fastest = min(workload.peers, key=times.__getitem__)
        ratios.append(times[fastest] / times["ostov"])
        agrees, detail = agreement(workload, results)
        agreements.append(agrees)
        print_row(
            f"{workload.shape.__name__} {rows:,} x {workload.columns}",
            workload.task,
            duration(times["ostov"]),
            fastest,
            duration(times[fastest]),
            f"{ratios[-1]:.1f}x",
            ("agree" if agrees else "DIFFER") + detail,
        )
    print(f"\nGeometric mean speed-up: {geometric_mean(ratios):.1f}x")
    return 0 if all(agreements) else 1


if __name__ == "__main__":
    sys.exit(main())
