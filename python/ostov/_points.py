"""Turn what users hold into an array that the native module can borrow, changing no value.

A few messages contain the phrases that scikit-learn's estimator checks look for.
"""

import math
import reprlib
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ostov._columns import computed
from ostov._items import UNNAMED, Array, Names

FIRST_ROUNDED_INTEGER = 2.0**53


def is_sparse(data: Any) -> bool:
    # Ask the type: a data frame has an attribute for each of its columns.
    return hasattr(type(data), "nnz")


def as_points(data: Any, names: Names = UNNAMED, *, flatten: bool = False) -> Array:
    """A C-contiguous, aligned 1-D or 2-D array of native numbers, as narrow as they came.

    `flatten` makes a row of each item that has several axes, such as a video frame.
    """
    array = as_array(data, names)
    if flatten and array.ndim > 2:
        array = array.reshape(len(array), math.prod(array.shape[1:]))
    check_shape(array.shape)
    return borrowable(as_numbers(array, names))


def borrowable(array: Array) -> Array:
    return np.require(array, array.dtype.newbyteorder("="), ["C_CONTIGUOUS", "ALIGNED"])


def as_array(data: Any, names: Names = UNNAMED) -> Array:
    """`np.asarray`, less its habits of dropping masks and coercing a list's values to one type."""
    data = computed(data)
    array = np.asarray(data)
    if array.ndim == 0:
        raise TypeError(f"expected an array, a list or a data frame, not {type(data).__name__}")

    parts = data if isinstance(data, list | tuple) else [data]
    if any(issubclass(kind, np.ma.MaskedArray) for kind in set(map(type, parts))):
        _refuse_masked(np.ma.getmaskarray(np.ma.asarray(data)), names)
    if not hasattr(data, "__array__"):
        may_be_rounded = array.dtype == np.float64 and _is_large(array).any()
        if may_be_rounded or array.dtype.kind in "SU":
            return np.asarray(data, dtype=object)
    return array


def check_shape(shape: tuple[int, ...]) -> None:
    if len(shape) > 2:
        raise ValueError(
            f"expected one point per row, but the data has shape {shape}: "
            "flatten each item with data.reshape(len(data), -1)"
        )
    if 0 in shape:
        missing = "sample" if shape[0] == 0 else "feature"
        raise ValueError(
            f"the data is empty: 0 {missing}(s) (shape={shape}) while a minimum of 1 is required."
        )


def join_columns(columns: list[Array], names: Names) -> Array:
    """Columns of any types as one table. NumPy's own stacking rounds integers beside floats."""
    columns = [as_numbers(column, names, index) for index, column in enumerate(columns)]
    dtype = np.result_type(*{column.dtype for column in columns})
    table = np.empty((len(columns[0]), len(columns)), dtype)
    for index, column in enumerate(columns):
        table[:, index] = column
        if column.dtype.kind in "iu" and table.dtype == np.float64:
            for row in np.flatnonzero(_is_large(table[:, index])):
                _exact_float(column[row], int(row), index, names)
    return table


def as_numbers(array: Array, names: Names, first_column: int = 0) -> Array:
    """`array` itself if the library takes its type, and otherwise the same values in float64."""
    kind = array.dtype.kind
    if kind in "biuf" and array.dtype.type is not np.longdouble:
        return array
    if kind == "c":
        raise ValueError("Complex data not supported: give real and imaginary parts as columns")
    if kind not in "fOSTU":
        raise TypeError(f"column {names.column(first_column)} holds {array.dtype}, not numbers")
    values = (
        _exact_float(value, row, column, names)
        for row, point in enumerate(array[:, None] if array.ndim == 1 else array)
        for column, value in enumerate(point.tolist(), first_column)
    )
    return np.fromiter(values, np.float64, array.size).reshape(array.shape)


def _exact_float(value: Any, row: int, column: int, names: Names) -> float:
    if isinstance(value, float):
        return value
    if not isinstance(value, Real | Decimal | np.bool_) or isinstance(value, np.timedelta64):
        raise TypeError(
            f"{names.cell(row, column)} holds {reprlib.repr(value)}: the argument must be free "
            "of strings, missing values and all else but real numbers"
        )
    # Python compares an integer with a float exactly; NumPy rounds the integer first.
    exact: Any = int(value) if isinstance(value, np.integer) else value
    try:
        rounded = float(exact)
    except OverflowError:
        rounded = math.inf
    if rounded != exact and not math.isnan(rounded):
        raise ValueError(
            f"{names.cell(row, column)} holds a number that float64 cannot hold exactly: "
            "convert the data to float yourself if rounding is harmless"
        )
    return rounded


def _is_large(floats: Array) -> NDArray[np.bool_]:
    """Where a float64 may be a rounded integer."""
    return np.abs(floats) >= FIRST_ROUNDED_INTEGER


def _refuse_masked(mask: NDArray[np.bool_], names: Names) -> None:
    if mask.any():
        row, column = divmod(int(mask.argmax()), mask.size // len(mask))
        raise ValueError(f"{names.cell(row, column)} is masked: fill it in or leave the row out")
