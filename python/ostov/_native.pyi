from collections.abc import Sequence
from typing import SupportsIndex, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ostov._spacing import Spacing

__all__ = ["VERSION", "Tree", "check_cut", "restore_tree", "run_command", "spanning_tree"]

VERSION: str

@final
class Tree:
    @property
    def edges(self) -> NDArray[np.int64]: ...
    @property
    def weights(self) -> NDArray[np.float64]: ...
    @property
    def n_items(self) -> int: ...
    @property
    def n_parts(self) -> int: ...
    @property
    def max_distance(self) -> float | None: ...
    @property
    def total_weight(self) -> float | None: ...
    def cut(
        self, n_clusters: SupportsIndex | None = None, *, threshold: float | None = None
    ) -> NDArray[np.int32]: ...
    def spacing(self, n_clusters: SupportsIndex) -> Spacing | None: ...
    def linkage(self) -> NDArray[np.float64]: ...

def spanning_tree(
    data: ArrayLike,
    metric: str | None = None,
    algorithm: str = "auto",
    max_distance: float | None = None,
    *,
    n_jobs: int | None = None,
    p: float | None = None,
) -> Tree: ...
def check_cut(n_items: int, n_clusters: SupportsIndex | None, threshold: float | None) -> None: ...
def restore_tree(
    n_items: int, edges: NDArray[np.int64], weights: NDArray[np.float64], max_distance: float | None
) -> Tree: ...
def run_command(arguments: Sequence[str]) -> int: ...
