"""A stand-in for `scipy.cluster.hierarchy.linkage`."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ostov._native import spanning_tree
from ostov._points import as_points


class _Default(str):
    """A default value that can be told from the same text passed by the caller."""


_EUCLIDEAN = _Default("euclidean")


def linkage(
    y: ArrayLike,
    method: str = "single",
    metric: str = _EUCLIDEAN,
    optimal_ordering: bool = False,
    *,
    n_jobs: int | None = None,
    p: float | None = None,
) -> NDArray[np.float64]:
    """The single-linkage matrix of the rows of `y`, as SciPy's `linkage` but in linear memory.

    Parameters
    ----------
    y : array, nested list or data frame, of shape (n, d)
        One observation per row. 1-D data, which SciPy reads as a condensed matrix, is refused.
    method : "single"
        No other linkage follows from a spanning tree.
    metric, n_jobs, p
        As in `spanning_tree`. A table that looks like a distance matrix is refused unless a
        metric is named.
    optimal_ordering : False
        Ordering the leaves needs every distance.

    Returns
    -------
    ndarray of shape (n - 1, 4)
        Each row holds two merged clusters, their distance and the size of their union.
    """
    if method != "single":
        raise ValueError(
            f"only method='single' follows from a spanning tree: use SciPy for {method!r}"
        )
    if optimal_ordering:
        raise ValueError(
            "optimal_ordering needs every distance: pass the result to "
            "scipy.cluster.hierarchy.optimal_leaf_ordering"
        )
    points = as_points(y)
    if points.ndim == 1:
        raise ValueError(
            "y is 1-D, which in SciPy means a condensed distance matrix: pass the observations "
            "that it was computed from or, for points on a line, np.reshape(y, (-1, 1))"
        )
    named_metric = None if metric is _EUCLIDEAN else metric
    return spanning_tree(points, named_metric, n_jobs=n_jobs, p=p).linkage()
