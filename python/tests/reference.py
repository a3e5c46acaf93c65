"""Slow, plain answers to compare with."""

import tracemalloc
from itertools import combinations

import numpy as np
from scipy.cluster.hierarchy import DisjointSet
from scipy.spatial.distance import pdist

ALGORITHMS = ["auto", "kruskal", "prim", "boruvka"]


def normal(rows, columns, seed=0):
    return np.random.default_rng(seed).normal(size=(rows, columns))


def naive_forest(sources, targets, weights, similarity=False):
    """Edges and weights, ordered by closeness, then lower row, then higher row."""
    pairs, weights = np.sort(np.column_stack([sources, targets])), np.asarray(weights)
    order = np.lexsort([pairs[:, 1], pairs[:, 0], -weights if similarity else weights])
    parts = DisjointSet(range(pairs.max() + 1))
    kept = [i for i in order if parts.merge(*pairs[i])]
    return pairs[kept], weights[kept]


def naive_kruskal(points, metric="euclidean", **options):
    distances = pdist(np.asarray(points, np.float64), metric, **options)
    return naive_forest(*np.triu_indices(len(points), 1), distances)


def naive_tree(items, distance):
    distances = [distance(a, b) for a, b in combinations(items, 2)]
    return naive_forest(*np.triu_indices(len(items), 1), distances)


def by_first_row(labels):
    numbers = {}
    return [numbers.setdefault(label, len(numbers)) for label in labels]


def assert_same_tree(tree, other):
    np.testing.assert_array_equal(tree.edges, other.edges)
    np.testing.assert_array_equal(tree.weights, other.weights)


def numpy_bytes_allocated_by(call):
    call()  # imports whatever the conversion needs
    tracemalloc.start()
    try:
        call()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
