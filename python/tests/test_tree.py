"""The `Tree` object."""

import pickle
from pathlib import Path

import numpy as np
import pytest
from reference import assert_same_tree

import ostov


@pytest.fixture
def tree():
    return ostov.spanning_tree([7, 0, 3, 1])


@pytest.fixture
def forest():
    return ostov.spanning_tree([7, 0, 3, 1], max_distance=1.5)


def test_a_tree_describes_itself(tree):
    assert tree.edges.tolist() == [[1, 3], [2, 3], [0, 2]]
    assert (tree.edges.dtype, tree.weights.dtype) == (np.int64, np.float64)
    assert (tree.n_items, tree.n_parts, tree.total_weight, tree.max_distance) == (4, 1, 7, None)
    assert repr(tree) == (
        "<ostov.Tree n_items=4, n_edges=3, metric='euclidean', "
        "weights from 1.0 to 4.0, total_weight=7.0>"
    )


def test_a_forest_answers_only_what_it_knows(forest):
    assert repr(forest).endswith("weights from 1.0 to 1.0, n_parts=3, max_distance=1.5>")
    assert forest.cut(threshold=1.5).tolist() == forest.cut(3).tolist() == [0, 1, 2, 1]
    assert forest.total_weight is None
    assert forest.spacing(3) is None
    with pytest.raises(ValueError, match=r"1\.5"):
        forest.cut(threshold=2)
    with pytest.raises(ValueError, match="3 separate parts"):
        forest.cut(2)
    with pytest.raises(ValueError, match="3 separate parts"):
        forest.linkage()


@pytest.mark.parametrize("name", ["edges", "weights"])
def test_shared_arrays_are_read_only(tree, name):
    assert getattr(tree, name) is getattr(tree, name)
    with pytest.raises(ValueError, match="read-only"):
        getattr(tree, name)[0] = 0


def test_no_array_reaches_back_into_the_tree(tree):
    before = pickle.dumps(tree), tree.cut(2).tolist(), tree.linkage().tolist()
    for array in (tree.edges, tree.weights, tree.cut(2), tree.linkage()):
        array.setflags(write=True)
        array[...] = 99
    assert (pickle.dumps(tree), tree.cut(2).tolist(), tree.linkage().tolist()) == before


def test_small_clusters_become_noise_and_the_rest_count_from_zero(tree):
    assert tree.cut(2, min_size=2).tolist() == [-1, 0, 0, 0]
    assert tree.cut(threshold=1, min_size=2).tolist() == [-1, 0, -1, 0]
    assert tree.cut(1, min_size=5).tolist() == [-1] * 4


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_trees_and_forests_pickle(tree, forest, protocol):
    for original in (tree, forest, ostov.spanning_tree([0])):
        restored = pickle.loads(pickle.dumps(original, protocol))
        assert_same_tree(restored, original)
        assert repr(restored) == repr(original)


def test_a_pickle_keeps_the_ids_and_what_the_weights_mean():
    scores = ostov.spanning_forest(["a", "b"], ["b", "c"], [0.5, 0.9], None, True, max_distance=0.2)
    restored = pickle.loads(pickle.dumps(scores))
    assert (restored.ids.tolist(), repr(restored)) == (["a", "b", "c"], repr(scores))
    assert not restored.ids.flags.writeable
    assert restored.cut(threshold=0.8).tolist() == [0, 1, 1]

    shares = pickle.loads(pickle.dumps(ostov.spanning_tree(["ab", "ac"], "hamming")))
    with pytest.raises(ValueError, match="mismatches"):
        shares.cut(threshold=1)


def test_pickles_of_version_0_1_open(tree, forest):
    stored = pickle.loads((Path(__file__).parent / "fixtures/trees-0.1.0.pickle").read_bytes())
    for restored, original in zip(stored, (tree, forest), strict=True):
        assert_same_tree(restored, original)
        assert repr(restored) == repr(original).replace(" metric='euclidean',", "")
        assert (restored.ids, restored.metric) == (None, None)


@pytest.mark.parametrize("edges", [[[0, 1]], [[0, 1], [1, 2], [0, 2]], [[0, 1], [1, 2], [-1, 3]]])
def test_a_damaged_pickle_is_refused(tree, edges):
    restore, (n_items, _, *rest) = tree.__reduce__()
    with pytest.raises(ValueError, match=r"damaged|edge"):
        restore(n_items, np.array(edges, np.int64), *rest)


@pytest.mark.parametrize("method", ["cut", "spacing"])
@pytest.mark.parametrize("k", [0, -1, 5, 10**30])
def test_an_impossible_number_of_clusters_is_refused(tree, method, k):
    with pytest.raises(ValueError, match="clusters"):
        getattr(tree, method)(k)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({}, ValueError, "exactly one"),
        ({"n_clusters": 2, "threshold": 1}, ValueError, "exactly one"),
        ({"n_clusters": 2.5}, TypeError, "integer"),
        ({"threshold": np.nan}, ValueError, "threshold"),
    ],
)
def test_an_unclear_cut_is_refused(tree, options, error, message):
    with pytest.raises(error, match=message):
        tree.cut(**options)
