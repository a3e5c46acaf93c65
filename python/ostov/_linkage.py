"""A stand-in for `scipy.cluster.hierarchy.linkage`."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from numbers import Number
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ostov._columns import first_value
from ostov._native import item_kind, spanning_tree
from ostov._points import as_points


class _Default(str):
    """A default value that can be told from the same text passed by the caller."""


_EUCLIDEAN = _Default("euclidean")


def linkage(
    y: object,
    method: str = "single",
    metric: str | Callable[[Any, Any], Any] = _EUCLIDEAN,
    optimal_ordering: bool = False,
    **options: Any,
) -> NDArray[np.float64]:
    """The single-linkage matrix of `y`, as SciPy's `linkage` but in linear memory.

    Parameters
    ----------
    y : condensed distance matrix, or any data that `spanning_tree` takes
        As in SciPy, 1-D numbers are a condensed matrix, whatever metric is named.
    method : "single"
        No other linkage follows from a spanning tree.
    metric, **options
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
    is_function = item_kind(metric) == "objects"
    if isinstance(first_value(y), Number):
        if is_function:
            raise ValueError(
                "y is 1-D, which in SciPy means a condensed distance matrix, so the function "
                "would go unused: for items that are numbers, call spanning_tree(y, metric)"
            )
        metric = "precomputed"
    elif is_function and isinstance(y, np.ndarray | list | tuple):
        # SciPy hands a function rows of float64, whatever held the numbers.
        with suppress(TypeError, ValueError):
            y = as_points(y).astype(np.float64, copy=False)
    return spanning_tree(y, None if metric is _EUCLIDEAN else metric, **options).linkage()
