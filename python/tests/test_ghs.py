"""GHS on Dask's local scheduler, against the forest of one machine."""

import pickle

import numpy as np
import pytest
from dask.delayed import delayed

import ostov
from ostov._native import GhsShard
from ostov.dask import _ghs
from ostov.dask._tasks import task


def graph(n_items, n_edges, seed=0):
    """Ties, both zeros, negative weights, loops and repeated pairs."""
    rng = np.random.default_rng(seed)
    sources, targets = rng.integers(n_items, size=(2, n_edges), dtype=np.uint32)
    return sources, targets, rng.choice([-2.5, -0.0, 0.0, 1.0, 3.0], n_edges)


def partitions(edges, cuts):
    parts = zip(*(np.split(column, cuts) for column in edges), strict=True)
    return [delayed(part, traverse=False) for part in parts]


def assert_forest_of(edges, found):
    expected = ostov.spanning_forest(*edges)
    sources, targets, weights = found
    order = np.lexsort((targets, sources, weights))
    np.testing.assert_array_equal(np.stack([sources, targets], axis=1)[order], expected.edges)
    np.testing.assert_array_equal(weights[order], expected.weights)


@pytest.mark.parametrize("n_edges", [1, 40, 150, 3000])
@pytest.mark.parametrize("cuts", [[], [0, 1, 1, 30]])
def test_any_partitions_give_the_forest_of_one_machine(n_edges, cuts):
    edges = graph(80, n_edges)
    assert_forest_of(edges, _ghs.forest(partitions(edges, cuts)))


@pytest.mark.parametrize("n_shards", [1, 3, 7])
def test_any_number_of_shards_gives_the_forest_of_one_machine(n_shards):
    edges = graph(40, 150)
    shards, _ = _ghs.settle(partitions(edges, [60]), n_shards)
    shares = [shard.compute().forest() for shard in shards]
    assert_forest_of(edges, map(np.concatenate, zip(*shares, strict=True)))


def test_no_edges_give_an_empty_forest():
    assert [len(column) for column in _ghs.forest(partitions(graph(5, 0), [0]))] == [0, 0, 0]


def test_shards_are_even_however_the_items_are_numbered():
    sources = np.arange(20_000, dtype=np.uint32)
    targets = np.append(sources[1:], np.uint32(999_999_999))
    edges = sources, targets, np.ones(len(sources))
    shards, _ = _ghs.settle(partitions(edges, [100, 200]), n_shards=4)
    sizes = [len(shard.forest().compute()[0]) for shard in shards]
    assert sum(sizes) == 20_000
    assert max(sizes) < 5500


def test_a_step_can_be_taken_again_and_on_a_pickled_shard():
    hands = GhsShard.deal([40], graph(80, 300))
    first, second = (GhsShard.start([40], number, [hands[number]]) for number in range(2))
    before, mail = pickle.dumps(first), [second.mail(0)]
    after = [pickle.dumps(shard.receive(mail)) for shard in (first, first, pickle.loads(before))]
    assert pickle.dumps(first) == before != after[0] == after[1] == after[2]
    with pytest.raises(RuntimeError, match="lost or repeated"):
        first.receive(mail).receive(mail)
    with pytest.raises(RuntimeError, match="not finished"):
        first.forest()


@pytest.mark.parametrize("n_edges", [0, 50])
def test_arrays_may_come_unaligned_from_another_worker(n_edges):
    edges = graph(20, n_edges)
    moved = tuple(np.frombuffer(b"." + part.tobytes(), part.dtype, offset=1) for part in edges)
    np.testing.assert_equal(task(GhsShard.deal, [9], moved).compute(), GhsShard.deal([9], edges))
