"""Seeded generators of n points in d dimensions."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Array = NDArray[Any]
Shape = Callable[[Generator, int, int], Array]


def uniform(rng: Generator, n: int, d: int) -> Array:
    return rng.random((n, d))


def normal(rng: Generator, n: int, d: int) -> Array:
    return rng.normal(size=(n, d))


def blobs(rng: Generator, n: int, d: int) -> Array:
    """Twenty round clusters of different spreads."""
    centres, spreads = 6 * rng.normal(size=(20, d)), rng.uniform(0.3, 1.5, (20, 1))
    blob = rng.integers(20, size=n)
    return centres[blob] + spreads[blob] * rng.normal(size=(n, d))


def lattice(rng: Generator, n: int, d: int) -> Array:
    """A shuffled integer grid, where nearly every edge is tied."""
    side = int(np.ceil(n ** (1 / d)))
    return rng.permutation(np.indices((side,) * d, float).reshape(d, -1).T)[:n]


def repeats(rng: Generator, n: int, d: int) -> Array:
    """Each point occurs about ten times."""
    distinct = uniform(rng, n // 10 + 1, d)
    return distinct[rng.integers(len(distinct), size=n)]


def sheet(rng: Generator, n: int, d: int) -> Array:
    """A curved three-dimensional surface."""
    return np.sin(uniform(rng, n, 3) @ rng.normal(size=(3, d)))


def spectrum(rng: Generator, n: int, d: int) -> Array:
    """Float32 clusters whose variance decays across directions, a rough model of embeddings."""
    centres = rng.normal(size=(n // 50 + 1, d))
    points = centres[rng.integers(len(centres), size=n)] + rng.normal(size=(n, d))
    rotation = np.linalg.qr(rng.normal(size=(d, d)))[0]
    return (points / np.sqrt(np.arange(10, d + 10)) @ rotation).astype(np.float32)


def skewed(rng: Generator, n: int, d: int) -> Array:
    """Positive, with a long tail in every column."""
    return rng.lognormal(0, 1.5, (n, d))


def tied(rng: Generator, n: int, d: int) -> Array:
    """Small whole numbers, so that few distances are distinct."""
    return 1.0 + rng.integers(max(3, round(n ** (1 / d))), size=(n, d))


def ordered(rng: Generator, n: int, d: int) -> Array:
    """A random walk, sorted by its first column, as a time series is."""
    steps = rng.normal(size=(n, d))
    steps[:, 0] = np.abs(steps[:, 0])
    return steps.cumsum(axis=0)


def outliers(rng: Generator, n: int, d: int) -> Array:
    """One point in a hundred is up to a million times as far out as the rest."""
    scales = np.where(rng.random((n, 1)) < 0.01, 10 ** rng.uniform(1, 6, (n, 1)), 1)
    return scales * normal(rng, n, d)


AWKWARD: list[Shape] = [skewed, blobs, tied, repeats, ordered, outliers]
SHAPES: dict[str, Shape] = {
    shape.__name__: shape for shape in (uniform, normal, lattice, sheet, spectrum, *AWKWARD)
}
