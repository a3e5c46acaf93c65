"""Time every feature on awkward data, and print a Markdown table that flags what is slow.

    cargo build --release --example timing     # for the rows through Rust
    python bench/sweep.py                      # everything (Linux and macOS)
    python bench/sweep.py writers prim         # a group, and a word of a feature's name
    python bench/sweep.py cosine --shapes tied --verbose

A feature runs on every shape at three sizes: small (100 items, or min_samples), usual, and ten
times that. Its row shows the slowest shape, on which the other routes to it are then timed. Peers
run at the two smaller sizes, and the speed-up is the least over those and the shapes. Exits 1 if a
row has a flag:

    PEER     a peer is faster
    GROWTH   ten times the items take over 2.5 times what the job needs: 10 times, or 100 for pairs
    UNEVEN   one shape takes over 5 times as long as the median one
"""

import argparse
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np

import formats
from features import GROUPS, MOST_RUNS, Feature, Job
from items import Graph
from kinds import Kind
from report import duration, print_row
from shapes import AWKWARD, SHAPES

ENOUGH_SECONDS = 0.03
GROWTH_SLACK = 2.5
UNEVEN = 5
NOTICEABLE_SECONDS = 0.05


class Data(NamedTuple):
    kind: Kind
    shape: str
    items: int
    seed: int


@lru_cache(maxsize=3 * len(AWKWARD))
def make(data: Data) -> Any:
    return data.kind.make(SHAPES[data.shape], np.random.default_rng(data.seed), data.items)


def cpu_time() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


class Routes:
    """The ways to run a feature. Each returns seconds."""

    def __init__(self, args: argparse.Namespace, folder: Path) -> None:
        self.args, self.folder = args, folder
        self.has_rust = args.rust.exists() and not args.cpu
        self.clock = cpu_time if args.cpu else time.perf_counter

    def of(self, feature: Feature) -> dict[str, Callable[[Data], float]]:
        routes = {
            "Python": feature.python and self.python,
            "Rust": feature.rust and self.has_rust and self.rust,
            "command": feature.command and self.command,
        }
        return {name: partial(route, feature) for name, route in routes.items() if route}

    def best(self, job: Callable[[], object]) -> float:
        times: list[float] = []
        while sum(times) < ENOUGH_SECONDS and len(times) < MOST_RUNS:
            start = self.clock()
            job()
            times.append(self.clock() - start)
        return min(times)

    def python(self, feature: Feature, data: Data, job: Job | None = None) -> float:
        return self.best(partial(job or feature.python, feature.prepare(make(data))))

    def command(self, feature: Feature, data: Data) -> float:
        with (self.folder / "INPUT").open("wb") as out:
            feature.format(make(data), out)

        def run(arguments: str) -> None:
            words = [*self.args.command, *arguments.split(), "--quiet"]
            subprocess.run(words, cwd=self.folder, check=True)

        if feature.first:
            run(feature.first)
        return self.best(partial(run, feature.command))

    def rust(self, feature: Feature, data: Data) -> float:
        values, path = make(data), self.folder / "raw"
        if isinstance(values, list):
            columns = 0
            with path.open("wb") as out:
                formats.lines(values, out)
        else:
            values = np.column_stack(values[:3]) if isinstance(values, Graph) else values
            columns = values.shape[-1]
            values.astype(float).tofile(path)
        arguments = [self.args.rust, path, str(columns), *feature.rust.split()]
        return float(subprocess.check_output(arguments))


def growth(times: list[float]) -> float:
    """From the usual size to ten times that. The cost of starting is left out, up to half."""
    small, usual, large = times
    start = min(small, usual / 2)
    return (large - start) / (usual - start)


def sweep(feature: Feature, routes: Routes, args: argparse.Namespace) -> bool:
    """Print the rows of a feature, and return whether any has a flag."""
    usual = max(feature.small, round(feature.kind.usual * feature.scale * args.scale))
    inputs = {
        shape: [
            Data(feature.kind, shape, items, args.seed)
            for items in (feature.small, usual, 10 * usual)
        ]
        for shape in args.shapes
    }
    is_flagged = False
    for route, measure in routes.of(feature).items():
        times = {shape: list(map(measure, sizes)) for shape, sizes in inputs.items()}
        worst = max(times, key=lambda shape: times[shape][-1])
        slowest, grown = times[worst][-1], max(map(growth, times.values()))
        speed_ups = [
            (routes.python(feature, data, peer) / seconds, data)
            for peer in (feature.peers if route == "Python" else ())
            for shape, sizes in inputs.items()
            for data, seconds in zip(sizes[:2], times[shape], strict=False)
        ]
        speed_up, where = min(speed_ups, key=lambda pair: pair[0], default=(np.inf, None))
        is_noticeable = slowest > NOTICEABLE_SECONDS
        flags = {
            "PEER": speed_up < 1,
            "GROWTH": is_noticeable and grown > GROWTH_SLACK * 10**feature.kind.power,
            "UNEVEN": is_noticeable and slowest > UNEVEN * median(t[-1] for t in times.values()),
        }
        print_row(
            *(feature.name, route, f"{worst} {usual:,}", *map(duration, times[worst])),
            f"{grown:.0f}x",
            f"{speed_up:.1f}x ({where.shape} {where.items:,})" if where else "",
            " ".join(flag for flag, holds in flags.items() if holds),
        )
        for shape in (shape for shape in times if args.verbose and shape != worst):
            print_row("", "", shape, *map(duration, times[shape]), "", "", "")
        is_flagged |= any(flags.values())
        inputs = {worst: inputs[worst]}
    return is_flagged


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("words", nargs="*", help=f"groups ({', '.join(GROUPS)}) or parts of names")
    shapes = [shape.__name__ for shape in AWKWARD]
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=shapes)
    parser.add_argument("--seed", type=int, default=0, help="picks other random data")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the usual sizes")
    parser.add_argument("--cpu", action="store_true", help="CPU time, and no rows through Rust")
    parser.add_argument("--verbose", action="store_true", help="a row for every shape")
    parser.add_argument(
        "--command",
        type=lambda path: [Path(path).resolve()],
        default=[sys.executable, "-m", "ostov"],
        help="another build to time, such as target/release/ostov",
    )
    example = Path(__file__).resolve().parents[1] / "target/release/examples/timing"
    parser.add_argument("--rust", type=Path, default=example, help="the example, once built")
    args = parser.parse_args()

    chosen = [
        feature
        for group, features in GROUPS.items()
        for feature in features
        if not args.words or any(word == group or word in feature.name for word in args.words)
    ]
    if not chosen:
        parser.error("no feature matches")
    if not args.rust.exists():
        print(f"No rows through Rust: {args.rust} is not built.\n", file=sys.stderr)

    sizes = "Small", "Usual", "Ten times"
    print_row("Feature", "Through", "Slowest data", *sizes, "Growth", "Least speed-up", "Flags")
    print_row("---", "---", "---", *["--:"] * 5, "---")
    flagged = 0
    for feature in chosen:
        with TemporaryDirectory() as folder:
            flagged += sweep(feature, Routes(args, Path(folder)), args)
    print(f"\n{flagged} of {len(chosen)} features have a flag.")
    return 1 if flagged else 0


if __name__ == "__main__":
    sys.exit(main())
