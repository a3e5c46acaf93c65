"""What the estimators share, and `SingleLinkage`."""

import inspect

import pandas as pd
import pyarrow as pa
import pytest
import scipy.sparse
from reference import by_first_row, normal
from sklearn.base import clone
from sklearn.cluster import AgglomerativeClustering
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

import ostov

LINE = [[0], [1], [3], [7]]


@parametrize_with_checks([ostov.SingleLinkage(), ostov.Genie(), ostov.HDBSCAN()])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "cosine"])
def test_a_pipeline_gives_scikit_learns_clusters(metric):
    def labels(model):
        return make_pipeline(StandardScaler(), model).fit_predict(normal(300, 4)).tolist()

    theirs = labels(AgglomerativeClustering(9, metric=metric, linkage="single"))
    assert labels(ostov.SingleLinkage(9, metric=metric)) == by_first_row(theirs)


@pytest.mark.parametrize(
    "options", [{"n_clusters": 3}, {"threshold": 1}, {"n_clusters": None, "threshold": 1}]
)
def test_fitted_attributes(options):
    model = ostov.SingleLinkage(**options).fit(LINE)
    assert model.labels_.tolist() == [0, 0, 1, 2]
    assert (model.n_clusters_, model.n_features_in_) == (3, 1)
    assert model.spacing_ == (2, (1, 2), False)
    assert model.tree_.cut(2).tolist() == [0, 0, 0, 1]


def test_the_parameters_are_those_of_spanning_tree():
    _, *parameters = inspect.signature(ostov.spanning_tree).parameters.values()
    expected = {parameter.name: parameter.default for parameter in parameters}
    own = {"n_clusters": 2, "threshold": None, "min_size": 1}
    assert ostov.SingleLinkage().get_params() == expected | own
    assert ostov.Genie().get_params() == expected | {"n_clusters": 2, "gini_threshold": 0.3}


def test_small_clusters_become_noise():
    model = ostov.SingleLinkage(3, min_size=2).fit([[7], [0], [3], [1]])
    assert (model.labels_.tolist(), model.n_clusters_) == ([-1, 0, -1, 0], 1)
    assert model.spacing_ == (2, (2, 3), False)


@pytest.mark.parametrize(
    ("data", "options", "features"),
    [
        ([1, 7, 6], {"metric": "precomputed"}, None),
        ([[0, 1, 7], [1, 0, 6], [7, 6, 0]], {"metric": "precomputed"}, 3),
        ([0.9, 0.1, 0.2], {"metric": "precomputed", "similarity": True}, None),
        (scipy.sparse.coo_array(([1], ([0], [1])), shape=(3, 3)), {"metric": "precomputed"}, 3),
        (["cat", "cut", "horse"], {"metric": "levenshtein"}, None),
        ([["a", "x"], ["a", "y"], ["b", "z"]], {"metric": "mismatches"}, 2),
        ([1, 2, 9], {"metric": lambda a, b: abs(a - b)}, None),
        ([[1], [99], [50]], {"box": 100}, 1),
        (pa.table({"id": [1, 90, 91], "x": [0, 1, 5]}), {}, 2),
    ],
)
@pytest.mark.parametrize(
    ("method", "labels"),
    [
        (ostov.SingleLinkage(), [0, 0, 1]),
        (ostov.Genie(), [0, 0, 1]),
        (ostov.HDBSCAN(2, allow_single_cluster=True), [0, 0, -1]),
    ],
)
def test_every_kind_of_item(method, labels, data, options, features):
    model = clone(method).set_params(**options).fit(data)
    assert model.labels_.tolist() == labels
    assert getattr(model, "n_features_in_", None) == features


def test_an_early_stop_leaves_the_spacing_unknown():
    model = ostov.SingleLinkage(threshold=1, max_distance=1).fit(LINE)
    assert model.labels_.tolist() == [0, 0, 1, 2]
    assert model.spacing_ is None


def test_feature_names_are_those_of_the_last_fit():
    model = ostov.SingleLinkage().fit(pd.DataFrame(LINE, columns=["x"]))
    assert model.feature_names_in_.tolist() == ["x"]
    assert not hasattr(model.fit(LINE), "feature_names_in_")


@pytest.mark.parametrize(
    ("options", "data", "message"),
    [
        ({"n_clusters": 3, "threshold": 1}, LINE, "exactly one"),
        ({"n_clusters": None}, LINE, "exactly one"),
        ({"n_clusters": 5}, LINE, "clusters"),
        ({}, [0, 1, 3], "reshape"),
        ({}, [[0, 1, 4], [1, 0, 3], [4, 3, 0]], "two readings"),
    ],
)
def test_refusals(options, data, message):
    with pytest.raises(ValueError, match=message):
        ostov.SingleLinkage(**options).fit(data)


@pytest.mark.parametrize(
    ("method", "name", "values"),
    [
        (ostov.SingleLinkage, "min_size", [0, -1, 1.5]),
        (ostov.SingleLinkage, "min_samples", [0, -1, 9, 2.5, None]),
        (ostov.Genie, "n_clusters", [0, -1, 9]),
        (ostov.Genie, "gini_threshold", [-0.1, 1.1, float("nan")]),
        (ostov.HDBSCAN, "min_cluster_size", [1, 0, -1, 9, 10**30, 2.5, None]),
        (ostov.HDBSCAN, "min_samples", [0, -1, 9, 2.5]),
        (ostov.HDBSCAN, "max_cluster_size", [0, -1, 4, 5.5]),
        (ostov.HDBSCAN, "cluster_selection_epsilon", [-1, float("nan")]),
        (ostov.HDBSCAN, "cluster_selection_method", ["best"]),
    ],
)
def test_an_impossible_parameter_is_named_before_any_distance_is_measured(method, name, values):
    for value in values:
        model = method(metric=lambda a, b: pytest.fail("a tree was built"), **{name: value})
        with pytest.raises((ValueError, TypeError), match=name):
            model.fit(range(8))


@pytest.mark.parametrize("items", [1, 2, 3, 4, 50])
def test_the_items_of_a_condensed_matrix_are_counted(items):
    matrix = [1.0] * (items * (items - 1) // 2)
    assert ostov.Genie(items, metric="precomputed").fit(matrix).n_clusters_ == items
