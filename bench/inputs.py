"""Write a generated input for `files.py` to standard output.

python bench/inputs.py csv 1000 2 0    # the format, rows, width and seed
"""

import sys
from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import pyarrow.parquet
from numpy.random import Generator
from scipy.spatial.distance import cdist

import items
from shapes import Array, blobs

OUT = sys.stdout.buffer
BASES = np.frombuffer(b"ACGT", np.uint8)
BATCH = 1_000_000


def write_text(table: pa.Table, delimiter: str = ",", header: bool = True) -> None:
    if header:
        write_lines([delimiter.join(table.column_names)])
    options = pyarrow.csv.WriteOptions(
        include_header=False, delimiter=delimiter, quoting_style="none"
    )
    pyarrow.csv.write_csv(table, OUT, options)


def write_lines(lines: Iterable[str]) -> None:
    OUT.writelines(f"{line}\n".encode() for line in lines)


def named(prefix: str, numbers: Array) -> pa.Array:
    return pc.binary_join_element_wise(prefix, pc.cast(numbers, pa.string()), "")


def table(values: Array, prefix: str) -> pa.Table:
    """Rows named s0, s1 and so on, and columns named likewise after the prefix."""
    columns = {f"{prefix}{i}": column for i, column in enumerate(values.T)}
    return pa.table({"id": named("s", np.arange(len(values)))} | columns)


def csv(rng: Generator, n: int, d: int) -> None:
    write_text(table(blobs(rng, n, d).round(6), "x"))


def gzip(rng: Generator, n: int, d: int, codec: str = "gzip") -> None:
    text = pa.BufferOutputStream()
    pyarrow.csv.write_csv(table(blobs(rng, n, d).round(6), "x"), text)
    OUT.write(pa.Codec(codec, compression_level=3).compress(text.getvalue()))


def zstd(rng: Generator, n: int, d: int) -> None:
    gzip(rng, n, d, "zstd")


def parquet(rng: Generator, n: int, d: int) -> None:
    pyarrow.parquet.write_table(table(blobs(rng, n, d).round(6), "x"), OUT)


def npy(rng: Generator, n: int, d: int) -> None:
    np.save(OUT, blobs(rng, n, d).round(6))


def matrix(rng: Generator, n: int, d: int) -> None:
    points = blobs(rng, n, d)
    write_text(table(cdist(points, points).round(3), "s"), "\t")


def alleles(rng: Generator, n: int, loci: int) -> None:
    write_text(table(items.profiles(rng, n, loci), "locus"), "\t")


def fasta(rng: Generator, n: int, sites: int) -> None:
    rows = items.families(rng, rng.choice(BASES, (n // 100 + 2, sites)), n, 0.001)
    write_lines(f">s{i}\n{row.tobytes().decode()}" for i, row in enumerate(rows))


def fps(rng: Generator, n: int, bits: int) -> None:
    rows = items.fingerprints(rng, n, bits)
    write_lines(["#FPS1", f"#num_bits={bits}"])
    write_lines(f"{row.tobytes().hex()}\ts{i}" for i, row in enumerate(rows))


def barcodes(rng: Generator, n: int, letters: int) -> None:
    write_lines(row.tobytes().decode() for row in rng.choice(BASES, (n, letters)))


def codes(rng: Generator, n: int, bits: int) -> None:
    write_lines(f"{code:0{bits}b}" for code in rng.integers(2**bits, size=n))


def edges(rng: Generator, n: int, n_items: int, prefix: str = "") -> None:
    """Made a batch at a time, so that any number fits in memory."""
    for start in range(0, n, BATCH):
        size = min(BATCH, n - start)
        ends = rng.integers(n_items, size=(2, size))
        source, target = (named(prefix, end) if prefix else end for end in ends)
        batch = {"source": source, "target": target, "weight": rng.integers(10**6, size=size)}
        write_text(pa.table(batch), header=start == 0)


def named_edges(rng: Generator, n: int, n_items: int) -> None:
    edges(rng, n, n_items, "user-")


if __name__ == "__main__":
    rows, width, seed = map(int, sys.argv[2:])
    globals()[sys.argv[1]](np.random.default_rng(seed), rows, width)
