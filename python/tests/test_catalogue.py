"""Adding items to a catalogue, and saving it."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from io import StringIO
from itertools import permutations
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from reference import assert_same_tree, naive_kruskal, normal
from scipy.spatial.distance import pdist, squareform

import ostov

RANDOM = np.random.default_rng(0)
POINTS = normal(80, 5)
SMALL = RANDOM.integers(1, 4, (80, 12))
WORDS = ["".join(word) for word in RANDOM.choice(list("ACGT"), (80, 9))]
KNOWN = pd.DataFrame({"name": list("abcd"), "u": [0, 1, 5, 6], "v": 0})
PLAIN = "euclidean sqeuclidean manhattan chebyshev cosine correlation canberra braycurtis"


def tracked():
    catalogue = ostov.Catalogue(KNOWN)
    assert catalogue.cut(threshold=2).tolist() == [0, 0, 1, 1]
    return catalogue


@pytest.mark.parametrize(
    ("data", "metric", "options"),
    [
        *((np.abs(POINTS), metric, {}) for metric in PLAIN.split()),
        *((SMALL, metric, {}) for metric in ["mismatches", "hamming", "alleles"]),
        *((SMALL > 1, metric, {}) for metric in ["jaccard", "dice"]),
        *((WORDS, metric, {}) for metric in ["snps", "levenshtein", "hamming"]),
        (POINTS.astype(np.float32), "minkowski", {"p": 3}),
        (POINTS[:, 0], None, {"box": 2}),
        (POINTS, None, {"min_samples": 4}),
        (POINTS, None, {"max_distance": 1.2}),
        (POINTS[:, :2], "haversine", {"unit": "mi"}),
        (np.packbits(SMALL > 1, axis=1), "jaccard", {"packed": True}),
        (pd.DataFrame(SMALL).astype({0: str}), "mismatches", {}),
        (pd.DataFrame(POINTS), None, {}),
        (pl.DataFrame({"id": range(80), "vector": POINTS}), "cosine", {}),
    ],
)
def test_the_tree_is_that_of_a_fresh_build(data, metric, options, tmp_path):
    catalogue = ostov.Catalogue(data[:60], metric, **options)
    catalogue.add(data[60:61])
    catalogue.save(tmp_path / "a.ostov")
    catalogue = ostov.load(tmp_path / "a.ostov")
    catalogue.add(data[61:])
    assert_same_tree(catalogue.tree, ostov.spanning_tree(data, metric, **options))


@pytest.mark.parametrize(
    ("metric", "frozen"),
    [
        ("seuclidean", {"V": POINTS[:60].var(axis=0, ddof=1)}),
        ("mahalanobis", {"VI": np.linalg.inv(np.cov(POINTS[:60].T))}),
    ],
)
def test_variances_stay_those_of_the_first_batch(metric, frozen):
    catalogue = ostov.Catalogue(POINTS[:60], metric)
    catalogue.add(POINTS[60:])
    edges, weights = naive_kruskal(POINTS, metric, **frozen)
    assert_array_equal(catalogue.tree.edges, edges)
    assert_allclose(catalogue.tree.weights, weights)


@pytest.mark.parametrize("kind", [int, str])
@pytest.mark.parametrize("options", [{}, {"similarity": True}, {"min_samples": 3}])
def test_edges_are_added(kind, options):
    ends = np.sort(RANDOM.integers(40, size=(300, 2)) * np.linspace(0.3, 1, 300)[:, None] // 1)
    edges = (*ends.astype(int).astype(kind).T, RANDOM.integers(20, size=300))
    catalogue = ostov.Catalogue.from_edges(*(part[:200] for part in edges), **options)
    for batch in (slice(200, 299), slice(299, 300), slice(0, 1)):
        catalogue.add_edges(*(part[batch] for part in edges))
    fresh = ostov.spanning_forest(*edges, **options)
    assert_same_tree(catalogue.tree, fresh)
    assert_array_equal(catalogue.ids, fresh.ids)


@pytest.mark.parametrize(
    ("data", "metric"),
    [
        (squareform(pdist([[0], [1], [5]])), "precomputed"),
        ([1, 5, 4], "precomputed"),
        ([0, 1, 5], lambda a, b: b - a),
    ],
)
def test_a_matrix_or_a_function_grows_by_edges(data, metric):
    catalogue = ostov.Catalogue(data, metric, ids=["a", "b", "c"])
    catalogue.add_edges(["d", "d"], ["b", "c"], [2, 2])
    assert (catalogue.ids.tolist(), catalogue.tree.weights.tolist()) == (list("abcd"), [1, 2, 2])
    with pytest.raises(TypeError, match="add_edges"):
        catalogue.add([3])


def test_the_oldest_number_survives_and_the_other_is_retired():
    catalogue = tracked()
    changes = catalogue.add(pd.DataFrame({"v": [0], "u": [3], "name": ["e"]}))
    assert changes == [("threshold=2", "merged", 0, 5, 1, 1, "e")]
    changes = catalogue.add([[20, 0]], ids=[7])
    assert pd.DataFrame(changes)[["event", "cluster"]].to_numpy().tolist() == [["new", 2]]
    assert catalogue.cut(threshold=2).tolist() == [0, 0, 0, 0, 0, 2]
    assert catalogue.ids.tolist() == list("abcde7")


def test_a_dry_run_places_items_and_changes_nothing():
    catalogue = tracked()
    before = pickle.dumps(catalogue)
    placed = catalogue.add([[7, 0], [20, 0]], ids=["e", "f"], dry_run=True)
    assert placed == [("e", "d", 1, "threshold=2", 1), ("f", "d", 14, "threshold=2", 2)]
    assert pickle.dumps(catalogue) == before


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"name": ["e", "a"], "u": 1, "v": 1}, '"a" is used twice'),
        ({"name": ["e", None], "u": 1, "v": 1}, "id of row 1 is missing"),
        ({"name": ["e"], "u": 1}, 'column "v"'),
        ({"name": ["e"], "u": 1, "v": 1, "w": 1}, 'column "w"'),
        ({"u": [1], "v": 1}, "have ids"),
        ({"name": ["e", "f"], "v": [1, np.inf], "u": 1.0}, r"^row 1 \('f'\), column 'v'"),
    ],
)
def test_a_refused_batch_changes_nothing(columns, message):
    catalogue = tracked()
    with pytest.raises(ValueError, match=message):
        catalogue.add(pd.DataFrame(columns))
    assert_same_tree(catalogue.tree, ostov.spanning_tree(KNOWN))
    assert catalogue.add(KNOWN[:1].assign(name="e")) == [
        ("threshold=2", "grew", 0, 3, 1, None, None)
    ]


def test_profiles_may_come_as_numbers_and_then_as_text():
    catalogue = ostov.Catalogue(pd.DataFrame({"FILE": ["x", "y"], "a": [7, 8], "b": 1}), "alleles")
    catalogue.add(pl.DataFrame({"b": ["LNF"], "a": ["INF-7"], "FILE": ["z"]}))
    assert (catalogue.ids.tolist(), catalogue.tree.weights.tolist()) == (list("xyz"), [0, 1])


def test_threads_lose_no_batch():
    catalogue = ostov.Catalogue(POINTS[:10])
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(catalogue.add, np.split(POINTS[10:], 14)))
    assert_allclose(catalogue.tree.weights, ostov.spanning_tree(POINTS).weights)


def test_numbers_outlast_a_file_and_a_pickle(tmp_path):
    catalogue = tracked()
    catalogue.add([[3, 0], [20, 0]], ids=["e", "f"])
    catalogue.save(tmp_path / "a.ostov")
    for copy in (ostov.load(str(tmp_path / "a.ostov")), pickle.loads(pickle.dumps(catalogue))):
        assert repr(copy) == "<ostov.Catalogue n_items=6, metric='euclidean', cuts=['threshold=2']>"
        copy.add(KNOWN[:1].assign(name="g", u=40))
        assert copy.cuts["threshold=2"].tolist() == [0, 0, 0, 0, 0, 2, 3]


def test_saving_never_drops_the_batch_of_another_writer(tmp_path):
    path = tmp_path / "a.ostov"
    tracked().save(path)
    ours, theirs = ostov.load(path), ostov.load(path)
    for name in "ef":
        theirs.add([[3, 0]], ids=[name])
        theirs.save(path)
    with pytest.raises(OSError, match="has changed"):
        ours.save(path)
    assert (len(ostov.load(path)), list(tmp_path.iterdir())) == (6, [path])


def test_a_bad_file_is_refused(tmp_path):
    path = tmp_path / "a.ostov"
    with pytest.raises(FileNotFoundError):
        ostov.load(path)
    tracked().save(path)
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.raises(ValueError, match=r"a\.ostov.*damaged"):
        ostov.load(path)
    KNOWN.to_csv(path)
    with pytest.raises(ValueError, match="does not start as a saved catalogue"):
        ostov.load(path)


def test_a_file_from_the_library_takes_a_data_frame():
    catalogue = ostov.load(
        Path(__file__).parents[2] / "crates/ostov/tests/fixtures/profiles-1.ostov"
    )
    catalogue.add(pd.DataFrame({"y": [90], "x": [91], "name": ["new"]}))
    assert catalogue.ids.tolist() == ["007", 'b"', "é", "new"]
    assert catalogue.cuts["threshold=inf"].tolist() == [0, 0, 0, 0]


def test_numbered_columns_are_matched_by_name_too():
    catalogue = ostov.Catalogue(pd.DataFrame([[0, 9]]))
    catalogue.add(pd.DataFrame({1: [9], 0: [0]}))
    assert catalogue.tree.weights.tolist() == [0]


@pytest.mark.parametrize("is_pickled", [False, True])
def test_a_backup_does_not_hide_the_batch_of_another_process(tmp_path, is_pickled):
    path = tmp_path / "shared.ostov"
    ostov.Catalogue([0, 1]).save(path)
    ours, theirs = ostov.load(path), ostov.load(path)
    theirs.add([5])
    theirs.save(path)
    ours.save(tmp_path / "backup.ostov")
    ours = pickle.loads(pickle.dumps(ours)) if is_pickled else ours
    with pytest.raises(OSError, match="has changed"):
        ours.save(path)


def test_an_error_can_name_a_known_row():
    with pytest.raises(ValueError, match="of the catalogue"):
        ostov.Catalogue([[0.0, 5], [2, 7]]).add([[1e-200, 5]])


def test_a_cut_that_blocks_a_batch_can_be_forgotten():
    catalogue = ostov.Catalogue([0, 1, 10], max_distance=2)
    catalogue.cut(2)
    with pytest.raises(ValueError, match="n_clusters=2"):
        catalogue.add([50])
    catalogue.forget(2)
    assert len(catalogue.add([])) == len(catalogue.add([50])) == 0
    assert len(catalogue) == 4


def test_saving_replaces_a_strange_file_only_when_asked(tmp_path):
    path = tmp_path / "a.ostov"
    path.touch()
    tracked().save(path)
    before, other = path.read_bytes(), ostov.Catalogue([9])
    with pytest.raises(FileExistsError, match="overwrite=True"):
        other.save(path)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])
    other.save(path, overwrite=True)
    assert len(ostov.load(path)) == 1


def test_typed_categories_match_whichever_library_holds_them():
    days = pd.to_datetime(["2020-01-01", "2020-01-02"])
    frame = pd.DataFrame({"a": [True, False], "b": days, "c": np.float32([0.1, 0.2]), "d": "u"})
    as_text = pd.read_csv(StringIO(frame.to_csv(index=False)), dtype=str)
    for first, second in permutations([frame, pl.from_pandas(frame), as_text], 2):
        catalogue = ostov.Catalogue(first, "mismatches")
        catalogue.add(second)
        assert catalogue.tree.weights.tolist() == [0, 0, 3]


def test_a_catalogue_that_has_a_label_among_its_data_takes_more():
    catalogue = ostov.load(Path(__file__).parent / "fixtures/labelled-0.2.0.ostov")
    catalogue.add(pd.DataFrame({"x": [3], "label": [4]}))
    assert catalogue.tree.weights.tolist() == [5]
