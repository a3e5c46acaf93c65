"""What a well-informed user would run instead of ostov. Each returns the tree's weights."""

import fastcluster
import genieclust
import numba
import numpy as np
import quitefastmst

from shapes import Array


def quitefast(points: Array) -> Array:
    return quitefastmst.mst_euclid(points)[0]


def quitefast_brute(points: Array) -> Array:
    return quitefastmst.mst_euclid(points, algorithm="brute")[0]


def fastcluster_vector(points: Array) -> Array:
    return fastcluster.linkage_vector(points, "single")[:, 2]


def genie_manhattan(points: Array) -> Array:
    return genieclust.Genie(2, metric="manhattan").fit(points.copy())._tree_d_


def blas_prim(points: Array) -> Array:
    """A float32 matrix product, then Prim. Not exact, and it needs memory for all pairs."""
    centred = (points - points.mean(axis=0)).astype(np.float32)
    # The copy makes NumPy choose the general product, which is faster than the symmetric one.
    return np.sqrt(_prim(_gram_to_squared_distances(centred @ centred.T.copy())))


def blas_prim_cosine(points: Array) -> Array:
    return blas_prim(points / np.linalg.norm(points, axis=1, keepdims=True)) ** 2 / 2


@numba.njit(parallel=True, fastmath=True)
def _gram_to_squared_distances(gram: Array) -> Array:
    norms = np.diag(gram).copy()
    for i in numba.prange(len(gram)):
        for j in range(len(gram)):
            gram[i, j] = max(norms[i] + norms[j] - np.float32(2) * gram[i, j], np.float32(0))
    return gram


@numba.njit(fastmath=True)
def _prim(matrix: Array) -> Array:
    n = len(matrix)
    far = np.float32(1e30)
    reach = np.full(n, far)
    taken = np.zeros(n, np.float32)
    weights = np.empty(n - 1)
    latest = 0
    for step in range(n - 1):
        taken[latest] = far
        row = matrix[latest]
        for j in range(n):
            reach[j] = max(min(reach[j], row[j]), taken[j])
        # Non-negative floats order like their bits, and integer minima vectorise.
        bits = reach.view(np.int32)
        least = bits[0]
        for j in range(n):
            least = min(least, bits[j])
        latest = 0
        while bits[latest] != least:
            latest += 1
        weights[step] = reach[latest]
    return weights
