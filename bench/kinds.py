"""Every kind of item, made from points, so that each inherits the awkwardness of any shape."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator
from scipy.spatial.distance import pdist

from items import Graph
from shapes import Array, Shape


class Kind(NamedTuple):
    make: Callable[[Shape, Generator, int], Any]
    usual: int  # items
    power: int  # an exact method's time grows as the items to this power


def points(columns: int) -> Callable[[Shape, Generator, int], Array]:
    return lambda shape, rng, n: shape(rng, n, columns)


def symbols(shape: Shape, rng: Generator, n: int, columns: int, count: int) -> Array:
    """Numbers below `count`. Mixing the columns of narrower points keeps near rows alike."""
    mixed = np.abs(shape(rng, n, 16).astype(np.float32) @ rng.random((16, columns), np.float32))
    return (mixed * (8 / np.median(mixed[:100])) % count).astype(np.uint8)


def text(letters: Array) -> list[str]:
    return [row.tobytes().decode() for row in np.frombuffer(b"ACGT", np.uint8)[letters]]


def places(shape: Shape, rng: Generator, n: int) -> Array:
    return shape(rng, n, 2) % [180, 360] - [90, 180]


def bits(shape: Shape, rng: Generator, n: int) -> Array:
    """The first is always set, since SciPy has no distance between empty rows."""
    return (symbols(shape, rng, n, 512, 4) == 0) | (np.arange(512) == 0)


def words(shape: Shape, rng: Generator, n: int) -> list[str]:
    return [word[: 8 + 2 * word.count("A")] for word in text(symbols(shape, rng, n, 24, 4))]


def graph(shape: Shape, rng: Generator, n: int) -> Graph:
    """Eight edges per item. The shape gives the weights and the ends, hence hubs and repeats."""
    values = np.abs(shape(rng, 8 * n, 3))
    sources, targets = (values[:, :2].T * (n / 8 / np.median(values[:1000])) % n).astype(np.int32)
    return Graph(sources, targets, 1 + values[:, 2], n)


NARROW = Kind(points(3), 40_000, 1)
MEDIUM = Kind(points(10), 3000, 2)
WIDE = Kind(points(128), 1500, 2)
PLACES = Kind(places, 40_000, 1)
BITS = Kind(bits, 1500, 2)
PACKED = Kind(lambda *source: np.packbits(bits(*source), axis=1), 1500, 2)
CATEGORIES = Kind(lambda *source: symbols(*source, 64, 4), 1500, 2)
PROFILES = Kind(lambda *source: 1 + symbols(*source, 500, 200), 1000, 2)
SEQUENCES = Kind(lambda *source: text(symbols(*source, 2000, 4)), 500, 2)
WORDS = Kind(words, 1500, 2)
MATRIX = Kind(lambda shape, rng, n: pdist(shape(rng, n, 8)), 250, 2)
GRAPH = Kind(graph, 20_000, 1)
