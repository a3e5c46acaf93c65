"""Time adding 1% to a catalogue against a new build, and print a Markdown table.

    python bench/adding.py --command target/release/ostov

Through the command, both include reading and saving. Each time is the best of three runs. Exits 1
if the two trees differ.
"""

import argparse
import copy
import shlex
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

import ostov
from items import profiles
from report import duration, print_row
from shapes import Array, spectrum, uniform

CASES = [
    (spectrum, 50_000, 384, "cosine", 0.2),
    (profiles, 20_000, 3000, "alleles", 7),
    (uniform, 1_000_000, 2, "euclidean", 0.001),
]


def best(job: Callable[[Any], object], prepare: Callable[[], object] = lambda: None) -> float:
    times = []
    for _ in range(3):
        prepared = prepare()
        start = time.perf_counter()
        job(prepared)
        times.append(time.perf_counter() - start)
    return min(times)


def in_memory(data: Array, known: int, metric: str, threshold: float) -> tuple[float, float]:
    catalogue = ostov.Catalogue(data[:known], metric)
    catalogue.cut(threshold=threshold)
    return (
        best(lambda fresh: fresh.add(data[known:]), lambda: copy.deepcopy(catalogue)),
        best(lambda _: ostov.spanning_tree(data, metric).cut(threshold=threshold)),
    )


def by_command(command: str, data: Array, known: int, flags: str) -> tuple[float, float]:
    with TemporaryDirectory() as name:
        folder = Path(name)

        def run(arguments: str) -> None:
            words = shlex.split(f"{command} {arguments} --quiet -o labels.csv")
            subprocess.run(words, cwd=folder, check=True)

        for part, rows in {"old": data[:known], "new": data[known:], "all": data}.items():
            np.save(folder / f"{part}.npy", rows)
        run(f"cluster old.npy {flags} --save old.ostov")
        times = (
            best(
                lambda _: run("add grown.ostov new.npy"),
                lambda: shutil.copy(folder / "old.ostov", folder / "grown.ostov"),
            ),
            best(lambda _: run(f"cluster all.npy {flags} --save all.ostov --overwrite")),
        )
        grown, fresh = (ostov.load(folder / f"{part}.ostov").tree for part in ("grown", "all"))
        if not np.array_equal(grown.edges, fresh.edges):
            sys.exit("the trees DIFFER")
        return times


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--seed", type=int, default=0, help="picks other random data")
    parser.add_argument("--command", type=Path, help="another build of the command to time")
    args = parser.parse_args()
    command = shlex.join(
        [str(args.command.resolve())] if args.command else [sys.executable, "-m", "ostov"]
    )

    print_row("Data", "Metric", "Through", "Adding", "A new build", "Speed-up")
    print_row("---", "---", "---", "--:", "--:", "--:")
    for shape, known, columns, metric, threshold in CASES:
        data = shape(np.random.default_rng(args.seed), known + known // 100, columns)
        for route, (adding, building) in {
            "Python": in_memory(data, known, metric, threshold),
            "the command": by_command(command, data, known, f"--metric {metric} -t {threshold}"),
        }.items():
            times = duration(adding), duration(building), f"{building / adding:.1f}x"
            print_row(f"{shape.__name__} {known:,} x {columns:,}", metric, route, *times)


if __name__ == "__main__":
    main()
