"""Mutual reachability, and HDBSCAN as a cut and as an estimator."""

import pickle
from itertools import permutations

import numpy as np
import pytest
import scipy.sparse
import sklearn.cluster
from numpy.testing import assert_allclose, assert_array_equal
from reference import ALGORITHMS, assert_same_tree, by_first_row, normal
from scipy.spatial.distance import pdist, squareform
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import ostov

PARAMETERS = [
    {},
    {"min_cluster_size": 2},
    {"min_cluster_size": 25},
    {"cluster_selection_method": "leaf"},
    {"cluster_selection_epsilon": 0.9},
    {"cluster_selection_epsilon": 0.4, "cluster_selection_method": "leaf"},
    {"max_cluster_size": 30},
    {"allow_single_cluster": True},
    {"allow_single_cluster": True, "min_cluster_size": 120},
    {"allow_single_cluster": True, "cluster_selection_epsilon": 6.0},
]


def blobs(seed):
    rng = np.random.default_rng(seed)
    groups = [rng.normal(rng.uniform(-8, 8, 2), rng.uniform(0.2, 1), (40, 2)) for _ in range(4)]
    return np.vstack([*groups, rng.uniform(-10, 10, (30, 2))])


def renumbered(labels):
    """In order of first row, with noise left as it is."""
    return [label - 1 for label in by_first_row([-1, *labels])[1:]]


def assert_same_clusters(model, other):
    assert model.labels_.tolist() == renumbered(other.labels_)
    assert_allclose(model.probabilities_, other.probabilities_, rtol=1e-9)


def test_the_defaults_are_scikit_learns():
    ours, theirs = ostov.HDBSCAN().get_params(), sklearn.cluster.HDBSCAN().get_params()
    assert {name for name in ours.keys() & theirs if ours[name] != theirs[name]} == {"metric"}


@pytest.mark.parametrize("parameters", PARAMETERS, ids=str)
@pytest.mark.parametrize("seed", range(5))
@pytest.mark.filterwarnings("ignore:Conversion of an array with ndim > 0:DeprecationWarning")
def test_scikit_learns_clusters_where_no_weights_tie(parameters, seed):
    try:
        theirs = sklearn.cluster.HDBSCAN(min_samples=1, copy=True, **parameters).fit(blobs(seed))
    except TypeError as error:
        if "0-dimensional" not in str(error):
            raise
        pytest.skip("scikit-learn's cluster_selection_epsilon fails with this NumPy")
    assert_same_clusters(ostov.HDBSCAN(min_samples=1, **parameters).fit(blobs(seed)), theirs)


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "chebyshev"])
@pytest.mark.parametrize("min_samples", [None, 2, 7])
def test_a_pipeline_gives_scikit_learns_clusters_where_no_tie_decides(metric, min_samples):
    # Core distances tie, but in groups this small and far apart no tie can make a cluster.
    points = normal(60, 3) + 30 * np.repeat(np.eye(4, 3), 15, axis=0)
    parameters = {"min_cluster_size": 10, "min_samples": min_samples, "metric": metric}
    ours, theirs = ostov.HDBSCAN(**parameters), sklearn.cluster.HDBSCAN(**parameters, copy=True)
    for model in (ours, theirs):
        make_pipeline(StandardScaler(), model).fit(points)
    assert ours.n_clusters_ == 4
    assert_same_clusters(ours, theirs)


@pytest.mark.parametrize("parameters", PARAMETERS, ids=str)
def test_the_order_of_the_rows_does_not_matter(parameters):
    points = np.round(2 * blobs(0)) / 2
    model = ostov.HDBSCAN(**parameters).fit(points)
    for seed in range(5):
        order = np.random.default_rng(seed).permutation(len(points))
        shuffled = ostov.HDBSCAN(**parameters).fit(points[order])
        assert shuffled.labels_.tolist() == renumbered(model.labels_[order])
        assert_array_equal(shuffled.probabilities_, model.probabilities_[order])
        assert_array_equal(shuffled.outlier_scores_, model.outlier_scores_[order])


def test_an_item_midway_between_two_clusters_is_noise_in_any_order():
    label_of = {0: 0, 1: 0, 2: 0, 4: -1, 6: 1, 7: 1, 8: 1}
    for line in permutations(label_of):
        labels = ostov.spanning_tree(np.array(line)).hdbscan(3).labels
        assert labels.tolist() == renumbered(label_of[x] for x in line)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_mutual_reachability(algorithm):
    line = [0, 1, 3, 7, 20, 21, 23, 27]
    tree = ostov.spanning_tree(line, None, algorithm, None, 2)
    assert tree.weights.tolist() == [1, 1, 2, 2, 4, 4, 13]
    tree = ostov.spanning_tree(line, algorithm=algorithm, min_samples=3)
    assert tree.weights.tolist() == [3, 3, 3, 3, 6, 6, 13]


def test_scores_and_the_condensed_tree():
    found = ostov.spanning_tree([0, 1, 3, 11, 13, 29]).hdbscan(2)
    assert found.labels.tolist() == [0, 0, 0, 1, 1, -1]
    assert found.probabilities.tolist() == [1, 1, 1 / 2, 1, 1, 0]
    assert found.outlier_scores.tolist() == [0, 0, 1 / 2, 0, 0, 15 / 16]
    assert repr(found) == "<ostov.Densities n_items=6, n_clusters=2, n_noise=1>"

    rows = found.condensed_tree
    assert rows.dtype.names == ("parent", "child", "lambda_val", "child_size")
    assert rows[:2].tolist() == [(6, 7, 1 / 8, 2), (6, 8, 1 / 8, 3)]
    assert rows["parent"][2:].tolist() == [8, 8, 8, 7, 7, 6]
    assert (1 / rows["lambda_val"][2:]).tolist() == [1, 1, 2, 2, 2, 16]


@pytest.mark.parametrize(
    ("epsilon", "single", "labels"),
    [
        (5, False, [0, 0, 1, 1, 2, 2, -1]),
        (5.5, False, [0, 0, 0, 0, 1, 1, -1]),
        (30, False, [0, 0, 0, 0, 1, 1, -1]),
        (30, True, [0, 0, 0, 0, 0, 0, -1]),
    ],
)
def test_clusters_that_split_below_epsilon_stay_together(epsilon, single, labels):
    model = ostov.HDBSCAN(2, 1, epsilon, allow_single_cluster=single)
    assert model.fit_predict(np.c_[[0, 1, 6, 7, 30, 31, 99]]).tolist() == labels


def test_scores_are_finite_on_duplicates():
    model = ostov.HDBSCAN(2, 1).fit(np.c_[[0, 0, 0, 1, 10, 10, 10, 11]])
    assert model.labels_.tolist() == [0] * 4 + [1] * 4
    assert model.probabilities_.tolist() == [1, 1, 1, 0] * 2
    assert model.outlier_scores_.tolist() == [0, 0, 0, 1] * 2


def test_every_form_of_the_distances_gives_one_tree():
    points = blobs(1)[::2]
    distances = pdist(points, "chebyshev")
    square = squareform(distances)
    expected = ostov.HDBSCAN(metric="chebyshev").fit(points)
    assert expected.n_clusters_ > 1
    forms = [(matrix, "precomputed") for matrix in (distances, square)]
    forms += [(scipy.sparse.csr_array(square), "precomputed")]
    forms += [(points, lambda a, b: abs(a - b).max())]
    for data, metric in forms:
        model = ostov.HDBSCAN(metric=metric).fit(data)
        assert_same_tree(model.tree_, expected.tree_)
        assert_same_clusters(model, expected)
    forest = ostov.spanning_forest(*np.triu_indices(len(points), 1), distances, min_samples=5)
    assert_same_tree(forest, expected.tree_)


@pytest.mark.parametrize("similarity", [False, True])
def test_a_disconnected_graph(similarity):
    clique = 1 - np.eye(4)
    graph = scipy.sparse.block_diag([clique, [[0, 1], [1, 0]], 2 * clique, [[0]]], "csr")
    graph.eliminate_zeros()
    model = ostov.HDBSCAN(3, metric="precomputed", similarity=similarity).fit(graph)
    assert model.labels_.tolist() == [0] * 4 + [-1] * 2 + [1] * 4 + [-1]
    assert_array_equal(model.probabilities_, model.labels_ >= 0)
    assert_array_equal(model.outlier_scores_, model.labels_ < 0)


def test_a_fitted_tree_cuts_as_a_new_fit_would():
    tree = ostov.HDBSCAN(min_samples=4).fit(blobs(2)).tree_
    for parameters in PARAMETERS:
        labels = ostov.HDBSCAN(min_samples=4, **parameters).fit_predict(blobs(2))
        assert_array_equal(tree.hdbscan(**parameters).labels, labels)


def test_scores_are_those_of_the_last_fit():
    model = ostov.HDBSCAN()
    assert not hasattr(model, "probabilities_")
    scores = model.fit(blobs(0)).outlier_scores_
    assert model.set_params(min_cluster_size=50).outlier_scores_ is scores
    assert not scores.flags.writeable
    assert len(model.fit(blobs(0)[:99]).outlier_scores_) == 99


def test_a_pickle_keeps_the_scores_and_min_samples():
    model = ostov.HDBSCAN(4, 7, cluster_selection_method="leaf").fit(blobs(3))
    restored = pickle.loads(pickle.dumps(model))
    assert_same_clusters(restored, model)
    assert_array_equal(restored.condensed_tree_, model.condensed_tree_)
    assert_same_tree(restored.tree_, model.tree_)
    assert restored.tree_.min_samples == 7
    assert "min_samples=7" in repr(restored.tree_)


def test_trees_that_have_no_densities_are_refused():
    with pytest.raises(ValueError, match="max_distance"):
        ostov.spanning_tree([0, 1, 9], max_distance=2).hdbscan(2)
    with pytest.raises(ValueError, match="below 0"):
        ostov.spanning_forest([0, 1], [1, 2], [-1, 1]).hdbscan(2)
