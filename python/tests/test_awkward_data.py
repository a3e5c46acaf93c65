"""Small inputs that trip other tools."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from reference import ALGORITHMS, assert_same_tree, naive_kruskal, normal

import ostov


def test_zero_is_a_distance():
    assert ostov.spanning_tree([0, 0, 5]).weights.tolist() == [0, 5]


def test_a_tie_still_gives_k_clusters_and_is_reported():
    tree = ostov.spanning_tree([0, 1, 2, 3])
    assert tree.cut(n_clusters=2).tolist() == [0, 0, 0, 1]
    assert tree.spacing(2) == ostov.Spacing(distance=1, pair=(2, 3), tied=True)


def test_a_threshold_is_inclusive():
    assert ostov.spanning_tree([0, 1, 3, 7]).cut(threshold=2).tolist() == [0, 0, 0, 1]


def test_one_cut_does_not_affect_the_next():
    tree = ostov.spanning_tree([0, 1, 3, 7])
    assert [tree.cut(k).tolist() for k in (2, 4, 2)] == [[0, 0, 0, 1], [0, 1, 2, 3], [0, 0, 0, 1]]


@pytest.mark.parametrize("item", [[0.0], [[0.0]], [[1.0, 2.0]]])
def test_one_item_is_a_tree(item):
    tree = ostov.spanning_tree(item)
    assert (tree.edges.shape, tree.weights.shape, tree.linkage().shape) == ((0, 2), (0,), (0, 4))
    assert tree.cut(1).tolist() == [0]
    assert tree.spacing(1) is None


def test_identical_points_all_hang_from_the_first():
    tree = ostov.spanning_tree(np.ones((200_000, 2)))
    assert not tree.weights.any()
    assert_array_equal(tree.edges, [(0, row) for row in range(1, 200_000)])


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("n_jobs", [None, 1, 3, -1, -2, -1000])
def test_a_shuffled_grid_has_one_tree(algorithm, n_jobs):
    grid = np.random.default_rng(0).permutation(np.indices((70, 70)).reshape(2, -1).T)
    tree = ostov.spanning_tree(grid, algorithm=algorithm, n_jobs=n_jobs)
    assert_same_tree(tree, ostov.spanning_tree(grid, algorithm="prim", n_jobs=1))


def test_a_dendrogram_as_deep_as_the_data():
    matrix = ostov.spanning_tree(np.arange(100_000) ** 2).linkage()
    assert_array_equal(matrix[:, 2], np.arange(1, 199_998, 2))
    assert_array_equal(matrix[:, 3], np.arange(2, 100_001))


@pytest.mark.parametrize("value", [np.nan, np.inf, -np.inf])
@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64])
def test_a_value_that_is_not_finite_is_located(value, dtype):
    with pytest.raises(ValueError, match="row 1, column 0"):
        ostov.spanning_tree(np.array([(0, 0), (value, 0), (5, 0)], dtype))


@pytest.mark.parametrize("metric", ["cosine", "correlation"])
def test_a_row_without_a_direction_is_located(metric):
    with pytest.raises(ValueError, match="row 2"):
        ostov.spanning_tree([[1, 2], [2, 1], [0, 0]], metric)


@pytest.mark.parametrize("scale", [1e200, 1e-200])
def test_extreme_scales_are_right_or_refused(scale):
    try:
        tree = ostov.spanning_tree([0, scale, 3 * scale])
    except ValueError as error:
        assert "row" in str(error)  # noqa: PT017
    else:
        assert_allclose(tree.weights, [scale, 2 * scale], rtol=1e-15)


@pytest.mark.parametrize("columns", [1, 128])
def test_a_large_offset_costs_no_precision(columns):
    points = np.repeat(5e6 + np.array([[0], [0.01], [0.03], [0.1]]), columns, axis=1)
    assert_array_equal(ostov.spanning_tree(points).weights, naive_kruskal(points)[1])


def test_an_array_edited_in_place_gives_the_new_answer():
    points = np.array([[0.0], [1.0], [10.0]])
    model = ostov.SingleLinkage(2)
    first_tree = model.fit(points).tree_
    points[1] = 8
    assert model.fit_predict(points).tolist() == [0, 1, 1]
    assert first_tree.weights.tolist() == [1, 9]


def test_a_distance_matrix_needs_a_metric():
    table = [[0, 1, 4], [1, 0, 3], [4, 3, 0]]
    with pytest.raises(ValueError, match=r"metric=.euclidean.*metric=.precomputed"):
        ostov.spanning_tree(table)
    assert_array_equal(ostov.spanning_tree(table, "euclidean").weights, naive_kruskal(table)[1])


@pytest.mark.parametrize("metric", ["cosine", "correlation"])
@pytest.mark.parametrize("max_distance", [None, 0])
def test_duplicate_embeddings_are_at_zero(metric, max_distance):
    embeddings = np.tile(normal(500, 384).astype(np.float32), (2, 1))
    tree = ostov.spanning_tree(embeddings, metric, max_distance=max_distance)
    assert_array_equal(tree.cut(threshold=0), np.tile(np.arange(500), 2))
