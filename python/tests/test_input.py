"""Every way of holding points gives the tree of their float64 copy, or is refused."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from reference import assert_same_tree, numpy_bytes_allocated_by

import ostov

POINTS = np.random.default_rng(0).integers(100, size=(40, 3)).astype(np.float64)
BORROWED_TYPES = ["f8", "f4", "f2", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "q"]
HUGE = 2**53 + 1


def read_only(array):
    return np.frombuffer(array.tobytes(), array.dtype).reshape(array.shape)


def unaligned(array):
    return np.frombuffer(b"x" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


CONTAINERS = {
    "contiguous": np.ascontiguousarray,
    "Fortran": np.asfortranarray,
    "strided": lambda array: np.repeat(array, 2, axis=1)[:, ::2],
    "reversed": lambda array: array[::-1].copy()[::-1],
    "read-only": read_only,
    "unaligned": unaligned,
    "byte-swapped": lambda array: array.astype(array.dtype.newbyteorder()),
    "nothing masked": np.ma.array,
    "longdouble": lambda array: array.astype(np.longdouble),
    "objects": lambda array: array.astype(object),
    "nested lists": np.ndarray.tolist,
    "list of rows": list,
    "memoryview": memoryview,
    "frame": pd.DataFrame,
    "mixed frame": lambda array: pd.DataFrame(array).astype({0: "f4", 1: "i8"}),
    "nullable frame": lambda array: pd.DataFrame(array.astype(int)).astype("Int64"),
    "odd names": lambda array: pd.DataFrame(array).astype({0: "u8"}).set_axis(["nnz"] * 3, axis=1),
}


@pytest.mark.parametrize("dtype", BORROWED_TYPES)
@pytest.mark.parametrize("container", CONTAINERS)
def test_containers_and_types_do_not_change_the_tree(container, dtype):
    data = CONTAINERS[container](POINTS.astype(dtype))
    assert_same_tree(ostov.spanning_tree(data), ostov.spanning_tree(POINTS))


@pytest.mark.parametrize(
    ("data", "weights"),
    [
        (np.array([-128, 127], np.int8), [255]),
        (np.array([0, 2**32 - 1], np.uint32), [2**32 - 1]),
        (np.array([0, 2**63], np.uint64), [2**63]),
        (np.array([[True, False], [True, True]]), [1]),
        ([0.5, 2**80], [2**80]),
        ([Decimal("0.5"), Fraction(3, 4), True], [0.25, 0.25]),
        (pd.Series([3, 1, 7]), [2, 4]),
        (pd.DataFrame({"a": [0, 2**60], "b": [0.5, 0.5]}), [2**60]),
        (range(3), [1, 1]),
    ],
)
def test_values_that_float64_holds_are_kept(data, weights):
    assert ostov.spanning_tree(data).weights.tolist() == weights


def numpy_bytes_allocated_for(data):
    return numpy_bytes_allocated_by(lambda: ostov.spanning_tree(data))


@pytest.mark.parametrize("dtype", [*BORROWED_TYPES, "bool"])
def test_contiguous_arrays_are_not_copied(dtype):
    data = np.tile(POINTS, 1000).astype(dtype)
    assert numpy_bytes_allocated_for(data) < data.nbytes / 10


@pytest.mark.parametrize("dtype", ["f2", "u1", "bool"])
def test_a_copy_is_no_wider_than_its_original(dtype):
    data = np.asfortranarray(np.tile(POINTS, 1000), dtype)
    assert numpy_bytes_allocated_for(data) < 1.5 * data.nbytes


@pytest.mark.parametrize(
    "data",
    [
        np.array([[0, 1], [HUGE, 2]]),
        np.array([[0, 1], [2**64 - 1, 2]], np.uint64),
        [[0, 1], [HUGE, 2]],
        [[0, 0.5], [HUGE, 2]],
        [[0, 0.5], [np.int64(HUGE), 2]],
        [np.array([0, 0.5]), np.array([HUGE, 2])],
        [[0, -1], [2**63 + 1, 2]],
        [[0, 1], [2**80 + 1, 2]],
        [[0, 1], [10**400, 2]],
        [[0, 1], [Decimal("0.1"), 2]],
        pd.DataFrame({"a": [0, HUGE], "b": [0.5, 1.5]}),
        pd.DataFrame({"a": [0, HUGE], "b": np.array([1, 2], np.uint64)}),
        pd.DataFrame({"a": pd.array([0, HUGE], "Int64"), "b": [0.5, 1.5]}),
    ],
)
def test_numbers_that_float64_would_round_are_located(data):
    with pytest.raises(ValueError, match=r"row 1, column (0|'a').*float64"):
        ostov.spanning_tree(data)


@pytest.mark.skipif(np.finfo(np.longdouble).nmant <= 52, reason="longdouble is float64 here")
def test_a_longdouble_that_float64_would_round_is_located():
    with pytest.raises(ValueError, match=r"row 1, column 0.*float64"):
        ostov.spanning_tree(1 + np.array([0, 2.0**-60], np.longdouble))


MASKED = np.ma.array([[0, 1], [2, 3]], mask=[[0, 0], [0, 1]])


@pytest.mark.parametrize(
    ("data", "error", "message"),
    [
        (MASKED, ValueError, "row 1, column 1 is masked"),
        (list(MASKED), ValueError, "row 1, column 1 is masked"),
        (np.array([1 + 2j, 3]), ValueError, "Complex"),
        (np.array([1, np.complex128(2j)], object), TypeError, "row 1, column 0"),
        ([[1, 2], [3, "4"]], TypeError, "row 1, column 1 holds '4'"),
        (np.array([["1", "2"]]), TypeError, "row 0, column 0 holds '1'"),
        ([[1, 2], [None, 4]], TypeError, "row 1, column 0 holds None"),
        (pd.DataFrame({"x": [1, 2], "y": ["7", "8"]}), TypeError, "row 0, column 'y' holds '7'"),
        (pd.DataFrame({"x": [1, 2], "y": pd.array([1, None])}), ValueError, "row 1, column 'y'"),
        (pd.DataFrame({"x": [1], "t": pd.to_datetime([0])}), TypeError, "'t' holds datetime"),
        (np.array([1, 2], "timedelta64[s]"), TypeError, "timedelta"),
        (np.zeros(3, "f8,f8"), TypeError, "not numbers"),
        (scipy.sparse.csr_array(POINTS), TypeError, "sparse"),
        (scipy.sparse.coo_matrix(POINTS), TypeError, "sparse"),
        ("points.csv", TypeError, "not str"),
        (None, TypeError, "not NoneType"),
        (iter([1, 2]), TypeError, "not list_iterator"),
        ([[1, 2], [3]], ValueError, "inhomogeneous"),
        (np.zeros((2, 2, 2)), ValueError, "one point per row"),
        ([], ValueError, "empty"),
        (np.zeros((0, 2)), ValueError, "empty"),
        (np.zeros((2, 0)), ValueError, "empty"),
        (pd.DataFrame(), ValueError, "empty"),
    ],
)
def test_what_is_not_a_table_of_numbers_is_refused(data, error, message):
    with pytest.raises(error, match=message):
        ostov.spanning_tree(data)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"metric": "euclid"}, ValueError, "euclid.*chebyshev"),
        ({"metric": 2}, TypeError, "name or a function"),
        ({"algorithm": "quick"}, ValueError, "quick.*boruvka"),
        ({"p": 3}, ValueError, "p does not apply"),
        ({"metric": "minkowski", "p": -1}, ValueError, r"\bp\b"),
        ({"max_distance": np.nan}, ValueError, "NaN"),
        ({"n_jobs": 0}, ValueError, "n_jobs"),
        ({"n_jobs": 1.5}, TypeError, "integer"),
    ],
)
def test_bad_parameters_are_refused(options, error, message):
    with pytest.raises(error, match=message):
        ostov.spanning_tree(POINTS, **options)
