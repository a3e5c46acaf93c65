"""`ostov.dask.spanning_forest` against one machine, on Dask's local scheduler."""

from itertools import pairwise

import dask.dataframe as dd
import numpy as np
import pandas as pd
import pytest
from reference import ALGORITHMS, assert_same_tree, naive_forest

import ostov

BOTH_WAYS = pytest.mark.parametrize("algorithm", ["auto", "ghs"])
BOUNDS = [0, 0, 1, 150, 150, 151, 320, 400, 400]


def edges(rows=400, items=150):
    """With ties, negative weights, repeated pairs, loops and several parts."""
    rng = np.random.default_rng(0)
    source, target = rng.integers(items, size=(2, rows))
    return pd.DataFrame(
        {"source": source, "target": target, "weight": rng.integers(-2, 4, rows) / 2}
    )


def parted(frame, bounds=BOUNDS):
    return dd.from_map(
        lambda ends: frame.iloc[slice(*ends)], list(pairwise(bounds)), meta=frame[:0]
    )


def on_one_machine(frame, **options):
    return ostov.spanning_forest(frame.source, frame.target, frame.weight, **options)


@pytest.mark.parametrize("algorithm", [*ALGORITHMS, "ghs"])
@pytest.mark.parametrize("bounds", [[0, 400], BOUNDS], ids=len)
def test_any_partitions_give_the_naive_forest(algorithm, bounds):
    frame = edges()
    tree = ostov.dask.spanning_forest(parted(frame, bounds), algorithm)
    pairs, weights = naive_forest(frame.source, frame.target, frame.weight)
    np.testing.assert_array_equal(tree.edges, pairs)
    np.testing.assert_array_equal(tree.weights, weights)


@BOTH_WAYS
@pytest.mark.parametrize(
    "options",
    [
        {"similarity": True},
        {"max_distance": -0.5},
        {"max_distance": -7},
        {"similarity": True, "max_distance": 1},
        {"n_items": 500, "n_jobs": 2},
    ],
    ids=str,
)
def test_options_mean_what_they_do_on_one_machine(algorithm, options):
    tree = ostov.dask.spanning_forest(parted(edges()), algorithm, **options)
    expected = on_one_machine(edges(), **options)
    assert_same_tree(tree, expected)
    assert repr(tree) == repr(expected)


@BOTH_WAYS
@pytest.mark.parametrize("dtype", ["str", "category"])
def test_text_ids_are_numbered_by_first_appearance_in_the_whole(algorithm, dtype):
    frame = edges().astype({"source": str, "target": str}).astype({"source": dtype})
    tree, expected = ostov.dask.spanning_forest(parted(frame), algorithm), on_one_machine(frame)
    assert_same_tree(tree, expected)
    np.testing.assert_array_equal(tree.ids, expected.ids)


@pytest.mark.parametrize("kind", ["csv", "parquet"])
def test_files_are_read_by_the_columns_named(kind, tmp_path):
    frame = edges().set_axis(["a", "b", "score"], axis=1).assign(note="text")
    for number, start in enumerate(range(0, 400, 100)):
        getattr(frame[start : start + 100], f"to_{kind}")(
            tmp_path / f"{number}.{kind}", index=False
        )
    read = getattr(dd, f"read_{kind}")(str(tmp_path / f"*.{kind}"))
    tree = ostov.dask.spanning_forest(read, source="a", target="b", weight="score")
    assert_same_tree(tree, on_one_machine(edges()))


@pytest.mark.parametrize(("first", "second"), [(int, str), (str, int)])
def test_files_that_disagree_on_the_kind_of_id_are_refused(first, second, tmp_path):
    for number, kind in enumerate([first, second]):
        frame = edges().astype({"source": kind, "target": kind})
        frame.to_parquet(tmp_path / f"{number}.parquet")
    read = dd.read_parquet(tmp_path)
    with pytest.raises(TypeError, match=r"^row 400 starts a partition whose ids are"):
        ostov.dask.spanning_forest(read)
    as_text = read.astype({"source": str, "target": str})
    assert_same_tree(ostov.dask.spanning_forest(as_text), on_one_machine(as_text.compute()))


def test_categories_may_be_item_numbers():
    frame = edges().astype({"source": "category", "target": "category"})
    assert_same_tree(ostov.dask.spanning_forest(parted(frame)), on_one_machine(edges()))


def test_a_partition_takes_no_room_for_items_that_it_lacks():
    frame = edges().assign(source=lambda frame: frame.source * 60_000)
    assert_same_tree(ostov.dask.spanning_forest(parted(frame)), on_one_machine(frame))


@BOTH_WAYS
@pytest.mark.parametrize(
    ("column", "dtype", "value", "options", "message"),
    [
        ("weight", float, np.nan, {}, ", column 'weight': NaN is not a finite number"),
        ("weight", int, 2**60 + 1, {}, ", column 'weight' is an integer that float64 would round"),
        ("source", int, -1, {}, " names item -1"),
        ("source", int, 150, {"n_items": 150}, " names item 150"),
        ("target", float, 0.5, {}, ", column 'target' holds 0.5"),
        ("target", "Int64", pd.NA, {}, ", column 'target' is missing"),
    ],
)
def test_a_bad_value_is_named_by_its_row_in_the_whole(
    algorithm, column, dtype, value, options, message
):
    frame = edges().astype({column: dtype})
    frame.loc[333, column] = value
    with pytest.raises(ValueError, match=f"^row 333{message}"):
        ostov.dask.spanning_forest(parted(frame), algorithm, **options)


def test_a_missing_text_id_is_named_by_its_row_in_the_whole():
    frame = edges().astype({"source": str, "target": str})
    frame.loc[[150, 333], "source"] = None
    with pytest.raises(ValueError, match=r"^row (150|333), column 'source' is missing"):
        ostov.dask.spanning_forest(parted(frame))


@pytest.mark.parametrize(
    ("frame", "options", "message"),
    [
        (edges(), {"weight": "score"}, "no column 'score' .* with weight="),
        (edges(), {"algorithm": "fast"}, "choose from auto, kruskal, prim, boruvka, ghs"),
        (edges(), {"min_samples": 3}, "min_samples must be 1 on Dask"),
        (edges(), {"n_items": 0}, "n_items must be a count from 1"),
        (edges().astype({"source": str, "target": str}), {"n_items": 9}, "n_items is 9, but"),
        (edges().assign(source=10**8), {}, "far beyond the 400 edges"),
        (edges(0), {}, "there are no items"),
    ],
)
def test_what_cannot_be_done_is_refused_with_a_reason(frame, options, message):
    with pytest.raises(ValueError, match=message):
        ostov.dask.spanning_forest(parted(frame), **options)


def test_a_frame_in_memory_is_refused():
    with pytest.raises(TypeError, match="expected a Dask data frame"):
        ostov.dask.spanning_forest(edges())


@BOTH_WAYS
@pytest.mark.parametrize("dtype", [int, str])
def test_no_edges_leave_the_stated_items_apart(algorithm, dtype):
    frame = parted(edges(0).astype({"source": dtype, "target": dtype}))
    assert ostov.dask.spanning_forest(frame, algorithm, n_items=3).n_parts == 3


def test_a_lazy_frame_of_points_is_computed_in_process():
    frame = pd.DataFrame({"id": ["a", "b", "c"], "x": [0, 1, 5], "y": 0.5})
    tree = ostov.spanning_tree(dd.from_pandas(frame, 2))
    assert (tree.ids.tolist(), tree.weights.tolist()) == (["a", "b", "c"], [1, 4])
