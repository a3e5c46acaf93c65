"""`spanning_forest`: edge lists, scored pairs and text ids."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_array_equal
from reference import ALGORITHMS, assert_same_tree, naive_forest, numpy_bytes_allocated_by

import ostov


def random_graph(items=60, edges=150):
    """With ties, repeats, loops, and zero and negative weights."""
    rng = np.random.default_rng(0)
    return *rng.integers(items, size=(2, edges)), rng.integers(-3, 12, edges) / 4


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("similarity", [False, True])
@pytest.mark.parametrize("shape", [(60, 40), (60, 900), (3000, 20_000)])
def test_the_forest_is_kruskals(algorithm, similarity, shape):
    graph = random_graph(*shape)
    edges, weights = naive_forest(*graph, similarity)
    forest = ostov.spanning_forest(*graph, shape[0] + 2, similarity, algorithm)
    assert_array_equal(forest.edges, edges)
    assert_array_equal(forest.weights, weights)
    assert (forest.n_items, forest.similarity, forest.ids) == (shape[0] + 2, similarity, None)


@pytest.mark.parametrize(
    "hold",
    [
        np.ndarray.tolist,
        pd.Series,
        pl.Series,
        pa.array,
        lambda array: np.repeat(array, 2)[::2],
        lambda array: array.astype(array.dtype.newbyteorder()),
        lambda array: array.astype(object),
    ],
)
@pytest.mark.parametrize("types", ["i8 i8 f8", "i4 u8 f4", "u1 u1 f2", "u4 u4 f8", "f8 f8 f8"])
def test_containers_and_types_do_not_change_the_forest(hold, types):
    graph = random_graph()
    held = [hold(part.astype(dtype)) for part, dtype in zip(graph, types.split(), strict=True)]
    assert_same_tree(ostov.spanning_forest(*held), ostov.spanning_forest(*graph))


@pytest.mark.parametrize("dtype", ["i8", "i4", "u8", "u4"])
def test_arrays_are_not_copied(dtype):
    sources, targets, weights = random_graph(edges=200_000)
    graph = sources.astype(dtype), targets.astype(dtype), weights
    assert numpy_bytes_allocated_by(lambda: ostov.spanning_forest(*graph)) < len(weights)


TEXT_COLUMNS = {
    "list": list,
    "tuple": tuple,
    "NumPy": np.array,
    "NumPy, strided": lambda ids: np.repeat(ids, 2)[::2],
    "NumPy bytes": lambda ids: np.array(ids, "S"),
    "NumPy objects": lambda ids: np.array(ids, object),
    "pandas": pd.Series,
    "pandas objects": lambda ids: pd.Series(ids, dtype=object),
    "pandas categories": lambda ids: pd.Series(pd.Categorical(ids, ["unused", *sorted(set(ids))])),
    "Polars": pl.Series,
    "Polars categories": lambda ids: pl.Series(ids, dtype=pl.Categorical),
    "Arrow": pa.array,
    "Arrow chunks": lambda ids: pa.chunked_array([ids[:7], ids[7:]]),
    "Arrow dictionary": lambda ids: pa.array(["unused", *ids]).dictionary_encode()[1:],
}


@pytest.mark.parametrize("column", TEXT_COLUMNS)
def test_text_ids_are_numbered_by_first_appearance(column):
    *ends, weights = random_graph()
    sources, targets = ([f"item {number}" for number in end] for end in ends)
    ids = list(dict.fromkeys(name for pair in zip(sources, targets, strict=True) for name in pair))
    numbered = ([ids.index(name) for name in end] for end in (sources, targets))

    hold = TEXT_COLUMNS[column]
    forest = ostov.spanning_forest(hold(sources), hold(targets), weights)
    assert forest.ids.tolist() == ids
    assert_same_tree(forest, ostov.spanning_forest(*numbered, weights))


def test_the_spacings_of_a_small_graph():
    tree = ostov.spanning_forest(list("111223"), list("234344"), [1, 4, 9, 3, 8, 6])
    assert [tree.spacing(k).distance for k in (2, 3)] == [6, 3]


@pytest.mark.parametrize(
    ("weights", "similarity", "kept"),
    [([0.1, 0.1], False, 0.1), ([0.4, 0.1], False, 0.1), ([0.1, 0.4], True, 0.4)],
)
def test_of_repeated_pairs_the_closest_counts(weights, similarity, kept):
    tree = ostov.spanning_forest(["a", "b"], ["b", "a"], weights, similarity=similarity)
    assert tree.weights.tolist() == [kept]


def test_two_triangles_are_a_forest():
    forest = ostov.spanning_forest([0, 1, 2, 3, 4, 5], [1, 2, 0, 4, 5, 3], [1] * 6)
    assert (forest.n_parts, forest.total_weight) == (2, 4)
    assert forest.cut(2).tolist() == [0, 0, 0, 1, 1, 1]
    with pytest.raises(ValueError, match="2 separate parts"):
        forest.cut(1)


def test_a_similarity_is_compared_as_it_was_given():
    tree = ostov.spanning_forest(["a", "b"], ["b", "c"], [0.95, 0.9], similarity=True)
    assert tree.cut(threshold=0.95).tolist() == [0, 0, 1]


@pytest.mark.parametrize(("similarity", "kept"), [(False, [1, 2]), (True, [3, 2])])
def test_max_distance_drops_the_weaker_edges(similarity, kept):
    forest = ostov.spanning_forest(
        [0, 1, 2], [1, 2, 3], [1, 2, 3], None, similarity, max_distance=2
    )
    assert forest.weights.tolist() == kept


def test_ids_stay_as_they_were_written():
    tree = ostov.spanning_forest(["007", "1.10"], ["7", "NA"], [1, 2])
    assert tree.ids[tree.edges].tolist() == [["007", "7"], ["1.10", "NA"]]


def test_items_without_an_edge_are_kept():
    assert ostov.spanning_forest([], [], [], n_items=3).cut(threshold=9).tolist() == [0, 1, 2]
    forest = ostov.spanning_forest(["c", "a"], ["c", "b"], [0, 1])
    assert (forest.ids.tolist(), forest.cut(threshold=9).tolist()) == (["c", "a", "b"], [0, 1, 1])


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ((["a", "b"], ["b", "c"], [1, np.nan]), ValueError, r"'b'.*'c'.*NaN"),
        ((["a", "b"], ["b", "c"], pa.array([1, None])), ValueError, r"'b'.*'c'.*NaN"),
        (([0, 1], [1, 2], [1, np.inf]), ValueError, r"1 and 2.*inf"),
        (([0], [1], [2**53 + 1]), ValueError, "float64"),
        (([0, 1], [1, 5], [1, 1], 3), ValueError, r"\b5\b"),
        (([0, -1], [1, 2], [1, 1]), ValueError, "-1"),
        (([0], [10**12], [1]), ValueError, "1000000000"),
        (([0], [1], [1], 10**12), ValueError, "limit"),
        (([0], [1], [1], -1), ValueError, "n_items"),
        (([0], [1.5], [1]), ValueError, r"'targets' holds 1\.5"),
        (([0, 1], [1], [1, 1]), ValueError, "2 sources, 1 targets"),
        (([[0, 1]], [[1, 2]], [1]), ValueError, "'sources'.*shape"),
        (([], [], []), ValueError, "no items"),
        ((["a"], ["b"], [1], 3), ValueError, "2 ids"),
        ((["a", 7], ["b", "7"], [1, 1]), TypeError, "row 1, column 'sources' holds 7"),
        ((["a"], [0], [1]), TypeError, "'targets' holds 0"),
        ((["a"], ["b"], ["1"]), TypeError, "'weights' holds '1'"),
    ],
)
def test_refusals(arguments, error, message):
    with pytest.raises(error, match=message):
        ostov.spanning_forest(*arguments)


@pytest.mark.parametrize("hold", [list, pd.Series, pl.Series, pa.array])
def test_a_missing_id_is_located(hold):
    with pytest.raises(ValueError, match="row 1, column 'targets' is missing"):
        ostov.spanning_forest(["a", "b"], hold(["b", None]), [1, 1])


def test_record_numbers_with_wide_gaps_are_refused():
    sources, targets = np.array([900_000_001]), np.array([900_000_002])
    with pytest.raises(ValueError, match=r"astype\(str\), or pass n_items"):
        ostov.spanning_forest(sources, targets, [1])
    assert ostov.spanning_forest(sources.astype(str), targets.astype(str), [1]).n_items == 2
