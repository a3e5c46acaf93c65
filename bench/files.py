"""Time the command as a whole process, and print a Markdown table with its peak memory.

    python bench/files.py                     # everything (Linux and macOS)
    python bench/files.py lists barcodes      # a group, and a format
    python bench/files.py pipe --edges 1_000_000_000 --items 10_000_000

Each time is the best of up to three runs. A pipe's time includes waiting for the writer, and its
CPU time does not. Exits 1 if a peer's clusters differ from ostov's.
"""

# A child's peak memory starts at its parent's, so this script imports nothing large, and other
# processes make the inputs.
import argparse
import os
import shlex
import subprocess
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, NamedTuple

from report import duration, peak_bytes, print_row

MOST_ROUNDS = 3
ENOUGH_SECONDS = 2.0

GENIECLUST = """
import sys, genieclust, numpy, pyarrow, pyarrow.csv
table = pyarrow.csv.read_csv(sys.argv[1])
points = numpy.column_stack([table["x0"], table["x1"]])
labels = genieclust.Genie(20, gini_threshold=1).fit_predict(points)
pyarrow.csv.write_csv(pyarrow.table({"id": table["id"], "cluster": labels}), sys.stdout.buffer)
"""
PANDAS = {
    f"pandas.read_csv alone, {engine} engine": (
        f"import sys, pandas; pandas.read_csv(sys.argv[1], engine={engine!r})"
    )
    for engine in ("c", "pyarrow")
} | {"of which `import pandas`": "import pandas"}


@dataclass(frozen=True)
class Case:
    format: str  # as inputs.py names it
    rows: int
    width: int  # for edges, the number of items
    arguments: str
    peers: dict[str, str] = field(default_factory=dict)  # Python scripts
    piped: bool = False


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak: int


def groups(edges: int, items: int) -> dict[str, list[Case]]:
    return {
        "labels": [
            Case("csv", 1_000_000, 2, "cluster -k 20", {"pyarrow + genieclust": GENIECLUST})
        ],
        "lists": [
            Case(name, 5_000_000, 500_000, "tree", PANDAS) for name in ("edges", "named_edges")
        ],
        "pipe": [Case("edges", edges, items, "tree", piped=True)],
        "thresholds": [
            Case("barcodes", 500_000, 12, "cluster --metric mismatches -t 1"),
            Case("barcodes", 500_000, 12, "cluster --metric levenshtein -t 1"),
            Case("codes", 200_000, 24, "cluster --metric mismatches -t 2"),
        ],
    }


def run(command: list[str], output: Path, source: IO[bytes] | None = None) -> Cost:
    with output.open("wb") as sink:
        start = time.perf_counter()
        child = subprocess.Popen(command, stdin=source, stdout=sink)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, command)
    return Cost(seconds, usage.ru_utime + usage.ru_stime, peak_bytes(usage.ru_maxrss))


def best(command: list[str], output: Path) -> Cost:
    costs: list[Cost] = []
    while len(costs) < MOST_ROUNDS and sum(cost.seconds for cost in costs) < ENOUGH_SECONDS:
        costs.append(run(command, output))
    return min(costs)


def same_clusters(ours: Path, theirs: Path) -> bool:
    with ours.open() as left, theirs.open() as right:
        lines = zip(left, right, strict=True)
        pairs = {(a.split(",")[-1], b.split(",")[-1]) for a, b in lines}
    return len(pairs) == len({a for a, _ in pairs}) == len({b for _, b in pairs})


def measure(case: Case, args: argparse.Namespace, folder: Path) -> bool:
    """Print a row for ostov and one for each peer. False if their clusters differ."""
    rows = max(50, round(case.rows * args.scale))
    is_graph = case.format.endswith("edges")
    width = max(2, round(case.width * args.scale)) if is_graph else case.width
    extent = f"on {width:,} items" if is_graph else f"x {width:,}"
    data, ours, theirs = folder / "input", folder / "ours", folder / "theirs"
    inputs = str(Path(__file__).with_name("inputs.py"))
    writer = [sys.executable, inputs, case.format, str(rows), str(width), str(args.seed)]
    command = [*shlex.split(args.command), *case.arguments.split(), "--quiet"]

    def show(tool: str, cost: Cost) -> None:
        size = "piped" if case.piped else f"{data.stat().st_size / 1e6:,.1f} MB"
        times = duration(cost.seconds), duration(cost.cpu_seconds)
        print_row(
            f"{case.format} {rows:,} {extent}", size, tool, *times, f"{cost.peak / 1e6:,.0f} MB"
        )

    if case.piped:
        with subprocess.Popen(writer, stdout=subprocess.PIPE) as feed:
            cost = run([*command, "-"], ours, feed.stdout)
        if feed.returncode:
            raise subprocess.CalledProcessError(feed.returncode, writer)
    else:
        run(writer, data)
        cost = best([*command, str(data)], ours)
    show(f"`ostov {case.arguments}`", cost)

    agreements = []
    for name, script in case.peers.items():
        cost = best([sys.executable, "-c", script, str(data)], theirs)
        if theirs.stat().st_size:
            agreements.append(same_clusters(ours, theirs))
            name += ": same clusters" if agreements[-1] else ": clusters DIFFER"
        show(name, cost)
    return all(agreements)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "words", nargs="*", help="groups (labels, lists, pipe, thresholds) or formats"
    )
    parser.add_argument("--seed", type=int, default=0, help="picks other random data")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the numbers of rows")
    parser.add_argument("--edges", type=int, default=100_000_000, help="edges in the pipe")
    parser.add_argument("--items", type=int, default=1_000_000, help="items in the pipe")
    parser.add_argument(
        "--command",
        default=shlex.join([sys.executable, "-m", "ostov"]),
        help="another build to time, such as target/release/ostov",
    )
    args = parser.parse_args()

    chosen = [
        case
        for group, cases in groups(args.edges, args.items).items()
        for case in cases
        if not args.words or {group, case.format} & set(args.words)
    ]
    if not chosen:
        parser.error("no case matches")

    print_row("Input", "Size", "Tool", "Time", "CPU time", "Peak memory")
    print_row("---", "--:", "---", "--:", "--:", "--:")
    with TemporaryDirectory() as folder:
        agreements = [measure(case, args, Path(folder)) for case in chosen]
    return 0 if all(agreements) else 1


if __name__ == "__main__":
    sys.exit(main())
