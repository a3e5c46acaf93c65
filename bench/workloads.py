"""The jobs that ostov is timed on, each with the peers that do it fastest."""

from collections.abc import Callable
from dataclasses import dataclass

import peers
from shapes import Array, Shape, blobs, lattice, normal, repeats, sheet, spectrum, uniform

Job = Callable[[Array], Array]


@dataclass(frozen=True)
class Workload:
    shape: Shape
    rows: int
    columns: int
    peers: dict[str, Job]
    metric: str = "euclidean"


QUITEFAST: dict[str, Job] = {"quitefastmst": peers.quitefast}
BRUTE: dict[str, Job] = {"quitefastmst, brute": peers.quitefast_brute}
FASTCLUSTER: dict[str, Job] = {"fastcluster": peers.fastcluster_vector}
BLAS: dict[str, Job] = {"BLAS + Prim": peers.blas_prim}

GROUPS = {
    "narrow": [
        Workload(normal, 100, 2, QUITEFAST | FASTCLUSTER),
        Workload(normal, 2000, 8, QUITEFAST | FASTCLUSTER),
        Workload(uniform, 1_000_000, 2, QUITEFAST),
        Workload(lattice, 490_000, 2, QUITEFAST),
        Workload(repeats, 500_000, 2, QUITEFAST),
        Workload(blobs, 1_000_000, 3, QUITEFAST),
        Workload(normal, 300_000, 5, QUITEFAST),
        Workload(blobs, 100_000, 10, QUITEFAST),
    ],
    "wide": [
        Workload(normal, 1000, 300, QUITEFAST | BLAS),
        Workload(normal, 30_000, 16, BRUTE | BLAS),
        Workload(blobs, 30_000, 32, BRUTE | BLAS),
        Workload(normal, 20_000, 128, BLAS),
        Workload(sheet, 20_000, 784, BLAS),
        Workload(spectrum, 20_000, 384, {"BLAS + Prim": peers.blas_prim_cosine}, "cosine"),
        Workload(blobs, 15_000, 64, {"genieclust": peers.genie_manhattan}, "manhattan"),
    ],
}
