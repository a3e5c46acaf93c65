"""Seeded generators of n items that are not plain vectors. The last argument is their width."""

from string import ascii_lowercase
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from scipy.spatial.distance import pdist

from shapes import Array, blobs


class Graph(NamedTuple):
    sources: Array
    targets: Array
    weights: Array
    n_items: int


def random_graph(rng: Generator, n: int, degree: int) -> Graph:
    """No pair is repeated and no weight is 0, since SciPy would add the one and drop the other."""
    sources = np.repeat(np.arange(n, dtype=np.int32), degree)
    strides = rng.integers(1, max(2, n // (2 * degree)), (n, degree))
    targets = ((sources + strides.cumsum(axis=1).ravel()) % n).astype(np.int32)
    order = rng.permutation(len(sources))
    return Graph(sources[order], targets[order], 1 - rng.random(len(order)), n)


def mesh(rng: Generator, n: int, d: int) -> Graph:
    """A grid in which each item is joined to the next along each of d axes."""
    side = int(np.ceil(n ** (1 / d)))
    items = np.arange(n, dtype=np.int32)
    steps = [side**axis for axis in range(d)]
    starts = [items[(items // step % side < side - 1) & (items + step < n)] for step in steps]
    targets = np.concatenate([start + step for start, step in zip(starts, steps, strict=True)])
    return Graph(np.concatenate(starts), targets, 1 - rng.random(len(targets)), n)


def condensed(rng: Generator, n: int, d: int) -> Array:
    return pdist(blobs(rng, n, d))


def halos(rng: Generator, n: int, d: int) -> Array:
    """A periodic unit box, with half of the points in small clumps."""
    points = rng.random((n, d))
    centres = points[rng.integers(n // 200 + 1, size=n // 2)]
    points[n - n // 2 :] = (centres + rng.normal(0, 0.003, centres.shape)) % 1
    return rng.permutation(points)


def places(rng: Generator, n: int, d: int) -> Array:
    """Latitudes and longitudes, in towns and between them."""
    return (halos(rng, n, d) - 0.5) * [140, 360]


def counts(rng: Generator, n: int, d: int) -> Array:
    """Abundances of d species at ten kinds of site."""
    return rng.poisson(rng.gamma(2, 10, (10, d))[rng.integers(10, size=n)]).astype(float)


def families(rng: Generator, founders: Array, n: int, change: float) -> Array:
    """Copies of the founders, with about this share of their cells taken from another."""
    rows = founders[rng.integers(len(founders), size=n)]
    for row in rows:
        cells = rng.integers(len(row), size=rng.poisson(change * len(row) * rng.exponential()))
        row[cells] = founders[rng.integers(len(founders), size=len(cells)), cells]
    return rows


def categories(rng: Generator, n: int, d: int) -> Array:
    return families(rng, rng.integers(4, size=(n // 20 + 2, d), dtype=np.uint8), n, 0.3)


def bits(rng: Generator, n: int, d: int) -> Array:
    return categories(rng, n, d) < 2


def fingerprints(rng: Generator, n: int, d: int) -> Array:
    """Series of similar molecules, with 3% of d bits set, packed into bytes."""
    return np.packbits(families(rng, rng.random((n // 10 + 2, d)) < 0.03, n, 0.3), axis=1)


def profiles(rng: Generator, n: int, d: int) -> Array:
    """Allele numbers at d loci, in lineages. One call in a hundred is missing."""
    calls = families(rng, rng.integers(1, 300, (n // 100 + 2, d), np.uint16), n, 0.02)
    return calls * (rng.integers(100, size=calls.shape, dtype=np.uint8) > 0)


def words(rng: Generator, n: int, d: int) -> list[str]:
    """Distinct words of about d letters, made of syllables of which some are far more common."""
    syllables = ["".join(rng.choice(list(ascii_lowercase), 2 + i % 2)) for i in range(1000)]
    found: dict[str, None] = {}
    while len(found) < n:
        picks = len(syllables) ** rng.random(1 + rng.poisson(d / 2.5 - 1))
        found["".join(syllables[int(pick)] for pick in picks)] = None
    return list(found)
