"""A distance of the user's own."""

import threading
from itertools import combinations

import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_array_equal
from reference import ALGORITHMS, assert_same_tree, normal
from scipy.cluster import hierarchy

import ostov

POINTS = np.round(3 * normal(40, 3))


def manhattan(a, b):
    return np.abs(a - b).sum()


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("hold", [np.asarray, list, pd.DataFrame, pl.DataFrame])
def test_a_function_gets_rows(algorithm, hold):
    tree = ostov.spanning_tree(hold(POINTS), manhattan, algorithm)
    assert_same_tree(tree, ostov.spanning_tree(POINTS, "manhattan"))


def test_linkage_passes_arrays_as_scipy_does():
    points = normal(30, 3).tolist()
    expected = hierarchy.linkage(points, metric=manhattan)
    assert_array_equal(ostov.linkage(points, metric=manhattan), expected)


def test_items_can_be_anything():
    sets = [{1, 2}, {7}, {1, 2, 3}]
    tree = ostov.spanning_tree(sets, lambda a, b: len(a & b), similarity=True)
    assert (tree.edges.tolist(), tree.weights.tolist()) == ([[0, 2], [0, 1]], [2, 0])


def test_an_id_column_is_not_passed():
    frame = pd.DataFrame({"id": ["p", "q"], "word": ["a", "bcd"], "size": [1, 5]})
    tree = ostov.spanning_tree(frame, lambda a, b: len(a[0] + b[0]) + b[1] - a[1])
    assert (tree.ids.tolist(), tree.weights.tolist()) == (["p", "q"], [8])


def test_gaps_are_the_functions_to_judge():
    frame = pl.DataFrame({"x": [1, 2], "y": [None, 0.5]})
    assert ostov.spanning_tree(frame, lambda a, b: b[0] - a[0]).weights.tolist() == [1]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_each_pair_is_asked_once_on_the_calling_thread(algorithm):
    calls = []

    def distance(a, b):
        calls.append((a, b, threading.get_ident()))
        return b - a

    ostov.spanning_tree(range(300), distance, algorithm)
    assert calls == [(*pair, threading.get_ident()) for pair in combinations(range(300), 2)]


@pytest.mark.parametrize("error", [KeyError("mine"), KeyboardInterrupt()])
def test_an_exception_reaches_the_caller_at_once(error):
    calls = []

    def distance(a, b):
        calls.append((a, b))
        raise error

    with pytest.raises(type(error)) as caught:
        ostov.spanning_tree(range(9), distance)
    assert (caught.value, calls) == (error, [(0, 1)])


@pytest.mark.parametrize(
    ("result", "error"), [(np.nan, ValueError), (np.inf, ValueError), (None, TypeError)]
)
def test_a_result_that_is_no_distance_names_the_pair(result, error):
    items = pd.Series([1, 2, 3], index=["a", "b", "c"])
    with pytest.raises(error, match=r"1 \('b'\) and 2 \('c'\)"):
        ostov.spanning_tree(items, lambda a, b: result if a == 2 else 1)


@pytest.mark.parametrize(
    ("data", "options", "error", "message"),
    [
        ({1, 2}, {}, TypeError, "sequence"),
        ("ab", {}, TypeError, "sequence"),
        ([], {}, ValueError, "empty"),
        (POINTS, {"p": 3}, ValueError, "options"),
        (POINTS, {"box": 3}, ValueError, "options"),
    ],
)
def test_refusals(data, options, error, message):
    with pytest.raises(error, match=message):
        ostov.spanning_tree(data, manhattan, **options)


def test_linkage_does_not_drop_a_function_for_a_condensed_matrix():
    with pytest.raises(ValueError, match="condensed"):
        ostov.linkage([1, 2, 3], metric=manhattan)
