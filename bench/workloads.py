"""The jobs that ostov is timed on, each with the peers that do it fastest."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from numpy.random import Generator

import items
import ostov
import peers
from shapes import Array, Shape, blobs, lattice, normal, repeats, sheet, spectrum, uniform

Job = Callable[[Any], Array]

LINK = 0.002  # the usual linking length: a fifth of the spacing of a million points in a unit cube
APART_FROM_TIES = 0.95  # the peers settle ties in other ways, which moves some items


@dataclass(frozen=True)
class Workload:
    shape: Callable[[Generator, int, int], Any]
    rows: int
    columns: int
    peers: dict[str, Job]
    task: str = "euclidean"  # the metric, unless `ours` is given
    ours: Job | None = None
    least_rand_index: float | None = None  # given if the jobs return labels

    def run(self, data: Any) -> Array:
        return self.ours(data) if self.ours else ostov.spanning_tree(data, self.task).weights


def forest(graph: items.Graph) -> Array:
    return ostov.spanning_forest(*graph).weights


def packed_jaccard(packed: Array) -> Array:
    return ostov.spanning_tree(packed, "jaccard", packed=True).weights


def friends(points: Array) -> Array:
    return ostov.spanning_tree(points, max_distance=LINK, box=1).cut(threshold=LINK)


def against_pdist(shape: Shape, columns: int, metric: str) -> Workload:
    scipy = partial(peers.scipy_linkage, metric=metric)
    return Workload(shape, 10_000, columns, {"SciPy pdist + linkage": scipy}, metric)


def hdbscan(rows: int, columns: int) -> Workload:
    options = {"min_cluster_size": 50, "min_samples": 10}
    theirs: dict[str, Job] = {"hdbscan-rs": partial(peers.hdbscan, **options)}
    if columns == 2:
        theirs["fast_hdbscan"] = partial(peers.numba_hdbscan, **options)
    ours = ostov.HDBSCAN(**options).fit_predict
    return Workload(blobs, rows, columns, theirs, "HDBSCAN", ours, APART_FROM_TIES)


def genie(rows: int, columns: int) -> Workload:
    theirs: dict[str, Job] = {"genieclust": partial(peers.genie, n_clusters=20)}
    ours = ostov.Genie(n_clusters=20).fit_predict
    return Workload(blobs, rows, columns, theirs, "Genie", ours, APART_FROM_TIES)


QUITEFAST: dict[str, Job] = {"quitefastmst": peers.quitefast}
BRUTE: dict[str, Job] = {"quitefastmst, brute": peers.quitefast_brute}
FASTCLUSTER: dict[str, Job] = {"fastcluster": peers.fastcluster_vector}
BLAS: dict[str, Job] = {"BLAS + Prim": peers.blas_prim}
SCIPY: dict[str, Job] = {"SciPy": peers.scipy_graph}
KD_TREE: dict[str, Job] = {"SciPy k-d tree": partial(peers.scipy_friends, threshold=LINK, box=1)}
SIMSIMD: dict[str, Job] = {"SimSIMD + Prim": peers.simsimd_prim}
RAPIDFUZZ: dict[str, Job] = {"RapidFuzz + Prim": peers.rapidfuzz_prim}

GROUPS = {
    "narrow": [
        Workload(normal, 100, 2, QUITEFAST | FASTCLUSTER),
        Workload(normal, 2000, 8, QUITEFAST | FASTCLUSTER),
        Workload(uniform, 1_000_000, 2, QUITEFAST),
        Workload(lattice, 490_000, 2, QUITEFAST),
        Workload(repeats, 500_000, 2, QUITEFAST),
        Workload(blobs, 1_000_000, 3, QUITEFAST),
        Workload(normal, 300_000, 5, QUITEFAST),
        Workload(blobs, 100_000, 10, QUITEFAST),
    ],
    "wide": [
        Workload(normal, 1000, 300, QUITEFAST | BLAS),
        Workload(normal, 30_000, 16, BRUTE | BLAS),
        Workload(blobs, 30_000, 32, BRUTE | BLAS),
        Workload(normal, 20_000, 128, BLAS),
        Workload(sheet, 20_000, 784, BLAS),
        Workload(spectrum, 20_000, 384, {"BLAS + Prim": peers.blas_prim_cosine}, "cosine"),
        Workload(blobs, 15_000, 64, {"genieclust": peers.genie_manhattan}, "manhattan"),
    ],
    "graph": [
        Workload(items.random_graph, 400_000, 12, SCIPY, "edges", forest),
        Workload(items.mesh, 2_000_000, 2, SCIPY, "edges", forest),
        Workload(
            items.condensed, 10_000, 8, {"fastcluster": peers.fastcluster_matrix}, "precomputed"
        ),
    ],
    "metrics": [
        Workload(items.places, 300_000, 2, {"quitefastmst": peers.quitefast_chords}, "haversine"),
        Workload(items.halos, 1_000_000, 3, KD_TREE, "periodic", friends, least_rand_index=1),
        Workload(items.fingerprints, 15_000, 2048, SIMSIMD, "jaccard", packed_jaccard),
        Workload(items.words, 20_000, 9, RAPIDFUZZ, "levenshtein"),
        Workload(items.profiles, 6000, 3000, {"Numba + Prim": peers.alleles_prim}, "alleles"),
        against_pdist(items.counts, 16, "canberra"),
        against_pdist(items.counts, 16, "braycurtis"),
        against_pdist(blobs, 16, "seuclidean"),
        against_pdist(blobs, 8, "mahalanobis"),
        against_pdist(items.categories, 32, "hamming"),
        against_pdist(items.bits, 32, "dice"),
    ],
    "robust": [hdbscan(200_000, 2), hdbscan(50_000, 5), hdbscan(10_000, 64), genie(500_000, 3)],
}
