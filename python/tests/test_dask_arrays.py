"""`ostov.dask.spanning_tree` against one machine, on Dask's local scheduler."""

import dask.array as da
import numpy as np
import pytest
from reference import assert_same_tree, naive_kruskal, normal

import ostov


def integers(rows, columns, below, seed=0):
    return np.random.default_rng(seed).integers(below, size=(rows, columns))


def words(count, lengths, letters="ACGT"):
    rng = np.random.default_rng(0)
    return np.array(["".join(rng.choice(list(letters), rng.choice(lengths))) for _ in range(count)])


def check(data, metric="euclidean", *, chunks=97, n_partitions=4, **options):
    array = da.from_array(data, chunks)
    tree = ostov.dask.spanning_tree(array, metric, n_partitions=n_partitions, **options)
    expected = ostov.spanning_tree(data, metric, **options)
    assert_same_tree(tree, expected)
    assert repr(tree) == repr(expected)
    return tree


@pytest.mark.parametrize("columns", [2, 30])
def test_the_tree_is_the_naive_one(columns):
    points = integers(300, columns, 3 if columns > 2 else 20)
    edges, weights = naive_kruskal(points)
    tree = check(points)
    np.testing.assert_array_equal(tree.edges, edges)
    np.testing.assert_array_equal(tree.weights, weights)


@pytest.mark.parametrize("columns", [3, 24])
@pytest.mark.parametrize(
    "row_chunks", [(60,), (0, 1, 0, 0, 58, 1, 0), (1,) * 60, (59, 1), (7, 0, 53)], ids=len
)
@pytest.mark.parametrize("n_partitions", [None, 3, 7])
def test_any_chunks_give_the_same_edges(columns, row_chunks, n_partitions):
    chunks = (row_chunks, (1, columns - 1))
    check(integers(60, columns, 3), chunks=chunks, n_partitions=n_partitions)


@pytest.mark.parametrize("columns", [2, 24])
@pytest.mark.parametrize("rows", [1, 2, 5])
def test_there_may_be_more_partitions_than_rows(rows, columns):
    check(normal(rows, columns), n_partitions=9)


def test_chunks_of_unknown_size_are_counted():
    points = normal(500, 2)
    array = da.from_array(points, 60)
    filtered = array[array[:, 0] > 0]
    tree = ostov.dask.spanning_tree(filtered, n_partitions=3)
    assert_same_tree(tree, ostov.spanning_tree(points[points[:, 0] > 0]))
    assert np.isnan(filtered.shape[0])


AWKWARD = {
    "identical": lambda columns: np.ones((4000, columns)),
    "repeats": lambda columns: normal(40, columns)[integers(4000, 1, 40)[:, 0]],
    "grid": lambda columns: integers(4000, columns, 2 if columns > 2 else 60),
    "one-hot": lambda columns: np.eye(columns)[integers(4000, 1, columns)[:, 0]],
    "sorted clusters": lambda columns: (
        normal(4000, columns) + 50 * (np.arange(4000) // 700)[:, None]
    ),
    "offset": lambda columns: 5e6 + normal(4000, columns) / 100,
    "half floats": lambda columns: np.asfortranarray(normal(4000, columns), np.float16),
}


@pytest.mark.parametrize("columns", [2, 40])
@pytest.mark.parametrize("name", AWKWARD)
def test_ties_and_duplicates_are_broken_as_on_one_machine(name, columns):
    check(AWKWARD[name](columns), chunks=900, n_partitions=5)


def test_many_cells_are_dealt_in_stages():
    check(integers(6000, 2, 70), chunks=500, n_partitions=37)


def test_large_blocks_are_paired_in_waves(monkeypatch):
    monkeypatch.setattr("ostov.dask._blocks.BYTES", 1000)
    monkeypatch.setattr("ostov.dask._layout.CPU_COUNT", 2)
    check(integers(600, 20, 3), n_partitions=11)


CASES = [
    *[
        (metric, normal(900, columns), options)
        for columns in (3, 20)
        for metric, options in [
            ("sqeuclidean", {}),
            ("manhattan", {"box": 1.5}),
            ("chebyshev", {"max_distance": 0.2 if columns == 3 else 1.6}),
            ("minkowski", {"p": 3}),
            ("cosine", {}),
            ("correlation", {"n_jobs": 2}),
            ("canberra", {}),
            ("braycurtis", {}),
            ("euclidean", {"algorithm": "kruskal"}),
            ("euclidean", {"algorithm": "prim"}),
            ("euclidean", {"algorithm": "boruvka"}),
        ]
    ],
    ("euclidean", normal(900, 1)[:, 0], {}),
    ("haversine", integers(900, 2, [181, 361]) - [90, 180], {"unit": "mi"}),
    ("hamming", integers(900, 12, 3), {}),
    ("hamming", integers(300, 12, 3).astype(str), {}),
    ("mismatches", integers(900, 24, 9).reshape(900, 4, 6), {"tolerance": 2}),
    ("mismatches", words(900, [7]), {"max_distance": 1}),
    ("jaccard", integers(900, 6, 256).astype(np.uint8), {"packed": True}),
    ("dice", integers(900, 30, 4) == 0, {}),
    (
        "alleles",
        integers(900, 6, 4)[np.arange(900) % 500] + np.eye(6, dtype=int)[0],
        {"min_called": 0},
    ),
    ("snps", words(400, [30], "AAACGTN"), {"min_called": 0.3}),
    ("levenshtein", words(400, range(9)), {}),
    (lambda a, b: abs(a - b).sum(), integers(60, 3, 4), {}),
    (lambda a, b: a @ b, integers(60, 3, 4), {"similarity": True, "max_distance": 12}),
]


@pytest.mark.parametrize(("metric", "data", "options"), CASES)
def test_each_metric_and_option_works(metric, data, options):
    check(data, metric, **options)


def test_each_pair_is_looked_at_once():
    pairs = []

    def distance(a, b):
        pairs.append((a, b))
        return (a * b) % 7

    ostov.dask.spanning_tree(da.arange(40, chunks=7), distance, n_partitions=5)
    assert sorted(pairs) == [(a, b) for a in range(40) for b in range(a + 1, 40)]


def test_a_function_sees_the_masks_in_every_pair():
    mask = integers(40, 3, 4) == 0
    mask[:, 0] = False
    check(np.ma.array(normal(40, 3), mask=mask), lambda a, b: abs(a - b).sum(), chunks=7)


def test_a_hamming_tree_knows_that_it_holds_shares():
    with pytest.raises(ValueError, match="mismatches is the count"):
        check(integers(50, 12, 3), "hamming").cut(threshold=2)


def with_cell(data, cell, value):
    data[cell] = value
    return data


@pytest.mark.parametrize("row", [0, 400, 677])
@pytest.mark.parametrize(
    ("make", "metric", "message"),
    [
        (lambda row: with_cell(normal(800, 2), (row, 1), np.nan), "euclidean", ", column 1: NaN"),
        (lambda row: with_cell(normal(800, 30), (row, 7), np.inf), "euclidean", ", column 7: inf"),
        (lambda row: with_cell(normal(800, 30), (row, 7), 1e200), "euclidean", ", column 7: 1e200"),
        (lambda row: with_cell(normal(800, 3), row, 0), "cosine", " is a zero vector"),
        (lambda row: with_cell(normal(800, 30), row, 0), "cosine", " is a zero vector"),
        (lambda row: with_cell(normal(800, 2), (row, 0), 200), "haversine", ", column 0: 200"),
        (lambda row: with_cell(integers(800, 9, 4) + 1, row, 0), "alleles", " has calls at only"),
        (
            lambda row: with_cell(np.ma.array(normal(800, 2)), row, np.ma.masked),
            None,
            ", column 0 is m",
        ),
        (
            lambda row: with_cell(np.ma.array(normal(800, 30)), row, np.ma.masked),
            None,
            ", column 0 is m",
        ),
    ],
)
def test_a_bad_value_is_named_by_its_row_in_the_whole(make, metric, message, row):
    with pytest.raises(ValueError, match=f"^row {row}{message}"):
        ostov.dask.spanning_tree(da.from_array(make(row), 90), metric, n_partitions=4)


@pytest.mark.parametrize("row", [40, 41])
def test_a_string_is_held_to_the_length_of_the_very_first(row):
    strings = da.from_array(with_cell(words(80, [6]), row, "ACG"), 9)
    with pytest.raises(ValueError, match=f"^row {row} has length 3, but the first has length 6"):
        ostov.dask.spanning_tree(strings, "mismatches", n_partitions=4)


@pytest.mark.parametrize("columns", [2, 30])
def test_a_distance_that_vanishes_between_parts_names_both_rows(columns):
    points = with_cell(normal(800, columns), [3, 700], 0)
    with pytest.raises(ValueError, match=r"^rows 3 and 700 differ in column 1"):
        check(with_cell(points, (700, 1), 1e-200))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"metric": "seuclidean"}, "standardise the array"),
        ({"metric": "mahalanobis"}, "whiten the array"),
        ({"metric": "precomputed"}, "ostov.dask.spanning_forest"),
        ({"min_samples": 5}, "min_samples must be 1 on Dask"),
        ({"device": "cuda"}, 'device must be "cpu" on Dask'),
        ({"n_partitions": 0}, "n_partitions must be at least 1"),
        ({"algorithm": "ghs"}, "unknown algorithm"),
        ({"p": 3}, "p does not apply"),
        ({"similarity": True}, "similarity does not apply"),
        ({"metric": "cosine", "box": 1}, "box does not apply"),
        ({"max_distance": -1}, "max_distance must be at least 0"),
    ],
)
def test_what_cannot_be_done_is_refused_with_a_reason(options, message):
    with pytest.raises(ValueError, match=message):
        ostov.dask.spanning_tree(da.from_array(normal(20, 3)), **options)


def test_an_unknown_option_is_refused_in_the_name_of_the_function():
    with pytest.raises(TypeError, match=r"^spanning_tree\(\) got an unexpected .* 'units'"):
        ostov.dask.spanning_tree(da.ones((4, 2)), units="km")


@pytest.mark.parametrize("columns", [2, 30])
@pytest.mark.parametrize("held", [7, 14])
def test_chunks_that_belie_their_size_are_refused(columns, held):
    array = da.ones((40, columns), chunks=(10, -1)).map_blocks(lambda _: normal(held, columns))
    with pytest.raises(ValueError, match=rf"shape \(10, {columns}\), but has \({held}, "):
        ostov.dask.spanning_tree(array, n_partitions=2)
    counted = array.compute_chunk_sizes()
    assert ostov.dask.spanning_tree(counted, n_partitions=2).n_items == 4 * held


@pytest.mark.parametrize("grow", [np.hstack, np.vstack])
def test_a_chunk_is_not_cut_down_to_its_promise(grow):
    array = da.from_array(normal(40, 20), -1).map_blocks(lambda chunk: grow([chunk, chunk]))
    with pytest.raises(ValueError, match="compute_chunk_sizes"):
        ostov.dask.spanning_tree(array, n_partitions=2)


@pytest.mark.parametrize("build", [ostov.dask.spanning_tree, ostov.spanning_tree])
def test_a_mask_in_a_later_chunk_is_seen(build):
    masked = da.ma.masked_equal(da.from_array(np.array([[3.0], [-999]])), -999)
    with pytest.raises(ValueError, match=r"row 3.*masked"):
        build(da.concatenate([da.ones((2, 1)), masked]))


def test_other_inputs_are_refused():
    with pytest.raises(TypeError, match="expected a Dask array"):
        ostov.dask.spanning_tree(normal(20, 3))
    with pytest.raises(ValueError, match="the data is empty"):
        ostov.dask.spanning_tree(da.zeros((0, 3)))
    with pytest.raises(ValueError, match="more than the limit"):
        ostov.dask.spanning_tree(da.zeros((10**9 + 1, 2)))
