"""Estimators in scikit-learn's manner. Without scikit-learn they still fit.

Each is a cut of a tree. They are dataclasses because scikit-learn finds parameters in the
signature of `__init__`, which a dataclass makes from its own fields and those it inherits.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, fields
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ostov._native import Tree, check_cut, spanning_tree
from ostov._read import as_items
from ostov._table import is_table, titles_of

if not TYPE_CHECKING and find_spec("sklearn"):
    from sklearn.base import BaseEstimator, ClusterMixin

    class _Base(ClusterMixin, BaseEstimator):
        def __sklearn_tags__(self):
            tags = super().__sklearn_tags__()
            tags.input_tags.pairwise = tags.input_tags.sparse = self._is_precomputed()
            return tags

else:

    class _Base:
        pass


_Self = TypeVar("_Self", bound="_TreeEstimator")
_DEFAULT_CLUSTERS = 2


@dataclass(kw_only=True, repr=False, eq=False)
class _TreeEstimator(_Base, ABC):
    """Builds the tree. The fields are the parameters of `spanning_tree`."""

    metric: str | Callable[[Any, Any], Any] | None = None
    algorithm: str = "auto"
    max_distance: float | None = None
    n_jobs: int | None = None
    similarity: bool = False
    p: float | None = None
    box: ArrayLike | None = None
    unit: str | None = None
    tolerance: float | None = None
    packed: bool = False
    min_called: float | None = None

    @abstractmethod
    def _check_cut(self, n_items: int | None) -> None:
        """Refuse the parameters of the cut before any time goes into the tree."""

    @abstractmethod
    def _cut(self, tree: Tree) -> NDArray[np.int32]:
        """Return the labels, and set any fitted attributes of the method's own."""

    def fit(self: _Self, X: object, y: object = None) -> _Self:
        """Cluster the items of `X`; `y` is ignored."""
        items = as_items(X, self.metric)
        if self._is_precomputed():
            self._check_cut(None)
        elif isinstance(items.values, np.ndarray) and items.values.ndim == 1:
            raise ValueError(
                "X is 1-D, but an estimator takes one sample per row: "
                "for points on a line, pass np.reshape(X, (-1, 1))"
            )
        else:
            self._check_cut(items.shape[0])

        options = {field.name: getattr(self, field.name) for field in fields(_TreeEstimator)}
        tree = spanning_tree(items, **options)
        self.labels_ = self._cut(tree)
        self.n_clusters_ = int(self.labels_.max()) + 1
        self.tree_ = tree
        self._keep_features(X, items.shape)
        return self

    def fit_predict(self, X: object, y: object = None) -> NDArray[np.int32]:
        """Cluster the items of `X` and return their labels; `y` is ignored."""
        return self.fit(X).labels_

    def _is_precomputed(self) -> bool:
        return isinstance(self.metric, str) and self.metric.lower() == "precomputed"

    def _keep_features(self, X: object, shape: tuple[int, ...]) -> None:
        for name in ("n_features_in_", "feature_names_in_"):
            vars(self).pop(name, None)
        titles = titles_of(X) if is_table(X) else []
        if titles or len(shape) == 2:
            self.n_features_in_ = len(titles) or shape[1]
        if titles and all(isinstance(title, str) for title in titles):
            self.feature_names_in_ = np.array(titles, dtype=object)


@dataclass(repr=False, eq=False)
class SingleLinkage(_TreeEstimator):
    """Single-linkage clustering: the clusters with the greatest spacing.

    Parameters
    ----------
    n_clusters : int or None, default 2
        Exactly this many clusters.
    threshold : float, optional
        Instead of a number of clusters: join items at this distance or less, or at this
        similarity or more.
    metric, and every other parameter of `spanning_tree`
        With a threshold, the same `max_distance` saves time.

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
        Only after fitting data that has columns.
    feature_names_in_ : ndarray of str
        Only after fitting a data frame whose column names are all strings.
    """

    n_clusters: int | None = _DEFAULT_CLUSTERS
    _: KW_ONLY
    threshold: float | None = None

    def _clusters_wanted(self) -> int | None:
        is_replaced = self.threshold is not None and self.n_clusters == _DEFAULT_CLUSTERS
        return None if is_replaced else self.n_clusters

    def _check_cut(self, n_items: int | None) -> None:
        check_cut(n_items, self._clusters_wanted(), self.threshold, self.metric)

    def _cut(self, tree: Tree) -> NDArray[np.int32]:
        labels = tree.cut(self._clusters_wanted(), threshold=self.threshold)
        self.spacing_ = tree.spacing(int(labels.max()) + 1)
        return labels
