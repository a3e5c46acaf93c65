"""Write generated items in each format that the command reads."""

from collections.abc import Iterable
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import pyarrow.parquet
from scipy.spatial.distance import squareform

from items import Graph
from shapes import Array

Sink = IO[bytes]


def write_text(table: pa.Table, out: Sink, delimiter: str = ",", header: bool = True) -> None:
    if header:
        lines([delimiter.join(table.column_names)], out)
    options = pyarrow.csv.WriteOptions(
        include_header=False, delimiter=delimiter, quoting_style="none"
    )
    pyarrow.csv.write_csv(table, out, options)


def named(prefix: str, numbers: Array) -> pa.Array:
    return pc.binary_join_element_wise(prefix, pc.cast(numbers, pa.string()), "")


def table(values: Array, prefix: str) -> pa.Table:
    """Rows named s0, s1 and so on, and columns named likewise after the prefix."""
    columns = {f"{prefix}{i}": column for i, column in enumerate(values.T)}
    return pa.table({"id": named("s", np.arange(len(values)))} | columns)


def csv(points: Array, out: Sink) -> None:
    write_text(table(points.round(6), "x"), out)


def gzip(points: Array, out: Sink, codec: str = "gzip") -> None:
    text = pa.BufferOutputStream()
    pyarrow.csv.write_csv(table(points.round(6), "x"), text)
    out.write(pa.Codec(codec, compression_level=3).compress(text.getvalue()))


def zstd(points: Array, out: Sink) -> None:
    gzip(points, out, "zstd")


def parquet(points: Array, out: Sink) -> None:
    pyarrow.parquet.write_table(table(points.round(6), "x"), out)


def npy(values: Array, out: Sink) -> None:
    np.save(out, values)


def matrix(condensed: Array, out: Sink) -> None:
    write_text(table(squareform(condensed.round(3)), "s"), out, "\t")


def phylip(condensed: Array, out: Sink) -> None:
    rows = table(squareform(condensed.round(3)), "s")
    lines([str(len(rows))], out)
    write_text(rows, out, "\t", header=False)


def alleles(profiles: Array, out: Sink) -> None:
    write_text(table(profiles, "locus"), out, "\t")


def lines(strings: Iterable[str], out: Sink) -> None:
    out.writelines(f"{line}\n".encode() for line in strings)


def fasta(sequences: Iterable[str], out: Sink) -> None:
    lines((f">s{i}\n{sequence}" for i, sequence in enumerate(sequences)), out)


def fps(packed: Array, out: Sink) -> None:
    lines(["#FPS1", f"#num_bits={8 * packed.shape[1]}"], out)
    lines((f"{row.tobytes().hex()}\ts{i}" for i, row in enumerate(packed)), out)


def edges(graph: Graph, out: Sink, prefix: str = "", header: bool = True) -> None:
    source, target = (named(prefix, end) if prefix else end for end in graph[:2])
    columns = {"source": source, "target": target, "weight": graph.weights}
    write_text(pa.table(columns), out, header=header)


def named_edges(graph: Graph, out: Sink, header: bool = True) -> None:
    edges(graph, out, "user-", header)


def _from_one(graph: Graph) -> pa.Table:
    return pa.table({"from": graph.sources + 1, "to": graph.targets + 1, "weight": graph.weights})


def market(graph: Graph, out: Sink) -> None:
    sizes = f"{graph.n_items} {graph.n_items} {len(graph.weights)}"
    lines(["%%MatrixMarket matrix coordinate real general", sizes], out)
    write_text(_from_one(graph), out, " ", header=False)


def dimacs(graph: Graph, out: Sink) -> None:
    lines([f"p sp {graph.n_items} {len(graph.weights)}"], out)
    arcs = _from_one(graph).add_column(0, "kind", pa.repeat("a", len(graph.weights)))
    write_text(arcs, out, " ", header=False)
