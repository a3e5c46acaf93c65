"""Edges, weights, cuts and dendrograms equal SciPy's."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from reference import ALGORITHMS, by_first_row, naive_kruskal, normal
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform

import ostov

EXACT_METRICS = ["euclidean", "sqeuclidean", "cityblock", "chebyshev"]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("metric", EXACT_METRICS)
@pytest.mark.parametrize("columns", [1, 2, 5, 70])
@pytest.mark.parametrize("tied", [False, True])
def test_the_tree_is_kruskals_bit_for_bit(algorithm, metric, columns, tied):
    points = normal(150, columns, seed=columns)
    if tied:
        points = np.round(2 * points)
    edges, weights = naive_kruskal(points, metric)
    tree = ostov.spanning_tree(points, metric, algorithm)
    assert_array_equal(tree.edges, edges)
    assert_array_equal(tree.weights, weights)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("columns", [3, 70])
@pytest.mark.parametrize(
    ("metric", "options"),
    [("cosine", {}), ("correlation", {}), ("minkowski", {}), ("minkowski", {"p": 3.5})],
)
def test_other_metrics_agree_to_rounding(algorithm, columns, metric, options):
    points = normal(150, columns)
    edges, weights = naive_kruskal(points, metric, **options)
    tree = ostov.spanning_tree(points, metric, algorithm, **options)
    assert_array_equal(tree.edges, edges)
    assert_allclose(tree.weights, weights, rtol=1e-12, atol=1e-14)


@pytest.mark.parametrize("metric", EXACT_METRICS)
@pytest.mark.parametrize("shape", [(2, 3), (3000, 2), (1200, 100)])
def test_linkage_is_scipys(metric, shape):
    points = normal(*shape)
    expected = hierarchy.linkage(points, "single", metric)
    assert_array_equal(ostov.linkage(points, "single", metric), expected)


def test_linkage_with_ties_has_scipys_cophenetic_distances():
    points = np.round(3 * normal(200, 2))
    matrix = ostov.linkage(points)
    assert hierarchy.is_valid_linkage(matrix)
    assert_array_equal(hierarchy.cophenet(matrix), hierarchy.cophenet(hierarchy.linkage(points)))


@pytest.mark.parametrize("k", [2, 3, 17, 199])
def test_cuts_and_spacing_are_scipys(k):
    points = normal(200, 3)
    tree, matrix = ostov.spanning_tree(points), hierarchy.linkage(points)
    labels, spacing = tree.cut(k), tree.spacing(k)
    assert labels.tolist() == by_first_row(hierarchy.fcluster(matrix, k, "maxclust"))

    distances = squareform(pdist(points))
    assert spacing.distance == distances[labels[:, None] != labels].min()
    assert spacing.distance == distances[spacing.pair]
    assert not spacing.tied

    expected = by_first_row(hierarchy.fcluster(matrix, spacing.distance, "distance"))
    assert tree.cut(threshold=spacing.distance).tolist() == expected


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("columns", [2, 70])
def test_max_distance_keeps_the_edges_up_to_it(algorithm, columns):
    points = normal(150, columns)
    edges, weights = naive_kruskal(points)
    forest = ostov.spanning_tree(points, None, algorithm, weights[99])
    assert_array_equal(forest.edges, edges[:100])
    assert_array_equal(forest.weights, weights[:100])


@pytest.mark.parametrize(
    ("y", "options", "message"),
    [
        (normal(5, 2), {"method": "ward"}, "single.*ward"),
        (normal(5, 2), {"optimal_ordering": True}, "optimal_leaf_ordering"),
        (np.arange(5), {}, "condensed"),
        (squareform(pdist(normal(5, 2))), {}, "two readings"),
    ],
)
def test_linkage_refuses_what_it_cannot_stand_in_for(y, options, message):
    with pytest.raises(ValueError, match=message):
        ostov.linkage(y, **options)


def test_linkage_reads_a_square_table_as_points_once_a_metric_is_named():
    table = squareform(pdist(normal(5, 2)))
    assert_array_equal(ostov.linkage(table, metric="euclidean"), hierarchy.linkage(pdist(table)))
