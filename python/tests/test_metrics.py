"""Places, boxes, bits, categories, genomes and strings, against SciPy and plain definitions."""

from io import StringIO
from itertools import product

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from reference import ALGORITHMS, assert_same_tree, naive_tree, normal
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist

import ostov

RNG = np.random.default_rng(0)
BITS = RNG.random((90, 72)) < 0.3
SMALL = RNG.integers(4, size=(90, 12))
PLACES = RNG.uniform([-90, -180], [90, 180], (90, 2))
SEQUENCES = ["".join(row) for row in RNG.choice(list("ACGTACGTN-"), (60, 40))]
WORDS = ["".join(RNG.choice(list("abя😀"), length)) for length in RNG.integers(7, size=60)]
FRAMES = [pd.DataFrame, pl.DataFrame, pa.table]


def weights_of(data, metric, **options):
    return ostov.spanning_tree(data, metric, **options).weights.tolist()


@pytest.mark.parametrize(
    ("metric", "data"),
    [
        *product(["canberra", "braycurtis", "seuclidean", "mahalanobis"], [normal(200, 5) + 1]),
        *product(["hamming", "jaccard", "dice"], [BITS]),
        ("hamming", SMALL),
        ("canberra", SMALL),
    ],
)
def test_scipys_names_keep_scipys_meaning(metric, data):
    matrix, expected = ostov.linkage(data, metric=metric), hierarchy.linkage(pdist(data, metric))
    assert_allclose(hierarchy.cophenet(matrix), hierarchy.cophenet(expected), rtol=1e-10)


def great_circle_km(a, b):
    (lat_a, lon_a), (lat_b, lon_b) = np.radians([a, b])
    along, across = np.sin((lat_a - lat_b) / 2) ** 2, np.sin((lon_a - lon_b) / 2) ** 2
    return 2 * 6371.0088 * np.arcsin(np.sqrt(along + np.cos(lat_a) * np.cos(lat_b) * across))


def around_the_box(a, b):
    apart = np.abs(a - b) % [1, 2]
    return np.hypot(*np.minimum(apart, [1, 2] - apart))


def edits(a, b):
    row = list(range(len(b) + 1))
    for i, letter in enumerate(a, 1):
        above, row = row, [i]
        for j, other in enumerate(b):
            row.append(min(above[j] + (letter != other), above[j + 1] + 1, row[j] + 1))
    return row[-1]


def differences(a, b, counts=lambda value: True):
    return sum(x != y and counts(x) and counts(y) for x, y in zip(a, b, strict=True))


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize(
    ("data", "options", "distance"),
    [
        (PLACES, {"metric": "haversine"}, great_circle_km),
        (normal(90, 2), {"box": [1, 2]}, around_the_box),
        (SMALL, {"metric": "mismatches"}, differences),
        (SMALL, {"metric": "mismatches", "tolerance": 1}, lambda a, b: sum(abs(a - b) > 1)),
        (SMALL, {"metric": "alleles", "min_called": 0.2}, lambda a, b: differences(a, b, bool)),
        (SEQUENCES, {"metric": "mismatches"}, differences),
        (SEQUENCES, {"metric": "hamming"}, lambda a, b: differences(a, b) / 40),
        (SEQUENCES, {"metric": "snps"}, lambda a, b: differences(a, b, "ACGT".__contains__)),
        (WORDS, {"metric": "levenshtein"}, edits),
    ],
)
def test_a_metric_is_its_definition(algorithm, data, options, distance):
    edges, weights = naive_tree(data, distance)
    tree = ostov.spanning_tree(data, algorithm=algorithm, **options)
    assert_array_equal(tree.edges, edges)
    assert_allclose(tree.weights, weights, rtol=1e-11)


@pytest.mark.parametrize("metric", ["jaccard", "tanimoto", "dice", "mismatches", "hamming"])
def test_packing_bits_changes_nothing(metric):
    packed = ostov.spanning_tree(np.packbits(BITS, axis=1), metric, packed=True)
    assert_same_tree(packed, ostov.spanning_tree(BITS, metric))


@pytest.mark.parametrize("metric", ["jaccard", "dice"])
def test_empty_fingerprints_are_at_zero(metric):
    assert weights_of([[0, 0], [0, 0], [0, 1]], metric) == [0, 1]


@pytest.mark.parametrize(
    ("unit", "distance"),
    [(None, 55.597), ("m", 55597), ("mi", 34.546), ("deg", 0.5), ("arcsec", 1800)],
)
def test_units(unit, distance):
    assert_allclose(weights_of([(60, 10), (60, 11)], "haversine", unit=unit), distance, rtol=2e-5)


@pytest.mark.parametrize("frame", FRAMES)
@pytest.mark.parametrize(
    "columns",
    [
        {"lat": [60, 60], "lon": [10, 11]},
        {"Longitude": [10, 11], "town": ["A", "B"], "people": [5, 9], "Latitude": [60, 60]},
        {"ra": [10, 11], "dec": [60, 60]},
        {"id": [1, 2], "x": [10, 11], "y": [60, 60]},
        {"east": [10, 11], "lat": [60, 60]},
        {"0": [60, 60], "1": [10, 11]},
    ],
)
def test_places_are_found_by_name(frame, columns):
    assert_allclose(weights_of(frame(columns), "haversine"), 55.597, atol=5e-4)


def test_the_date_line_is_no_border():
    assert_allclose(weights_of([(0, 179.99), (0, -179.99)], "haversine"), 2.224, atol=5e-4)


def test_points_wrap_into_the_box():
    tree = ostov.spanning_tree([0.5, 99.5, 100, -0.25, 50], box=100)
    assert tree.cut(threshold=1).tolist() == [0, 0, 0, 0, 1]


def test_an_infinite_side_is_open():
    assert weights_of([[0, 0], [9, 0], [0, 9]], None, box=[10, np.inf]) == [1, 9]


@pytest.mark.parametrize("shape", [(20, 6, 5), (20, 6, 5, 3)])
@pytest.mark.parametrize("metric", ["mismatches", "hamming"])
def test_video_frames_are_rows(shape, metric):
    video = np.random.default_rng(0).integers(256, size=shape, dtype=np.uint8)
    flat = ostov.spanning_tree(video.reshape(20, -1).astype(float), metric, tolerance=90)
    assert_same_tree(ostov.spanning_tree(video, metric, tolerance=90), flat)


def mixed_columns(table):
    columns = {f"c{at}": column.tolist() for at, column in enumerate(table.T)}
    return columns | {"c0": (table[:, 0] == "red").tolist()}


@pytest.mark.parametrize(
    "hold",
    [
        np.asarray,
        np.ndarray.tolist,
        lambda table: pd.DataFrame(table).astype("category"),
        *(lambda table, frame=frame: frame(mixed_columns(table)) for frame in FRAMES),
    ],
)
def test_text_cells_are_categories(hold):
    numbers = np.column_stack([BITS[:, 0], SMALL])
    colours = np.array(["red", "green", "blue", "grey"])[numbers]
    expected = ostov.spanning_tree(numbers, "mismatches")
    assert_same_tree(ostov.spanning_tree(hold(colours), "mismatches"), expected)


@pytest.mark.parametrize(
    "hold",
    [
        tuple,
        np.array,
        lambda strings: np.array(strings, "S"),
        pd.Series,
        pl.Series,
        pa.array,
        lambda strings: pd.DataFrame({"name": strings}),
        lambda strings: pl.DataFrame({"id": range(len(strings)), "barcode": strings}),
    ],
)
@pytest.mark.parametrize("metric", ["levenshtein", "mismatches", "snps"])
def test_containers_of_strings(hold, metric):
    expected = ostov.spanning_tree(SEQUENCES, metric)
    assert_same_tree(ostov.spanning_tree(hold(SEQUENCES), metric), expected)


def test_only_levenshtein_takes_strings_of_several_lengths():
    assert weights_of(["ACGT", "ACGT", "ACGTA"], "levenshtein") == [0, 1]
    with pytest.raises(ValueError, match="row 2"):
        ostov.spanning_tree(["ACGT", "ACGT", "ACGTA"], "mismatches")


def test_every_barcode_is_one_step_from_another():
    barcodes = list(map("".join, product("ACGT", repeat=8)))
    assert ostov.spanning_tree(barcodes, "mismatches", max_distance=1).n_parts == 1


@pytest.mark.parametrize(
    ("profiles", "weights"),
    [
        ([["INF-7", "PLOT3", "1"], ["7", "9", "1"], ["8", "9", "1"]], [0, 1]),
        ([["*7", None, 1], [7, 9, 1], [8, 9, 1]], [0, 1]),
        ([["12ab", "5f"], ["12cd", "5f"]], [1]),
        (np.arange(1, 4)[:, None].repeat(60_000, axis=1), [60_000, 60_000]),
    ],
)
def test_allele_profiles(profiles, weights):
    assert weights_of(profiles, "alleles") == weights


@pytest.mark.parametrize("read", [pd.read_csv, pl.read_csv])
@pytest.mark.parametrize("calls", ["INF-7,,1", "7,0,1"])
def test_an_allele_table_has_ids_and_no_st(read, calls):
    text = f"FILE,ST,a,b,c\nx,1,{calls}\ny,2,7,9,1\nz,3,8,9,1\n"
    tree = ostov.spanning_tree(read(StringIO(text)), "alleles")
    assert (tree.ids.tolist(), tree.weights.tolist()) == (["x", "y", "z"], [0, 1])


UNCALLED = pd.DataFrame([[1, 1], [2, 2], [0, 0]], index=["x", "y", "z"])
UNMARKED_IDS = pd.DataFrame({"bug": range(1, 9), "locus": 1})


@pytest.mark.parametrize(
    ("data", "options", "error", "message"),
    [
        (UNCALLED, {"metric": "alleles"}, ValueError, r"row 2 \('z'\).*min_called"),
        (UNMARKED_IDS, {"metric": "alleles"}, ValueError, "'bug' differs in every row"),
        (pd.DataFrame({"lon": [0], "lat": [200]}), {"metric": "haversine"}, ValueError, "'lat'"),
        (PLACES, {"metric": "haversine", "unit": "furlong"}, ValueError, "furlong.*km"),
        (pd.DataFrame({"a": [0], "b": [1]}), {"metric": "haversine"}, ValueError, "cannot tell"),
        (normal(5, 2), {"box": [1, -np.inf]}, ValueError, "box"),
        (PLACES, {"unit": "m"}, ValueError, "unit does not apply"),
        (PLACES, {"box": [1, 2, 3]}, ValueError, "box"),
        (PLACES, {"box": 1, "metric": "cosine"}, ValueError, "box"),
        (PLACES, {"similarity": True}, ValueError, "similarity"),
        (WORDS, {"metric": "levenshtein", "box": 1}, ValueError, "box"),
        (BITS, {"metric": "hamming", "packed": True}, ValueError, "packbits"),
        (BITS, {"metric": "hamming", "max_distance": 2}, ValueError, "mismatches"),
        ([["a", "b"]], {"metric": "mismatches", "tolerance": 1}, ValueError, "tolerance"),
        ([["a", "b"], ["a", None]], {"metric": "hamming"}, ValueError, "row 1, column 1 is miss"),
        (["a", None], {"metric": "levenshtein"}, ValueError, "row 1.* is missing"),
        (["a", 1], {"metric": "levenshtein"}, TypeError, "row 1 holds 1"),
        (SMALL, {"metric": "levenshtein"}, TypeError, "not a string"),
        ("words.txt", {"metric": "levenshtein"}, TypeError, "not str"),
        (pa.table({"a": ["x"], "b": ["y"]}), {"metric": "snps"}, ValueError, "one column of text"),
    ],
)
def test_refusals(data, options, error, message):
    with pytest.raises(error, match=message):
        ostov.spanning_tree(data, **options)


def test_a_hamming_threshold_is_a_share():
    with pytest.raises(ValueError, match="mismatches"):
        ostov.spanning_tree(BITS, "hamming").cut(threshold=2)
