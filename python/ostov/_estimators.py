"""The estimators. Each is a cut of a tree."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ostov._fitting import TreeEstimator
from ostov._native import Densities, Tree, check_cut, check_genie, check_hdbscan

_DEFAULT_CLUSTERS = 2


@dataclass(repr=False, eq=False)
class SingleLinkage(TreeEstimator):
    """Single-linkage clustering: the clusters with the greatest spacing.

    Parameters
    ----------
    n_clusters : int or None, default 2
        Exactly this many clusters.
    threshold : float, optional
        Instead of a number of clusters: join items at this distance or less, or at this
        similarity or more.
    min_size : int, default 1
        Clusters of fewer items then become noise.
    metric, and every other parameter of `spanning_tree`
        With a threshold, the same `max_distance` saves time.

    Attributes
    ----------
    labels_ : ndarray of shape (n,)
        Each row's cluster, from 0 in order of first row, or -1 for noise.
    n_clusters_ : int
    spacing_ : Spacing or None
        As `Tree.spacing`, before any cluster becomes noise.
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
    min_size: int = 1
    min_samples: int = 1

    def _min_samples(self) -> int:
        return self.min_samples

    def _clusters_wanted(self) -> int | None:
        is_replaced = self.threshold is not None and self.n_clusters == _DEFAULT_CLUSTERS
        return None if is_replaced else self.n_clusters

    def _check_cut(self, n_items: int) -> None:
        check_cut(n_items, self._clusters_wanted(), self.threshold, self.min_size, self.metric)

    def _cut(self, tree: Tree) -> NDArray[np.int32]:
        cut = partial(tree.cut, self._clusters_wanted(), threshold=self.threshold)
        labels = cut()
        self.spacing_ = tree.spacing(int(labels.max()) + 1)
        return labels if self.min_size == 1 else cut(min_size=self.min_size)


@dataclass(repr=False, eq=False)
class Genie(TreeEstimator):
    """Genie: single linkage that keeps the clusters from growing too unequal.

    Parameters
    ----------
    n_clusters : int, default 2
        Exactly this many clusters. No item is noise.
    gini_threshold : float, default 0.3
        From 0 to 1. While the Gini index of the clusters' sizes is above it, only a smallest
        cluster may merge. Lower gives more equal sizes, and 1 is single linkage.
    metric, and every other parameter of `spanning_tree`

    Attributes
    ----------
    labels_, n_clusters_, n_features_in_, feature_names_in_
        As in `SingleLinkage`.
    tree_ : Tree
        Its `genie` method tries other parameters, with no rebuild.
    """

    n_clusters: int = _DEFAULT_CLUSTERS
    gini_threshold: float = 0.3
    _: KW_ONLY
    min_samples: int = 1

    def _min_samples(self) -> int:
        return self.min_samples

    def _check_cut(self, n_items: int) -> None:
        check_genie(n_items, self.n_clusters, self.gini_threshold)

    def _cut(self, tree: Tree) -> NDArray[np.int32]:
        return tree.genie(self.n_clusters, self.gini_threshold)


@dataclass(repr=False, eq=False)
class HDBSCAN(TreeEstimator):
    """HDBSCAN: the dense regions, and the rest as noise. Row order does not change the clusters.

    Parameters
    ----------
    min_cluster_size : int, default 5
        The fewest items in a cluster, at least 2.
    min_samples : int, optional
        The neighbours that measure an item's density, itself included. By default
        `min_cluster_size`. Higher leaves more noise.
    cluster_selection_epsilon : float, default 0
        Clusters that split apart closer than this stay together. 0 turns that off.
    max_cluster_size : int, optional
        "eom" chooses no cluster with more items.
    cluster_selection_method : {"eom", "leaf"}
        The clusters with the greatest excess of mass, or those that never split.
    allow_single_cluster : bool, default False
        Whether the result may be one cluster.
    metric, and every other parameter of `spanning_tree`

    Attributes
    ----------
    labels_ : ndarray of shape (n,)
        Each row's cluster, from 0 in order of first row, or -1 for noise.
    probabilities_, outlier_scores_, condensed_tree_
        Read-only, and computed on first use.
    tree_ : Tree
        Its `hdbscan` method tries other parameters but `min_samples`, with no rebuild.
    n_clusters_, n_features_in_, feature_names_in_
        As in `SingleLinkage`.
    """

    min_cluster_size: int = 5
    min_samples: int | None = None
    cluster_selection_epsilon: float = 0.0
    max_cluster_size: int | None = None
    _: KW_ONLY
    cluster_selection_method: str = "eom"
    allow_single_cluster: bool = False

    @property
    def probabilities_(self) -> NDArray[np.float64]:
        """How firmly each item is in its cluster, from 0 for noise to 1."""
        return self._fitted().probabilities

    @property
    def outlier_scores_(self) -> NDArray[np.float64]:
        """Each item's GLOSH score, from 0 to 1 for an outlier."""
        return self._fitted().outlier_scores

    @property
    def condensed_tree_(self) -> NDArray[np.void]:
        """As `Densities.condensed_tree`."""
        return self._fitted().condensed_tree

    def _fitted(self) -> Densities:
        if "_densities" not in vars(self):
            raise AttributeError("this HDBSCAN is not fitted yet: call fit first")
        return self._densities

    def _min_samples(self) -> int:
        return self.min_cluster_size if self.min_samples is None else self.min_samples

    def _selection(self) -> dict[str, Any]:
        return {
            "min_cluster_size": self.min_cluster_size,
            "cluster_selection_method": self.cluster_selection_method,
            "cluster_selection_epsilon": self.cluster_selection_epsilon,
            "max_cluster_size": self.max_cluster_size,
            "allow_single_cluster": self.allow_single_cluster,
        }

    def _check_cut(self, n_items: int) -> None:
        check_hdbscan(n_items, **self._selection())
        # The tree's own message would blame a min_samples that the user never gave.
        if self.min_samples is None and self.min_cluster_size > n_items:
            raise ValueError(
                f"min_cluster_size, which min_samples defaults to, is {self.min_cluster_size}, "
                f"but X has only n_samples={n_items}"
            )

    def _cut(self, tree: Tree) -> NDArray[np.int32]:
        self._densities = tree.hdbscan(**self._selection())
        return self._densities.labels.copy()
