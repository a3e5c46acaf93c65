"""Genie, as a cut and as an estimator."""

from itertools import combinations

import numpy as np
import pytest
from reference import by_first_row, normal
from scipy.cluster.hierarchy import DisjointSet
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import ostov

WITH_OUTLIER = [0, 1, 2, 3, 10, 11, 12, 13, 50]


def naive_genie(tree, n_clusters, gini_threshold):
    parts = DisjointSet(range(tree.n_items))
    while parts.n_subsets > n_clusters:
        sizes = [len(part) for part in parts.subsets()]
        gini = sum(abs(a - b) for a, b in combinations(sizes, 2)) / ((len(sizes) - 1) * sum(sizes))
        edges = [edge for edge in tree.edges.tolist() if not parts.connected(*edge)]
        if gini > gini_threshold:
            edges = [edge for edge in edges if min(map(parts.subset_size, edge)) == min(sizes)]
        parts.merge(*edges[0])
    return by_first_row(parts[item] for item in range(tree.n_items))


@pytest.mark.parametrize("gini_threshold", [0, 0.1, 0.3, 0.6, 1])
@pytest.mark.parametrize("min_samples", [1, 4])
def test_a_pipeline_follows_the_definition(gini_threshold, min_samples):
    model = ostov.Genie(4, gini_threshold, min_samples=min_samples)
    labels = make_pipeline(StandardScaler(), model).fit_predict(normal(80, 2))
    assert model.tree_.min_samples == min_samples
    assert labels.tolist() == naive_genie(model.tree_, 4, gini_threshold)


def test_an_outlier_gets_no_cluster_of_its_own():
    tree = ostov.spanning_tree(WITH_OUTLIER)
    assert tree.genie(2).tolist() == [0] * 4 + [1] * 5
    assert tree.genie(2, min_size=5).tolist() == [-1] * 4 + [0] * 5
    assert tree.genie(2, gini_threshold=1).tolist() == tree.cut(2).tolist() == [0] * 8 + [1]


def test_the_parts_of_a_forest_stay_apart():
    forest = ostov.spanning_forest([0, 1, 2], [1, 2, 3], [1, 5, 1], n_items=5)
    np.testing.assert_array_equal(forest.genie(3, 0), [0, 0, 1, 1, 2])
    with pytest.raises(ValueError, match="2 separate parts"):
        forest.genie(1)


def test_an_early_stop_is_refused():
    with pytest.raises(ValueError, match="max_distance"):
        ostov.spanning_tree(WITH_OUTLIER, max_distance=2).genie(4)
