"""`metric="precomputed"`: square, condensed, labelled and sparse matrices."""

from io import StringIO

import numpy as np
import pandas as pd
import polars as pl
import pyarrow.csv
import pytest
import scipy.sparse
from numpy.testing import assert_array_equal
from reference import ALGORITHMS, assert_same_tree, naive_kruskal, normal
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform

import ostov

FORMS = [np.asarray, squareform, lambda condensed: pd.DataFrame(squareform(condensed))]


def tree_of(matrix, **options):
    return ostov.spanning_tree(matrix, "precomputed", **options)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("dtype", ["f8", "f4", "u2"])
def test_a_matrix_gives_the_tree_of_its_points(algorithm, form, dtype):
    points = np.round(3 * normal(120, 2))
    edges, weights = naive_kruskal(points, "cityblock")
    matrix = form(pdist(points, "cityblock").astype(dtype))
    tree = tree_of(matrix, algorithm=algorithm)
    assert_array_equal(tree.edges, edges)
    assert_array_equal(tree.weights, weights)
    assert tree.ids is None

    scores = tree_of(100 - matrix, algorithm=algorithm, similarity=True)
    assert_array_equal(scores.edges, edges)
    assert_array_equal(scores.weights, 100 - weights)


@pytest.mark.parametrize("hold", [np.asarray, list, pd.Series])
@pytest.mark.parametrize("options", [{}, {"metric": "cosine"}])
def test_linkage_reads_1_d_numbers_as_scipy_does(hold, options):
    condensed = pdist(normal(50, 3))
    expected = hierarchy.linkage(condensed, **options)
    assert_array_equal(ostov.linkage(hold(condensed), **options), expected)


@pytest.mark.parametrize("matrix", [[], [[0]]])
def test_a_matrix_of_one_item(matrix):
    assert tree_of(matrix).n_items == 1


@pytest.mark.parametrize("layout", ["coo", "csr", "csc", "lil", "dok", "bsr", "dia"])
@pytest.mark.parametrize("kind", [scipy.sparse.coo_array, scipy.sparse.coo_matrix])
def test_a_sparse_matrix_is_its_entries(layout, kind):
    weights, sources, targets = [3.0, 1.0, 2.0, 5.0], [0, 1, 2, 4], [1, 0, 4, 1]
    matrix = kind((weights, (sources, targets)), shape=(6, 6)).asformat(layout)
    forest = tree_of(matrix)
    assert forest.n_items == 6
    assert_same_tree(forest, ostov.spanning_forest(sources, targets, weights))


@pytest.mark.parametrize("layout", ["coo", "csr", "csc", "dok"])
def test_a_stored_zero_is_an_edge(layout):
    matrix = scipy.sparse.coo_array(([0.0, 2.0], ([0, 1], [1, 2])), shape=(3, 3))
    assert tree_of(matrix.asformat(layout)).weights.tolist() == [0, 2]


def test_the_padding_of_blocks_is_no_edge():
    matrix = scipy.sparse.coo_array(([2.0], ([0], [3])), shape=(4, 4))
    assert tree_of(matrix.tobsr((2, 2))).edges.tolist() == [[0, 3]]


@pytest.mark.parametrize(("similarity", "kept"), [(False, 0.1), (True, 0.3)])
def test_repeated_entries_are_not_summed(similarity, kept):
    matrix = scipy.sparse.coo_array(([0.3, 0.1, 0.1], ([0, 0, 0], [1, 1, 1])), shape=(2, 2))
    assert tree_of(matrix, similarity=similarity).weights.tolist() == [kept]
    assert matrix.nnz == 3


READERS = {
    "pandas, indexed": lambda text: pd.read_csv(StringIO(text), index_col=0),
    "pandas": lambda text: pd.read_csv(StringIO(text)),
    "Polars": lambda text: pl.read_csv(StringIO(text)),
    "Arrow": lambda text: pyarrow.csv.read_csv(pyarrow.py_buffer(text.encode())),
}


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("corner", ["", "snp-dists 0.8.2"])
@pytest.mark.parametrize("ids", [["a", "id", "c"], [30, 10, 20]])
def test_a_labelled_matrix_names_its_items(reader, corner, ids):
    text = "{3},{0},{1},{2}\n{0},0,1,4\n{1},1,0,2.5\n{2},4,2.5,0\n".format(*ids, corner)
    tree = tree_of(READERS[reader](text))
    assert (tree.ids.tolist(), tree.weights.tolist()) == (ids, [1, 2.5])


def test_a_header_alone_names_the_items():
    assert tree_of(pl.DataFrame({"a": [0, 1], "b": [1, 0]})).ids.tolist() == ["a", "b"]


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize(
    ("text", "message"),
    [
        (",a,b,c\na,0,1,2\nc,2,3,0\n", "row 1 is 'c' and column 1 is 'b'"),
        (",a,b,c\na,0,1,2\nb,1,0,3\n", "no row 2 and column 2 is 'c'"),
        (",a,b\nb,0,1\na,1,0\n", "row 0 is 'b' and column 0 is 'a'"),
        (",a,b,c\na,0,1,2\nb,1,0,\nc,2,3,0\n", "'b'.*'c'"),
        (",a,b,c\na,0,1,2\nb,1,0,3\nc,2,4,0\n", "'b'.*'c'"),
        (",a,b,a\na,0,1,2\nb,1,0,3\na,2,3,0\n", "2 items named 'a'"),
        (",a,b\na,0,1\nb,1,5\n", "'b'.*similarity=True"),
    ],
)
def test_a_faulty_matrix_is_refused_by_name(reader, text, message):
    with pytest.raises(ValueError, match=message):
        tree_of(READERS[reader](text))


def test_asymmetry_within_rounding_is_allowed():
    assert tree_of([[0, 0.1 + 0.2], [0.3, 0]]).weights.tolist() == [0.1 + 0.2]


@pytest.mark.parametrize(
    ("matrix", "message"),
    [
        (np.zeros((2, 3)), "square"),
        (pd.DataFrame(np.zeros((2, 3))), "square"),
        (scipy.sparse.csr_array((2, 3)), "square"),
        ([1, 2], "condensed"),
        ([1, np.nan, 2], "0 and 2.*NaN"),
    ],
)
def test_refusals(matrix, message):
    with pytest.raises(ValueError, match=message):
        tree_of(matrix)


def test_similarities_have_no_linkage():
    with pytest.raises(ValueError, match="similarit"):
        ostov.linkage([0.9, 0.2, 0.1], similarity=True)
