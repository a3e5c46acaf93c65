"""Report the time of one tree and the peak memory of the whole process (Linux and macOS).

    python bench/footprint.py 10_000_000 2
    python bench/footprint.py 200_000 384 --shape spectrum --metric cosine

The peak includes the interpreter, the input and the weights.
"""

import argparse
import resource
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import ostov
from report import peak_bytes
from shapes import SHAPES


def save_points(path: Path, args: argparse.Namespace) -> None:
    points = SHAPES[args.shape](np.random.default_rng(args.seed), args.rows, args.columns)
    np.save(path, np.ascontiguousarray(points, args.dtype))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("rows", type=int)
    parser.add_argument("columns", type=int)
    parser.add_argument("--shape", choices=SHAPES, default="uniform")
    parser.add_argument("--dtype", choices=["float16", "float32", "float64"])
    parser.add_argument("--metric", default="euclidean")
    parser.add_argument("--algorithm", default="auto")
    parser.add_argument("--max-distance", type=float)
    parser.add_argument("--threads", type=int)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    # Another process makes the data, so that its temporary arrays stay out of the peak.
    with TemporaryDirectory() as folder, ProcessPoolExecutor(1) as maker:
        path = Path(folder, "points.npy")
        maker.submit(save_points, path, args).result()
        points = np.load(path)

    start = time.perf_counter()
    weights = ostov.spanning_tree(
        points, args.metric, args.algorithm, args.max_distance, n_jobs=args.threads
    ).weights
    seconds = time.perf_counter() - start
    peak = peak_bytes(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
    print(
        f"{args.shape} {args.rows:,} x {args.columns} {points.dtype}, {args.metric}: "
        f"{len(weights):,} edges in {seconds:.3g} s; "
        f"input {points.nbytes / 1e6:,.0f} MB, peak {peak / 1e6:,.0f} MB"
    )


if __name__ == "__main__":
    main()
