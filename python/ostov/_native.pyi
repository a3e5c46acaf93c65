from collections.abc import Callable, Sequence
from os import PathLike
from typing import Any, SupportsIndex, TypeAlias, final

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike, NDArray

from ostov._insight import Candidate, Cluster, Explanation
from ostov._items import Edges, Items
from ostov._records import Records
from ostov._spacing import Spacing

__all__ = [
    "VERSION",
    "Densities",
    "GhsShard",
    "Layout",
    "Solver",
    "Store",
    "Tree",
    "check_cut",
    "check_genie",
    "check_hdbscan",
    "code_columns",
    "dendrogram",
    "id_columns",
    "is_call",
    "is_id",
    "is_locus",
    "item_kind",
    "measure",
    "near_ids",
    "number_rows",
    "number_strings",
    "outlines",
    "palette",
    "path",
    "place_columns",
    "restore_tree",
    "run_command",
    "scan",
    "spacing_curve",
    "spanning_forest",
    "spanning_tree",
    "suggested_clusters",
    "write_report",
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
    def metric(self) -> str | None: ...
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
    def scan(self) -> Records[Candidate]: ...
    def clusters(self, labels: ArrayLike) -> Records[Cluster]: ...
    def path(self, a: object, b: object, *, by_id: bool = False) -> NDArray[np.int64]: ...
    def explain(self, a: object, b: object, *, by_id: bool = False) -> Explanation: ...
    def plot(
        self, labels: ArrayLike | None = None, data: object = None, *, ax: Axes | None = None
    ) -> Axes: ...
    def plot_dendrogram(
        self, labels: ArrayLike | None = None, *, max_leaves: int = 40, ax: Axes | None = None
    ) -> Axes: ...
    def plot_spacing(self, *, ax: Axes | None = None) -> Axes: ...
    def report(
        self,
        path: str | PathLike[str],
        labels: ArrayLike | None = None,
        data: object = None,
        *,
        title: str = "",
    ) -> None: ...

@final
class GhsShard:
    def __new__(cls, pickled: bytes) -> GhsShard: ...
    def __getnewargs__(self) -> tuple[bytes]: ...
    @staticmethod
    def deal(borders: Sequence[int], edges: _Forest) -> list[_Forest]: ...
    @staticmethod
    def start(borders: Sequence[int], number: int, hands: Sequence[_Forest]) -> GhsShard: ...
    def receive(self, mail: Sequence[bytes]) -> GhsShard: ...
    def addressees(self) -> list[int]: ...
    def mail(self, addressee: int) -> bytes: ...
    def messages(self) -> int: ...
    def forest(self) -> _Forest: ...

@final
class Layout:
    def __new__(
        cls, tree: Tree, points: NDArray[Any] | None = None, titles: Sequence[str] | None = None
    ) -> Layout: ...
    @property
    def axes(self) -> list[str] | None: ...
    @property
    def aspect(self) -> float | None: ...
    def positions(self) -> NDArray[np.float64]: ...
    def lines(self, tree: Tree) -> tuple[NDArray[np.float64], NDArray[np.uintp]]: ...

_Rows: TypeAlias = NDArray[np.uint32]
_Forest: TypeAlias = tuple[_Rows, _Rows, NDArray[np.float64]]

@final
class Solver:
    def __new__(
        cls,
        metric: object,
        algorithm: str,
        max_distance: float | None,
        n_jobs: int | None,
        similarity: bool,
        *,
        p: float | None = None,
        box: ArrayLike | None = None,
        unit: str | None = None,
        tolerance: float | None = None,
        packed: bool = False,
        min_called: float | None = None,
    ) -> Solver: ...
    @property
    def name(self) -> str | None: ...
    @property
    def has_cells(self) -> bool: ...
    def span(self, data: NDArray[Any], rows: _Rows) -> _Forest: ...
    def across(
        self,
        data: NDArray[Any],
        rows: _Rows,
        sides: NDArray[np.bool_],
        known: Sequence[_Forest] | None = None,
    ) -> _Forest: ...
    def cuts(self, sample: NDArray[Any], cells: int) -> bytes: ...
    def deal(self, cuts: bytes, data: NDArray[Any], ends: Sequence[int]) -> list[_Rows]: ...
    def chart(self, data: NDArray[Any], rows: _Rows) -> tuple[_Forest, bytes, _Rows, bytes]: ...
    def atlas(self, charts: Sequence[bytes | None], leaders: NDArray[Any]) -> bytes: ...
    def borders(
        self, atlas: bytes, cell: int, data: NDArray[Any], groups: bytes
    ) -> list[tuple[int, _Rows]]: ...
    def check(self, edges: Edges, merged: bool) -> tuple[_Forest, int]: ...
    @staticmethod
    def count_items(items: int, rows: int) -> int: ...
    def merge(self, forests: Sequence[_Forest]) -> _Forest: ...
    def finish(
        self, n_items: int, forests: Sequence[_Forest], ids: NDArray[Any] | None = None
    ) -> Tree: ...

@final
class Store:
    @staticmethod
    def of_items(
        items: Items,
        metric: object,
        *,
        algorithm: str = "auto",
        max_distance: float | None = None,
        min_samples: SupportsIndex = 1,
        n_jobs: int | None = None,
        similarity: bool = False,
        p: float | None = None,
        box: ArrayLike | None = None,
        unit: str | None = None,
        tolerance: float | None = None,
        packed: bool = False,
        min_called: float | None = None,
        device: str = "cpu",
    ) -> Store: ...
    @staticmethod
    def of_tree(tree: Tree) -> Store: ...
    @staticmethod
    def load(path: str | PathLike[str]) -> Store: ...
    @staticmethod
    def from_bytes(bytes: bytes) -> Store: ...
    def save(self, path: str | PathLike[str], overwrite: bool) -> None: ...
    def to_bytes(self) -> bytes: ...
    def copy(self) -> Store: ...
    def add(self, items: Items, n_jobs: int | None, device: str) -> list[tuple[Any, ...]]: ...
    def nearest(
        self, known: int, n_jobs: int | None
    ) -> list[tuple[str | int, str | int | None, float | None]]: ...
    def cut(
        self, n_clusters: SupportsIndex | None, threshold: float | None, min_size: SupportsIndex
    ) -> NDArray[np.int32]: ...
    def forget(
        self, n_clusters: SupportsIndex | None, threshold: float | None, min_size: SupportsIndex
    ) -> None: ...
    files: list[dict[str, Any]]
    def cuts(self) -> list[tuple[str, NDArray[np.int32]]]: ...
    def tree(self, ids: NDArray[Any] | None) -> Tree: ...
    def ids(self) -> list[str] | None: ...
    @property
    def has_ids(self) -> bool: ...
    @property
    def id_column(self) -> str | None: ...
    @property
    def columns(self) -> list[str] | None: ...
    @property
    def kind(self) -> str: ...
    @property
    def metric(self) -> str: ...
    def __len__(self) -> int: ...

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
    device: str = "cpu",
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
def code_columns(titles: Sequence[str]) -> tuple[list[int], list[int]]: ...
def id_columns(titles: Sequence[str]) -> list[int]: ...
def is_call(cell: str) -> bool | None: ...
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
    metric: tuple[str, str | None] | None = None,
) -> Tree: ...
def run_command(arguments: Sequence[str]) -> int: ...
def scan(tree: Tree) -> list[tuple[Any, ...]]: ...
def outlines(
    tree: Tree, labels: NDArray[np.int32]
) -> list[tuple[int, int, int, float | None, int | None, float | None]]: ...
def path(tree: Tree, a: int, b: int) -> tuple[list[int], list[float], int | None] | None: ...
def near_ids(unknown: str, ids: Sequence[str]) -> list[str]: ...
def palette(labels: NDArray[np.int32]) -> list[tuple[int, int, str]]: ...
def dendrogram(
    tree: Tree, labels: NDArray[np.int32], max_leaves: int
) -> tuple[
    list[tuple[list[list[float]], str | None]], list[tuple[int, int, str | None]], float
]: ...
def spacing_curve(tree: Tree) -> list[tuple[int, float]]: ...
def suggested_clusters(tree: Tree) -> int: ...
def measure(tree: Tree) -> str: ...
def write_report(
    tree: Tree,
    path: str | PathLike[str],
    labels: NDArray[np.int32],
    layout: Layout,
    ids: Sequence[str] | None,
    title: str,
) -> None: ...
