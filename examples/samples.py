"""Writes the made-up files that the manual's examples read, in the current folder.

Needs pandas and PyArrow.
"""

from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

import ostov

rng = np.random.default_rng(0)


def write(name: str, *lines: str) -> None:
    Path(name).write_text("\n".join(lines) + "\n", encoding="utf-8")


def families(symbols: int, length: int, changes: int) -> NDArray[np.int64]:
    """Twelve rows in three families, which take turns. Each differs a little from its founder."""
    rows = np.tile(rng.integers(symbols, size=(3, length)), (4, 1))
    for row in rows:
        changed = rng.choice(length, changes, replace=False)
        row[changed] = (row[changed] + 1) % symbols
    return rows


def write_places() -> None:
    write("sources.csv", "id,ra,dec", "a,10.6847,41.2690", "b,10.6849,41.2692", "c,83.8221,-5.3911")
    write("more.csv", "name,latitude,longitude", "Braga,41.55,-8.42", "Faro,37.02,-7.93")
    places = [("Lisbon", 38.73, -9.15), ("Porto", 41.15, -8.61), ("Funchal", 32.67, -16.93)]
    frame = pd.DataFrame(places, columns=["name", "latitude", "longitude"])
    catalogue = ostov.Catalogue(frame, "haversine")
    catalogue.cut(n_clusters=3)
    catalogue.cut(threshold=50)
    catalogue.save("saved.ostov")


def write_vectors() -> None:
    chunks = {"id": range(12), "embedding": list(families(100, 64, changes=8) / 100 - 0.5)}
    pd.DataFrame(chunks).to_parquet("chunks.parquet")
    fingerprints = np.packbits(families(2, 256, changes=8), axis=1)
    lines = (f"{bits.tobytes().hex()}\tmolecule{row}" for row, bits in enumerate(fingerprints))
    write("library.fps", "#FPS1", "#num_bits=256", *lines)


def write_pairs() -> None:
    pairs = {"unique_id_l": [*"abd"], "unique_id_r": [*"bce"], "match_probability": [0.95, 0.4, 1]}
    pd.DataFrame(pairs).to_parquet("splink.parquet")
    write("roads.txt", "1 2 7", "2 3 4", "1 3 9", "3 4 12", "4 5 3", "5 6 8")
    hit = "\t98.5\t200\t3\t0\t1\t200\t1\t200\t1e-90\t"
    write("hits.tsv", f"geneA\tgeneB{hit}350", f"geneB\tgeneC{hit}120")


def write_genomes() -> None:
    names = pd.Index([f"isolate{row}" for row in range(12)], name="FILE")
    profiles = pd.DataFrame(families(50, 100, changes=3) + 1, names).add_prefix("locus")
    profiles[:10].to_csv("results_alleles.tsv", sep="\t")
    profiles[10:].to_csv("today.tsv", sep="\t")
    sequences = np.array([*"ACGT"])[families(4, 200, changes=2)]
    write("core.aln", *(f">isolate{row}\n{''.join(bases)}" for row, bases in enumerate(sequences)))


def write_strings() -> None:
    write("barcodes.txt", "ACGTACGT", "ACGTACGA", "TTGACCAT", "TCGTACGA")
    write("people.csv", "id,surname", "1,Meyer", "2,Maier", "3,Okafor", "4,Mayer")


if __name__ == "__main__":
    write_places()
    write_vectors()
    write_pairs()
    write_genomes()
    write_strings()
