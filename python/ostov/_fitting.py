"""What the estimators share: scikit-learn's manner, though they also fit without it.

They are dataclasses because scikit-learn finds parameters in the signature of `__init__`, which
a dataclass makes from its own fields and those it inherits.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, fields
from importlib.util import find_spec
from math import isqrt
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ostov._items import Items
from ostov._native import Tree, spanning_tree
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


_Self = TypeVar("_Self", bound="TreeEstimator")


@dataclass(kw_only=True, repr=False, eq=False)
class TreeEstimator(_Base, ABC):
    """Builds the tree. The fields are the parameters of `spanning_tree`, but for `min_samples`."""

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
    device: str = "cpu"

    @abstractmethod
    def _min_samples(self) -> int:
        """The tree's `min_samples`, whose default depends on the method."""

    @abstractmethod
    def _check_cut(self, n_items: int) -> None:
        """Refuse the parameters of the cut before any time goes into the tree."""

    @abstractmethod
    def _cut(self, tree: Tree) -> NDArray[np.int32]:
        """Return the labels, and set any fitted attributes of the method's own."""

    def fit(self: _Self, X: object, y: object = None) -> _Self:
        """Cluster the items of `X`; `y` is ignored."""
        items = as_items(X, self.metric)
        self._check_cut(self._count(items))
        options = {field.name: getattr(self, field.name) for field in fields(TreeEstimator)}
        tree = spanning_tree(items, min_samples=self._min_samples(), **options)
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

    def _count(self, items: Items) -> int:
        if not isinstance(items.values, np.ndarray) or items.values.ndim > 1:
            return items.shape[0]
        if self._is_precomputed():
            # A condensed matrix has n (n - 1) / 2 values.
            return isqrt(2 * items.values.size) + 1
        raise ValueError(
            "X is 1-D, but an estimator takes one sample per row: "
            "for points on a line, pass np.reshape(X, (-1, 1))"
        )

    def _keep_features(self, X: object, shape: tuple[int, ...]) -> None:
        for name in ("n_features_in_", "feature_names_in_"):
            vars(self).pop(name, None)
        titles = titles_of(X) if is_table(X) else []
        if titles or len(shape) == 2:
            self.n_features_in_ = len(titles) or shape[1]
        if titles and all(isinstance(title, str) for title in titles):
            self.feature_names_in_ = np.array(titles, dtype=object)
