"""Write a generated input for `files.py` to standard output.

python bench/inputs.py csv 1000 2 0    # the format, rows, width and seed
"""

import sys

import numpy as np
from numpy.random import Generator

import formats
import items
from shapes import blobs

BASES = np.frombuffer(b"ACGT", np.uint8)
BATCH = 1_000_000


def barcodes(rng: Generator, n: int, letters: int) -> list[str]:
    return [row.tobytes().decode() for row in rng.choice(BASES, (n, letters))]


def codes(rng: Generator, n: int, bits: int) -> list[str]:
    return [f"{code:0{bits}b}" for code in rng.integers(2**bits, size=n)]


def write(name: str, rng: Generator, n: int, width: int) -> None:
    out = sys.stdout.buffer
    if name == "csv":
        formats.csv(blobs(rng, n, width), out)
    elif name in ("barcodes", "codes"):
        formats.lines(globals()[name](rng, n, width), out)
    else:
        # Made a batch at a time, so that any number of edges fits in memory.
        for start in range(0, n, BATCH):
            size = min(BATCH, n - start)
            sources, targets = rng.integers(width, size=(2, size))
            graph = items.Graph(sources, targets, rng.integers(10**6, size=size), width)
            getattr(formats, name)(graph, out, header=start == 0)


if __name__ == "__main__":
    rows, width, seed = map(int, sys.argv[2:])
    write(sys.argv[1], np.random.default_rng(seed), rows, width)
