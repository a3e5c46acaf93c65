"""Time the tree on a GPU, from a host array, beside one nearest-neighbour pass of PyTorch."""

import argparse
import time
from collections.abc import Callable
from functools import partial

import numpy as np
import torch

import ostov
from shapes import SHAPES, Array

CASES = ["normal:384:cosine", "spectrum:384:cosine", "normal:32:euclidean", "blobs:32:euclidean"]
BLOCK = 4096


def nearest_neighbours(points: Array, metric: str, dtype: torch.dtype) -> Array:
    """Each row's nearest other, by one matrix product and one maximum per block of rows."""
    rows = torch.from_numpy(points).cuda()
    if metric == "cosine":
        rows = columns = torch.nn.functional.normalize(rows).to(dtype)
    else:
        # Extra columns put the squared lengths into the product, and keep it aligned.
        halves = -rows.square().sum(1, keepdim=True) / 2
        columns = torch.cat([rows, halves.expand(-1, 8) / 8], 1).to(dtype)
        rows = torch.cat([rows, torch.ones_like(halves).expand(-1, 8)], 1).to(dtype)
    nearest = []
    for first in range(0, len(rows), BLOCK):
        scores = rows[first : first + BLOCK] @ columns.T
        scores.diagonal(first).fill_(-torch.inf)
        nearest.append(scores.argmax(1))
    return torch.cat(nearest).cpu().numpy()


def seconds(job: Callable[[], object], repeats: int = 1) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return float(np.median(times))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", default=CASES, metavar="SHAPE:COLUMNS:METRIC")
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--cpu", action="store_true", help="also time the CPU, and compare edges")
    options = parser.parse_args()
    torch.backends.cuda.matmul.allow_tf32 = True
    start = partial(ostov.spanning_tree, np.eye(3), algorithm="kruskal", device="cuda")
    print(f"{torch.cuda.get_device_name()}; the first call takes {seconds(start):.2f} s")
    for case in options.cases:
        shape, columns, metric = case.split(":")
        rng = np.random.default_rng(options.seed)
        points = SHAPES[shape](rng, options.rows, int(columns)).astype(np.float32)
        build = partial(ostov.spanning_tree, points, metric)
        times = {"GPU": seconds(partial(build, device="cuda"), repeats=3)}
        for name, dtype in [("TF32", torch.float32), ("float16", torch.float16)]:
            nearest_neighbours(points[: 4 * BLOCK], metric, dtype)
            times[f"PyTorch {name}"] = seconds(partial(nearest_neighbours, points, metric, dtype))
            torch.cuda.empty_cache()
        if options.cpu:
            started, expected = time.perf_counter(), build()
            times["CPU"] = time.perf_counter() - started
            tree = build(device="cuda")
            np.testing.assert_array_equal(tree.edges, expected.edges)
            np.testing.assert_array_equal(tree.weights, expected.weights)
        print(case, *(f"{name} {time:.2f} s" for name, time in times.items()), sep="; ", flush=True)


if __name__ == "__main__":
    main()
