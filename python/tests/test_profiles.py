"""Tables of alleles and categories: what is a sample's name, and what is a call."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import ostov

NAMES = [f"s{row}" for row in range(10)]
ALIKE = pd.DataFrame({"Accession": NAMES, "l1": 1, "l2": 1})
NAMED = [
    ALIKE,
    ALIKE[ALIKE.index != 3],
    ALIKE[:7],
    ALIKE[["l1", "l2", "Accession"]],
    ALIKE.assign(Alias=[name.upper() for name in NAMES]),
    pl.from_pandas(ALIKE),
]
every_frame = pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, pa.table])


@pytest.mark.parametrize("table", [*NAMED, ALIKE[:2], ALIKE.assign(country=["NO", None] * 5)])
def test_names_are_no_locus(table):
    tree = ostov.spanning_tree(table, "alleles")
    assert (tree.total_weight, tree.ids.tolist()) == (0, list(table["Accession"]))


@pytest.mark.parametrize("table", [*NAMED, ALIKE.assign(id=range(10))])
def test_names_are_no_category(table):
    with pytest.raises(ValueError, match="'Accession' differs in every row"):
        ostov.spanning_tree(table, "mismatches")


@every_frame
@pytest.mark.parametrize(
    "calls",
    [[1, -1, 1], [None, -1, 1], [1.0, 1.5, None], [None, np.inf, 1.0], ["1", "oops", "LNF"]],
)
def test_what_is_no_call_is_refused(frame, calls):
    with pytest.raises(ValueError, match=r"row 1, column 'b'.*not an allele number"):
        ostov.spanning_tree(frame({"a": [1, 1, 1], "b": calls}), "alleles")


@every_frame
@pytest.mark.parametrize("gap", [None, np.nan])
def test_a_gap_is_a_missing_call(frame, gap):
    table = frame({"a": [1, 1, 2], "b": [3.0, gap, 4.0]})
    assert ostov.spanning_tree(table, "alleles").weights.tolist() == [0, 1]


def test_nan_in_an_array_is_a_missing_call():
    profiles = np.array([[1, 3], [1, np.nan], [2, 4]])
    assert ostov.spanning_tree(profiles, "alleles").weights.tolist() == [0, 1]
    assert np.isnan(profiles[1, 1])


@every_frame
def test_long_numeric_hashes_are_not_rounded(frame):
    assert ostov.spanning_tree(frame({"a": [2**62, 2**62 + 1]}), "alleles").weights == [1]


@pytest.mark.parametrize("other", [[1, 1], ["LNF", "1"]])
def test_hashes_that_were_rounded_are_refused(other):
    frame = pd.DataFrame({"l1": [2**62 + 1, None], "l2": other})
    for data in (frame, frame.to_numpy()):
        with pytest.raises(ValueError, match="dtype=str"):
            ostov.spanning_tree(data, "alleles")
