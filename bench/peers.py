"""What a well-informed user would run instead of ostov. Each returns weights or labels."""

import fast_hdbscan
import fastcluster
import genieclust
import hdbscan_rs
import numba
import numpy as np
import quitefastmst
import simsimd
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein
from scipy.cluster.hierarchy import linkage
from scipy.sparse import coo_array, csgraph
from scipy.spatial import KDTree
from scipy.spatial.distance import pdist

from items import Graph
from shapes import Array

EARTH_RADIUS_KM = 6371.0088


def quitefast(points: Array) -> Array:
    return quitefastmst.mst_euclid(points)[0]


def quitefast_brute(points: Array) -> Array:
    return quitefastmst.mst_euclid(points, algorithm="brute")[0]


def quitefast_reach(points: Array, min_samples: int) -> Array:
    # There an item does not count itself.
    return quitefastmst.mst_euclid(points, M=min_samples - 1)[0]


def quitefast_chords(places: Array) -> Array:
    """Chords through the globe have the same tree as arcs over it."""
    cos, sin = np.cos(np.radians(places.T)), np.sin(np.radians(places.T))
    chords = quitefast(np.stack([cos[0] * cos[1], cos[0] * sin[1], sin[0]], axis=1))
    return np.arcsin(chords / 2) * 2 * EARTH_RADIUS_KM


def fastcluster_matrix(condensed: Array) -> Array:
    return fastcluster.single(condensed)[:, 2]


def fastcluster_vector(points: Array) -> Array:
    return fastcluster.linkage_vector(points, "single")[:, 2]


def genie_manhattan(points: Array) -> Array:
    return genieclust.Genie(2, metric="manhattan").fit(points.copy())._tree_d_


def genie(points: Array, **options: float) -> Array:
    # Given the same array again, genieclust would reuse its tree.
    return genieclust.Genie(**options).fit_predict(points.copy())


def hdbscan(points: Array, **options: int) -> Array:
    return hdbscan_rs.HDBSCAN(**options).fit_predict(points)


def numba_hdbscan(points: Array, min_cluster_size: int, min_samples: int) -> Array:
    # There an item does not count itself.
    model = fast_hdbscan.HDBSCAN(min_cluster_size=min_cluster_size, min_samples=min_samples - 1)
    return model.fit_predict(points)


def scipy_graph(graph: Graph) -> Array:
    matrix = coo_array((graph.weights, (graph.sources, graph.targets)), (graph.n_items,) * 2)
    return csgraph.minimum_spanning_tree(matrix.tocsr(), overwrite=True).data


def scipy_linkage(points: Array, metric: str, **options: float) -> Array:
    return linkage(pdist(points, metric, **options), "single")[:, 2]


def scipy_friends(points: Array, threshold: float, box: float) -> Array:
    """Friends of friends: the components of the pairs that a periodic k-d tree finds."""
    tree = KDTree(points, boxsize=box, balanced_tree=False)
    pairs = tree.query_pairs(threshold, output_type="ndarray")
    links = coo_array((np.ones(len(pairs), bool), pairs.T), (len(points),) * 2)
    return csgraph.connected_components(links, directed=False)[1]


def simsimd_prim(packed: Array) -> Array:
    options = {"dtype": "bin8", "out_dtype": "float32", "threads": numba.get_num_threads()}
    return _prim(np.asarray(simsimd.cdist(packed, packed, "jaccard", **options)))


def rapidfuzz_prim(words: list[str]) -> Array:
    return _prim(
        process.cdist(words, words, scorer=Levenshtein.distance, dtype=np.uint8, workers=-1)
    )


def alleles_prim(profiles: Array) -> Array:
    return _prim(_differing_alleles(profiles))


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


@numba.njit(parallel=True)
def _differing_alleles(profiles: Array) -> Array:
    """Each pair once: a row meets the next half of the rows, so all threads have equal work."""
    n = len(profiles)
    matrix = np.zeros((n, n), np.uint16)
    for i in numba.prange(n):
        row = profiles[i]
        for step in range(1, n // 2 + 1):
            j = (np.int64(i) + step) % n
            other = profiles[j]
            # A narrow sum keeps the vector lanes narrow.
            total = np.uint16(0)
            for k in range(len(row)):
                total = np.uint16(total + ((row[k] != other[k]) & (row[k] > 0) & (other[k] > 0)))
            matrix[i, j] = matrix[j, i] = total
    return matrix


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
            reach[j] = max(min(reach[j], np.float32(row[j])), taken[j])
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
