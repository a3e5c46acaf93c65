"""Slow, plain answers to compare with."""

from itertools import combinations

import numpy as np
from scipy.cluster.hierarchy import DisjointSet
from scipy.spatial.distance import pdist

ALGORITHMS = ["auto", "kruskal", "prim", "boruvka"]


def normal(rows, columns, seed=0):
    return np.random.default_rng(seed).normal(size=(rows, columns))


def naive_kruskal(points, metric="euclidean", **options):
    """Edges and weights, ordered by distance, then lower row, then higher row."""
    pairs = np.array(list(combinations(range(len(points)), 2)))
    distances = pdist(np.asarray(points, np.float64), metric, **options)
    parts = DisjointSet(range(len(points)))
    kept = [i for i in np.argsort(distances, kind="stable") if parts.merge(*pairs[i])]
    return pairs[kept], distances[kept]


def by_first_row(labels):
    numbers = {}
    return [numbers.setdefault(label, len(numbers)) for label in labels]


def assert_same_tree(tree, other):
    np.testing.assert_array_equal(tree.edges, other.edges)
    np.testing.assert_array_equal(tree.weights, other.weights)
