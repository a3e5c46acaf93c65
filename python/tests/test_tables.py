"""pandas, Polars and Arrow tables."""

from io import StringIO

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from reference import assert_same_tree, normal

import ostov

POINTS = normal(30, 3).astype(np.float32)
COLUMNS = dict(zip("xyz", POINTS.T, strict=True))
every_frame = pytest.mark.parametrize(
    "frame", [pd.DataFrame, pl.DataFrame, pa.table, pa.record_batch]
)


@every_frame
@pytest.mark.parametrize("title", ["id", "ID", "sample_id"])
@pytest.mark.parametrize("ids", [list(range(900, 0, -30)), [f"{row:03}" for row in range(30)]])
def test_an_id_column_is_never_a_coordinate(frame, title, ids):
    tree = ostov.spanning_tree(frame({"x": COLUMNS["x"], title: ids} | COLUMNS))
    assert_same_tree(tree, ostov.spanning_tree(POINTS))
    assert tree.ids.tolist() == ids


@pytest.mark.parametrize("read", [pd.read_csv, pl.read_csv])
def test_an_index_that_was_saved_is_an_id_column(read):
    tree = ostov.spanning_tree(read(StringIO(",x\n10,0\n20,1\n")))
    assert (tree.ids.tolist(), tree.weights.tolist()) == ([10, 20], [1])


def test_plinks_individuals_are_the_ids_and_its_families_no_coordinate():
    tree = ostov.spanning_tree(pd.DataFrame({"FID": [1, 9], "IID": [10, 20], "PC1": [0, 1]}))
    assert (tree.ids.tolist(), tree.weights.tolist()) == ([10, 20], [1])


@pytest.mark.parametrize("title", ["level_0", "Unnamed: 0.1", "__index_level_1__"])
def test_an_index_that_was_saved_twice_is_one_too(title):
    assert ostov.spanning_tree(pd.DataFrame({title: [10, 20], "x": [0, 1]})).weights == [1]


def test_an_index_of_labels_gives_the_ids():
    frame = pd.DataFrame(POINTS)
    assert ostov.spanning_tree(frame).ids is None
    assert ostov.spanning_tree(frame.iloc[[7, 2]]).ids.tolist() == [7, 2]


def test_the_tree_keeps_its_own_ids():
    ids = np.array([5, 6])
    tree = ostov.spanning_tree(pd.DataFrame({"id": ids, "x": [0, 1]}, copy=False))
    ids[0] = 9
    assert tree.ids.tolist() == [5, 6]
    assert not tree.ids.flags.writeable


@pytest.mark.parametrize(
    "data",
    [
        pd.DataFrame({"id": range(30), "text": "a", "vector": list(POINTS)}),
        pd.Series(POINTS.tolist()),
        pd.Series(POINTS.tolist(), dtype=pd.ArrowDtype(pa.list_(pa.float32()))),
        pl.DataFrame({"text": "a", "vector": POINTS}),
        pl.DataFrame({"vector": POINTS.tolist()}),
        pl.Series(POINTS),
        pa.table({"vector": pa.chunked_array([list(POINTS[:9]), list(POINTS[9:])])}),
        pa.array([[0, 0, 0], *POINTS.tolist()], pa.list_(pa.float32(), 3))[1:],
    ],
)
def test_a_column_of_lists_holds_embeddings(data):
    assert_same_tree(ostov.spanning_tree(data, "cosine"), ostov.spanning_tree(POINTS, "cosine"))


@every_frame
@pytest.mark.parametrize(
    ("columns", "error", "message"),
    [
        ({"x": [1, 2], "y": [1, None]}, ValueError, r"row 1 \('b'\), column 'y'"),
        ({"x": [1.0, 2.0], "y": [1.0, np.inf]}, ValueError, r"row 1 \('b'\), column 'y'"),
        ({"x": [True, None]}, ValueError, r"row 1 \('b'\), column 'x' is missing"),
        ({"x": [0.5, 1], "y": [0, 2**53 + 1]}, ValueError, r"row 1 \('b'\), column 'y'.*float64"),
        ({"x": [1, 2], "y": ["1", "oops"]}, TypeError, "column 'y' holds '1'"),
        ({"v": [[1, 2], None]}, ValueError, r"row 1 \('b'\), column 'v' is missing"),
        ({"v": [[1, 2], [3]]}, ValueError, r"row 1 \('b'\), column 'v' is not a list of 2"),
        ({"v": [[1.0, 2.0], [3.0, None]]}, (ValueError, TypeError), r"'b'\), column 'v'\[1\]"),
        ({"v": [[1], [2]], "x": [1, 2]}, ValueError, "keep one of the columns 'v', 'x'"),
        ({"index": [0.5, 1.5], "x": [1, 2]}, ValueError, "'index' is named like an id"),
        ({"row": [4, 4], "x": [1, 2]}, ValueError, "'row' is named like an id"),
        ({}, ValueError, "no column.*ids"),
    ],
)
def test_what_is_wrong_is_named(frame, columns, error, message):
    with pytest.raises(error, match=message):
        ostov.spanning_tree(frame({"id": ["a", "b"]} | columns))


def test_a_lazy_frame_is_refused():
    with pytest.raises(TypeError, match="collect"):
        ostov.spanning_tree(pl.LazyFrame(COLUMNS))


@every_frame
@pytest.mark.parametrize(
    ("codes", "message"),
    [
        ({"label": [0, 1, 1]}, "'label' is named like a class"),
        ({"cluster_k2": [0.0, 1.0, 1.0]}, "'cluster_k2' is named like a class"),
        ({"No.": [1, 2, 3]}, "'No.' counts the rows"),
        ({"source": [0, 1, 1], "target": [1, 2, 3]}, "spanning_forest"),
    ],
)
def test_codes_are_not_taken_for_coordinates(frame, codes, message):
    for metric in ("euclidean", "mismatches"):
        with pytest.raises(ValueError, match=message):
            ostov.spanning_tree(frame({"x": [0, 4, 9]} | codes), metric)


@every_frame
@pytest.mark.parametrize(
    "titles", [("target", "x"), ("number", "x"), ("X", "y"), ("row", "col")], ids=str
)
def test_measurements_under_such_names_are_coordinates(frame, titles):
    first = np.array([0, 1, 2]) * {"target": 0.5, "number": 2}.get(titles[0], 1)
    points = np.column_stack([first, [0, 4, 9]])
    tree = ostov.spanning_tree(frame(dict(zip(titles, points.T, strict=True))))
    assert_same_tree(tree, ostov.spanning_tree(points))


def test_a_named_index_is_no_coordinate_in_arrow():
    frame = pd.DataFrame({"patient": [900, 100, 100], "x": [0, 1, 5]}).set_index("patient")
    tree = ostov.spanning_tree(pa.Table.from_pandas(frame))
    assert (tree.ids.tolist(), tree.weights.tolist()) == ([900, 100, 100], [1, 4])


@every_frame
def test_a_column_that_starts_with_a_null_is_still_text(frame):
    with pytest.raises(ValueError, match=r"row 0.*missing"):
        ostov.spanning_tree(frame({"id": ["r1", "r2"], "text": [None, "a"]}), "levenshtein")
    beside = frame({"note": [None, "a"], "vector": [[0, 0], [3, 4]]})
    assert ostov.spanning_tree(beside).weights == [5]
