"""Estimators in scikit-learn's manner. Without scikit-learn they still fit."""

from __future__ import annotations

from importlib.util import find_spec
from typing import TYPE_CHECKING, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ostov._native import check_cut, spanning_tree
from ostov._points import Array, as_points

if not TYPE_CHECKING and find_spec("sklearn"):
    from sklearn.base import BaseEstimator, ClusterMixin

    class _Base(ClusterMixin, BaseEstimator):
        pass

else:
    _Base = object

_Self = TypeVar("_Self", bound="SingleLinkage")
_DEFAULT_CLUSTERS = 2


class SingleLinkage(_Base):
    """Single-linkage clustering: the clusters with the greatest spacing.

    Parameters
    ----------
    n_clusters : int or None, default 2
        Exactly this many clusters.
    threshold : float, optional
        Instead of a number of clusters: join items at this distance or less.
    metric, algorithm, max_distance, n_jobs, p
        As in `spanning_tree`. With a threshold, the same `max_distance` saves time.

    Attributes
    ----------
    labels_ : ndarray of shape (n,)
        Each row's cluster, from 0 in order of first row.
    n_clusters_ : int
    spacing_ : Spacing or None
        As `Tree.spacing`.
    tree_ : Tree
        Cut it again for other clusterings, with no rebuild.
    n_features_in_ : int
    feature_names_in_ : ndarray of str
        Only after fitting a data frame whose column names are all strings.
    """

    def __init__(
        self,
        n_clusters: int | None = _DEFAULT_CLUSTERS,
        *,
        threshold: float | None = None,
        metric: str | None = None,
        algorithm: str = "auto",
        max_distance: float | None = None,
        n_jobs: int | None = None,
        p: float | None = None,
    ) -> None:
        self.n_clusters = n_clusters
        self.threshold = threshold
        self.metric = metric
        self.algorithm = algorithm
        self.max_distance = max_distance
        self.n_jobs = n_jobs
        self.p = p

    def fit(self: _Self, X: ArrayLike, y: object = None) -> _Self:
        """Cluster the rows of `X`; `y` is ignored."""
        points = _as_samples(X)
        n_clusters = self.n_clusters
        if self.threshold is not None and n_clusters == _DEFAULT_CLUSTERS:
            n_clusters = None
        check_cut(len(points), n_clusters, self.threshold)

        tree = spanning_tree(
            points, self.metric, self.algorithm, self.max_distance, n_jobs=self.n_jobs, p=self.p
        )
        self.labels_ = tree.cut(n_clusters, threshold=self.threshold)
        self.n_clusters_ = int(self.labels_.max()) + 1
        self.spacing_ = tree.spacing(self.n_clusters_)
        self.tree_ = tree
        self.n_features_in_: int = points.shape[1]
        self._keep_feature_names(X)
        return self

    def fit_predict(self, X: ArrayLike, y: object = None) -> NDArray[np.int32]:
        """Cluster the rows of `X` and return their labels; `y` is ignored."""
        return self.fit(X).labels_

    def _keep_feature_names(self, X: object) -> None:
        names = list(getattr(X, "columns", ()))
        if names and all(isinstance(name, str) for name in names):
            self.feature_names_in_ = np.array(names, dtype=object)
        elif hasattr(self, "feature_names_in_"):
            del self.feature_names_in_


def _as_samples(X: ArrayLike) -> Array:
    points = as_points(X)
    if points.ndim == 1:
        raise ValueError(
            "X is 1-D, but an estimator takes one sample per row: "
            "for points on a line, pass np.reshape(X, (-1, 1))"
        )
    return points
