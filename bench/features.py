"""Everything that `sweep.py` times, with the ways to reach it and its peers."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
from scipy.cluster.hierarchy import fcluster

import formats
import kinds
import ostov
import peers
from kinds import GRAPH, MATRIX, NARROW, WIDE, Kind

Job = Callable[[Any], object]

MOST_RUNS = 20  # of one job on one input


@dataclass(frozen=True)
class Feature:
    name: str
    kind: Kind
    python: Job | None = None
    command: str = ""  # INPUT is the data, in this format:
    format: Callable[[Any, formats.Sink], None] = formats.npy
    rust: str = ""  # the last four arguments of the example `timing`
    peers: tuple[Job, ...] = ()
    prepare: Job = field(default=lambda data: data)  # what `python` is given, made untimed
    first: str = ""  # a command that runs untimed, on the same input
    scale: float = 1  # of the kind's usual size
    small: int = 100  # items


FORMATS = {
    GRAPH: formats.edges,
    kinds.WORDS: formats.lines,
    kinds.SEQUENCES: formats.fasta,
    kinds.PROFILES: formats.alleles,
}
NAMES = {kind: name.lower() for name, kind in vars(kinds).items() if isinstance(kind, Kind)}


def build(data: Any, metric: str = "euclidean", **options: Any) -> ostov.Tree:
    if metric == "edges":
        return ostov.spanning_forest(*data, **options)
    return ostov.spanning_tree(data, metric, **options)


def tree(kind: Kind, metric: str, *rivals: Job, scale: float = 1, **options: Any) -> Feature:
    """Building a tree, through every route that takes these options."""
    flags = [f"--{key.replace('_', '-')} {value}" for key, value in options.items()]
    flags += [] if metric == "edges" else [f"--metric {metric}"]
    rust = f"{metric} {options.get('algorithm', 'auto')} {options.get('min_samples', 1)} tree"
    return Feature(
        " ".join([NAMES[kind], metric, *(f"{key}={value}" for key, value in options.items())]),
        kind,
        partial(build, metric=metric, **options),
        "tree INPUT -o out.csv " + " ".join(flags).replace(" True", ""),
        FORMATS.get(kind, formats.npy),
        rust if options.keys() <= {"algorithm", "min_samples"} else "",
        rivals,
        scale=scale,
        small=max(100, options.get("min_samples", 1)),
    )


def scipy(metric: str, **options: float) -> Job:
    return partial(peers.scipy_linkage, metric=metric, **options)


def metrics() -> Iterator[Feature]:
    yield tree(NARROW, "euclidean", peers.quitefast)
    yield tree(kinds.MEDIUM, "euclidean", peers.quitefast, peers.fastcluster_vector)
    yield tree(WIDE, "euclidean", peers.blas_prim, peers.quitefast_brute)
    for metric in ("sqeuclidean", "cityblock", "chebyshev", "cosine", "seuclidean", "mahalanobis"):
        yield tree(NARROW, metric)
        yield tree(kinds.MEDIUM if metric == "mahalanobis" else WIDE, metric, scipy(metric))
    for p in (3, 1.5):
        yield tree(NARROW, "minkowski", p=p, scale=0.25)
        yield tree(kinds.MEDIUM, "minkowski", scipy("minkowski", p=p), p=p, scale=0.3)
    yield tree(NARROW, "euclidean", box=10)
    yield tree(WIDE, "correlation", scipy("correlation"))
    for metric in ("canberra", "braycurtis"):
        yield tree(kinds.MEDIUM, metric, scipy(metric), scale=0.5)
    yield tree(kinds.PLACES, "haversine", peers.quitefast_chords)
    yield tree(kinds.CATEGORIES, "hamming", scipy("hamming"))
    yield tree(WIDE, "mismatches", tolerance=0.5, scale=0.5)
    yield tree(kinds.BITS, "dice", scipy("dice"), scale=0.7)
    yield tree(kinds.PACKED, "jaccard", peers.simsimd_prim, packed=True)
    yield tree(kinds.PROFILES, "alleles", peers.alleles_prim)
    yield tree(kinds.SEQUENCES, "snps")
    yield tree(kinds.WORDS, "levenshtein", peers.rapidfuzz_prim)
    yield tree(MATRIX, "precomputed", peers.fastcluster_matrix, scale=2)
    yield tree(GRAPH, "edges", peers.scipy_graph)


def algorithms() -> Iterator[Feature]:
    """A forced algorithm is held to the same peers as `auto`."""
    for algorithm in ("kruskal", "prim", "boruvka"):
        yield tree(
            kinds.MEDIUM, "euclidean", peers.fastcluster_vector, algorithm=algorithm, scale=0.4
        )
    for algorithm in ("prim", "boruvka"):
        forced = partial(tree, algorithm=algorithm)
        yield forced(GRAPH, "edges", peers.scipy_graph)
        yield forced(MATRIX, "precomputed", peers.fastcluster_matrix)
        yield forced(kinds.PACKED, "jaccard", peers.simsimd_prim, packed=True, scale=0.3)
        yield forced(kinds.WORDS, "levenshtein", peers.rapidfuzz_prim, scale=0.2)


def core_distances() -> Iterator[Feature]:
    for min_samples in (5, 100):
        rival = partial(peers.quitefast_reach, min_samples=min_samples)
        yield tree(NARROW, "euclidean", rival, min_samples=min_samples, scale=0.5)
        yield tree(WIDE, "euclidean", rival, min_samples=min_samples)
        yield tree(GRAPH, "edges", min_samples=min(min_samples, 20))
    yield tree(NARROW, "euclidean", min_samples=500, scale=0.15)
    yield tree(MATRIX, "precomputed", min_samples=5)
    yield tree(kinds.WORDS, "levenshtein", min_samples=5, scale=0.5)


def cuts() -> Iterator[Feature]:
    """What is read off a tree that is already built."""
    jobs: dict[str, Job] = {
        "clusters": lambda tree: tree.cut(n_clusters=20),
        "threshold": lambda tree: tree.cut(threshold=tree.weights[tree.n_items // 2]),
        "genie": lambda tree: tree.genie(20),
        "hdbscan": lambda tree: tree.hdbscan().labels,
        "linkage": lambda tree: tree.linkage(),
        "scan": lambda tree: tree.scan(),
        "path": lambda tree: tree.path(0, tree.n_items - 1),
    }
    for name, job in jobs.items():
        rivals = (lambda tree: fcluster(tree.linkage(), 20, "maxclust"),) * (name == "clusters")
        yield Feature(
            name, NARROW, job, rust=f"euclidean auto 1 {name}", peers=rivals, prepare=build
        )
    yield Feature("outlines", NARROW, lambda tree: tree.clusters(tree.genie(20)), prepare=build)


def estimators() -> Iterator[Feature]:
    for model, flags, rival in [
        (ostov.SingleLinkage(20), "-k 20", partial(peers.genie, n_clusters=20, gini_threshold=1)),
        (ostov.Genie(20), "--method genie -k 20", partial(peers.genie, n_clusters=20)),
        (ostov.HDBSCAN(), "--method hdbscan", peers.hdbscan),
    ]:
        command = f"cluster INPUT -o out.csv {flags}"
        yield Feature(type(model).__name__, NARROW, model.fit_predict, command, peers=(rival,))
    for kind in (NARROW, WIDE):
        yield Feature(f"{NAMES[kind]} add", kind, Growth.add, peers=(Growth.build,), prepare=Growth)


class Growth:
    """A catalogue of most of the points, and the rest in a batch for each time that a job runs."""

    def __init__(self, points: Any) -> None:
        known = len(points) * 4 // 5
        self.points, self.batches = points[:known], np.array_split(points[known:], MOST_RUNS)
        self.catalogue = ostov.Catalogue(self.points)
        self.threshold = self.catalogue.tree.weights[known // 2]
        self.catalogue.cut(threshold=self.threshold)

    def add(self) -> None:
        self.catalogue.add(self.batches.pop())

    def build(self) -> None:
        build(self.points).cut(threshold=self.threshold)


def readers() -> Iterator[Feature]:
    for kind, writers in [
        (NARROW, [formats.csv, formats.gzip, formats.zstd, formats.parquet, formats.npy]),
        (MATRIX, [formats.matrix, formats.phylip]),
        (GRAPH, [formats.named_edges, formats.market, formats.dimacs]),
        (kinds.PACKED, [formats.fps]),
    ]:
        for writer in writers:
            command = "cluster INPUT -t 0.01 -o out.npy"
            yield Feature(writer.__name__, kind, command=command, format=writer, scale=0.5)


def on_saved(name: str, command: str) -> Feature:
    """A command on a saved tree, whose time is then not that of building."""
    first = "cluster INPUT -k 20 -o out.npy --save saved.ostov --overwrite"
    return Feature(name, NARROW, command=command, format=formats.csv, first=first, scale=0.5)


def writers() -> Iterator[Feature]:
    for extension in ("csv", "json", "parquet", "npy", "nwk", "graphml"):
        yield on_saved(f"tree as {extension}", f"tree saved.ostov -o out.{extension}")
    for extension in ("svg", "png", "html"):
        yield on_saved(f"report as {extension}", f"report saved.ostov -o out.{extension}")


def commands() -> Iterator[Feature]:
    yield on_saved("cluster --append", "cluster INPUT -k 20 --append -o out.csv")
    yield on_saved(
        "cluster --save", "cluster INPUT -k 20 -o out.csv --save again.ostov --overwrite"
    )
    yield on_saved("cluster --clusters", "cluster saved.ostov -o out.csv --clusters clusters.csv")
    yield on_saved("scan", "scan saved.ostov -o out.csv")
    yield on_saved("explain", "explain saved.ostov s0 s99 -o out.csv")
    first = "cluster INPUT -k 20 -o out.npy --save saved.ostov --overwrite"
    command = "add saved.ostov INPUT --dry-run -o out.csv"
    yield Feature("add --dry-run", NARROW, command=command, first=first, scale=0.5)
    command = "report INPUT -t 1.5 -o out.html"
    yield Feature("report of edges", GRAPH, command=command, format=formats.edges, scale=0.25)


GROUPS = {
    group.__name__: list(group())
    for group in (metrics, algorithms, core_distances, cuts, estimators, readers, writers, commands)
}
