"""`ostov.dask` on worker processes, some of which die."""

import os
import sys
import tracemalloc

import cloudpickle
import dask.array as da
import dask.dataframe as dd
import numpy as np
import pandas as pd
import pytest
from distributed import WorkerPlugin, wait
from reference import assert_same_tree

import ostov
from ostov._native import Solver
from ostov.dask._tasks import task

# The workers cannot import this file.
cloudpickle.register_pickle_by_value(sys.modules[__name__])


def tree_of(columns):
    points = np.random.default_rng(0).integers(60 if columns == 2 else 3, size=(3000, columns))
    array = da.from_array(points, ((0, 1, 1999, 0, 1000), -1))
    return ostov.dask.spanning_tree(array, n_partitions=5), ostov.spanning_tree(points)


def forest_by(algorithm, items):
    numbers = np.random.default_rng(0).integers([items, items, 9], size=(4 * items, 3))
    frame = pd.DataFrame(numbers, columns=["source", "target", "weight"])
    forest = ostov.dask.spanning_forest(dd.from_pandas(frame, npartitions=6), algorithm)
    return forest, ostov.spanning_forest(*numbers.T)


BUILDS = {
    "blocks": lambda: tree_of(30),
    "cells": lambda: tree_of(2),
    "edges": lambda: forest_by("auto", 500),
    # Few items, since each round waits for the scheduler.
    "ghs": lambda: forest_by("ghs", 30),
}


@pytest.mark.parametrize("build", BUILDS)
def test_workers_find_the_same_edges_as_one_machine(client, build):
    assert_same_tree(*BUILDS[build]())


class Fuse(WorkerPlugin):
    """Ends the first worker process that starts a task of some kind, after `spared` others."""

    name = "fuse"

    def __init__(self, kind, spared, marker):
        self.kind, self.spared, self.marker = kind, spared, marker

    def transition(self, key, start, finish, **_):
        self.spared -= finish == "executing" and str(key).startswith(self.kind)
        if self.spared < 0:
            try:
                self.marker.touch(exist_ok=False)
            except FileExistsError:
                return
            os._exit(1)


@pytest.mark.parametrize(
    ("build", "kind", "spared"),
    [
        ("blocks", "block-pair", 0),
        ("cells", "atlas", 0),
        ("cells", "visit", 0),
        ("edges", "merge", 0),
        ("ghs", "receive", 5),
    ],
)
def test_the_tree_outlives_a_worker(client, tmp_path, build, kind, spared):
    client.register_plugin(Fuse(f"ostov-{kind}", spared, tmp_path / "blown"))
    try:
        assert_same_tree(*BUILDS[build]())
    finally:
        client.wait_for_workers(2, timeout=60)
        client.unregister_worker_plugin(Fuse.name)
    assert (tmp_path / "blown").exists()


@pytest.mark.parametrize("columns", [2, 30])
def test_a_worker_names_a_bad_row_of_an_array(client, columns):
    points = np.random.default_rng(0).random((3000, columns))
    points[2345, 1] = np.nan
    with pytest.raises(ValueError, match=r"^row 2345, column 1: NaN"):
        ostov.dask.spanning_tree(da.from_array(points, 700), n_partitions=4)


def test_a_worker_names_a_bad_row_of_a_frame(client):
    frame = pd.DataFrame({"source": range(900), "target": 900, "weight": 1.0})
    frame.loc[765, "weight"] = np.inf
    with pytest.raises(ValueError, match=r"^row 765, column 'weight': inf"):
        ostov.dask.spanning_forest(dd.from_pandas(frame, npartitions=5))


def test_a_panic_on_a_worker_is_an_error_on_the_client(client):
    def span_with_too_few_rows():
        return Solver("euclidean", "auto", None, 1, False).span(np.eye(3), np.zeros(1, np.uint32))

    with pytest.raises(RuntimeError, match="a bug in ostov stopped a task: index out of bounds"):
        client.compute(task(span_with_too_few_rows)).result(timeout=60)


@pytest.mark.parametrize("shape", [(1000, 2000), (240_000, 10)], ids=["blocks", "cells"])
def test_the_client_never_holds_the_data(client, shape):
    rows = da.arange(shape[0], chunks=shape[0] // 8, dtype=float)
    points = (rows[:, None] * np.ones(shape[1])).persist()
    wait(points)
    tracemalloc.start()
    try:
        tree = ostov.dask.spanning_tree(points, n_partitions=4)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert tree.n_parts == 1
    assert peak < points.nbytes / 2
