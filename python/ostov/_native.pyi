from collections.abc import Callable, Sequence
from typing import Any, SupportsIndex, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ostov._spacing import Spacing

__all__ = [
    "VERSION",
    "Densities",
    "Tree",
    "check_cut",
    "check_genie",
    "check_hdbscan",
    "is_id",
    "is_locus",
    "item_kind",
    "number_rows",
    "number_strings",
    "place_columns",
    "restore_tree",
    "run_command",
    "spanning_forest",
    "spanning_tree",
]

VERSION: str

@final
class Densities:
    @property
    def labels(self) -> NDArray[np.int32]: ...
    @property
    def probabilities(self) -> NDArray[np.float64]: ...
    @property
    def outlier_scores(self) -> NDArray[np.float64]: ...
    @property
    def condensed_tree(self) -> NDArray[np.void]: ...

@final
class Tree:
    @property
    def edges(self) -> NDArray[np.int64]: ...
    @property
    def weights(self) -> NDArray[np.float64]: ...
    @property
    def ids(self) -> NDArray[Any] | None: ...
    @property
    def similarity(self) -> bool: ...
    @property
    def n_items(self) -> int: ...
    @property
    def n_parts(self) -> int: ...
    @property
    def max_distance(self) -> float | None: ...
    @property
    def min_samples(self) -> int: ...
    @property
    def total_weight(self) -> float | None: ...
    def cut(
        self,
        n_clusters: SupportsIndex | None = None,
        *,
        threshold: float | None = None,
        min_size: SupportsIndex = 1,
    ) -> NDArray[np.int32]: ...
    def genie(
        self, n_clusters: SupportsIndex, gini_threshold: float = 0.3, *, min_size: SupportsIndex = 1
    ) -> NDArray[np.int32]: ...
    def hdbscan(
        self,
        min_cluster_size: SupportsIndex = 5,
        *,
        cluster_selection_method: str = "eom",
        cluster_selection_epsilon: float = 0.0,
        max_cluster_size: SupportsIndex | None = None,
        allow_single_cluster: bool = False,
    ) -> Densities: ...
    def spacing(self, n_clusters: SupportsIndex) -> Spacing | None: ...
    def linkage(self) -> NDArray[np.float64]: ...

def spanning_tree(
    data: object,
    metric: str | Callable[[Any, Any], Any] | None = None,
    algorithm: str = "auto",
    max_distance: float | None = None,
    min_samples: SupportsIndex = 1,
    n_jobs: int | None = None,
    *,
    similarity: bool = False,
    p: float | None = None,
    box: ArrayLike | None = None,
    unit: str | None = None,
    tolerance: float | None = None,
    packed: bool = False,
    min_called: float | None = None,
) -> Tree: ...
def spanning_forest(
    sources: ArrayLike,
    targets: ArrayLike,
    weights: ArrayLike,
    n_items: SupportsIndex | None = None,
    similarity: bool = False,
    algorithm: str = "auto",
    *,
    max_distance: float | None = None,
    min_samples: SupportsIndex = 1,
    n_jobs: int | None = None,
) -> Tree: ...
def check_cut(
    n_items: int,
    n_clusters: SupportsIndex | None,
    threshold: float | None,
    min_size: SupportsIndex,
    metric: object,
) -> None: ...
def check_genie(n_items: int, n_clusters: SupportsIndex, gini_threshold: float) -> None: ...
def check_hdbscan(
    n_items: int,
    min_cluster_size: SupportsIndex,
    cluster_selection_method: str,
    cluster_selection_epsilon: float,
    max_cluster_size: SupportsIndex | None,
    allow_single_cluster: bool,
) -> None: ...
def item_kind(metric: object) -> str: ...
def is_id(title: str) -> bool: ...
def is_locus(title: str) -> bool: ...
def place_columns(titles: Sequence[str]) -> list[int] | None: ...
def number_strings(values: list[Any]) -> tuple[NDArray[np.uint32], NDArray[np.uintp]] | None: ...
def number_rows(
    table: NDArray[np.uint8],
) -> tuple[NDArray[np.uint32], NDArray[np.uintp]] | None: ...
def restore_tree(
    n_items: int,
    edges: NDArray[np.int64],
    weights: NDArray[np.float64],
    max_distance: float | None,
    ids: NDArray[Any] | None = None,
    meaning: tuple[bool, int, bool] | None = None,
) -> Tree: ...
def run_command(arguments: Sequence[str]) -> int: ...
