"""A tree that takes more items, and keeps its cluster numbers."""

from __future__ import annotations

from collections.abc import Callable, Sized
from os import PathLike
from threading import RLock
from typing import Any, NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ostov._batch import first_batch, later_batch, later_edges, stored_ids
from ostov._graph import as_edges
from ostov._items import Edges, Items
from ostov._native import Store, Tree, item_kind, spanning_tree
from ostov._records import Records


class Change(NamedTuple):
    """Something that a batch did to a cluster."""

    cut: str
    event: str
    """`new`, `grew` or `merged`. Other cuts than thresholds add `shrank`, `split`, `dissolved`."""
    cluster: int
    size: int
    added: int
    """How many of its items are new."""
    other: int | None
    """The cluster that it absorbed, or that it split from."""
    bridge: str | int | None
    """The new item that made a merge."""


class Placement(NamedTuple):
    """Where a new item would fall, at one cut."""

    item: str | int
    nearest: str | int | None
    """The nearest known item."""
    distance: float | None
    cut: str | None
    cluster: int | None


class Catalogue:
    """Items, their tree, and cuts of it whose cluster numbers last as items are added.

    It takes the parameters of `spanning_tree`, and `ids` for data that has none of its own. It
    keeps a copy of the items, and ids as text. Of a matrix or under a function it keeps only the
    tree, which then grows by `add_edges`.
    """

    def __init__(
        self,
        data: object,
        metric: str | Callable[[Any, Any], Any] | None = None,
        *,
        ids: ArrayLike | None = None,
        **options: Any,
    ) -> None:
        items = first_batch(data, metric, ids)
        if item_kind(metric) in ("matrix", "objects") and not isinstance(items.values, Edges):
            self._hold(Store.of_tree(spanning_tree(items, metric, **options)))
        else:
            self._hold(Store.of_items(items, metric, **options))

    @classmethod
    def from_edges(
        cls,
        sources: ArrayLike,
        targets: ArrayLike,
        weights: ArrayLike,
        n_items: int | None = None,
        **options: Any,
    ) -> Catalogue:
        """The catalogue of an edge list. It takes the parameters of `spanning_forest`."""
        return cls(as_edges(sources, targets, weights, n_items), "precomputed", **options)

    def _hold(self, store: Store) -> None:
        self._store, self._lock = store, RLock()
        self._tree: Tree | None = None

    @property
    def tree(self) -> Tree:
        """The tree of all the items so far."""
        with self._lock:
            if self._tree is None:
                self._tree = self._store.tree(stored_ids(self._store))
            return self._tree

    @property
    def ids(self) -> NDArray[Any] | None:
        """The items' ids as strings, or None."""
        return self.tree.ids

    @property
    def cuts(self) -> dict[str, NDArray[np.int32]]:
        """The cluster numbers of each cut that is kept up to date."""
        with self._lock:
            return dict(self._store.cuts())

    def cut(
        self,
        n_clusters: SupportsIndex | None = None,
        *,
        threshold: float | None = None,
        min_size: SupportsIndex = 1,
    ) -> NDArray[np.int32]:
        """Each item's cluster number, as by `Tree.cut` at first. From then on the numbers last.

        When clusters merge the oldest number survives, and the others are never used again.
        """
        with self._lock:
            return self._store.cut(n_clusters, threshold, min_size)

    def forget(
        self,
        n_clusters: SupportsIndex | None = None,
        *,
        threshold: float | None = None,
        min_size: SupportsIndex = 1,
    ) -> None:
        """Stop keeping a cut up to date, and drop its numbers."""
        with self._lock:
            self._store.forget(n_clusters, threshold, min_size)

    def add(
        self,
        data: object,
        *,
        ids: ArrayLike | None = None,
        dry_run: bool = False,
        n_jobs: int | None = None,
        device: str = "cpu",
    ) -> Records[Any]:
        """Add items, and return a `Change` for each thing that they did to a cluster.

        A data frame's columns are matched by name. A batch that is refused changes nothing.
        Nor does a `dry_run`, which returns a `Placement` for each new item and cut.
        """
        if isinstance(data, Sized) and len(data) == 0:
            return Records([])
        with self._lock:
            return self._add(later_batch(self._store, data, ids), dry_run, n_jobs, device)

    def add_edges(
        self,
        sources: ArrayLike,
        targets: ArrayLike,
        weights: ArrayLike,
        n_items: int | None = None,
        *,
        dry_run: bool = False,
        n_jobs: int | None = None,
    ) -> Records[Any]:
        """As `add`, for a catalogue of edges or of a matrix. Ends may be known or new."""
        with self._lock:
            batch = later_edges(self._store, sources, targets, weights, n_items)
            return self._add(batch, dry_run, n_jobs, "cpu")

    def _add(self, batch: Items, dry_run: bool, n_jobs: int | None, device: str) -> Records[Any]:
        if not dry_run:
            self._tree = None
            return Records(map(Change._make, self._store.add(batch, n_jobs, device)))
        known, trial = len(self._store), self._store.copy()
        trial.add(batch, n_jobs, device)
        cuts: list[tuple[Any, Any]] = trial.cuts() or [(None, None)]
        return Records(
            Placement(*nearest, cut, None if numbers is None else int(numbers[row]))
            for row, nearest in enumerate(trial.nearest(known, n_jobs), known)
            for cut, numbers in cuts
        )

    def save(self, path: str | PathLike[str], *, overwrite: bool = False) -> None:
        """Write a file for `ostov.load` and the command. It is replaced whole or not at all.

        A file that this catalogue neither read nor wrote is a `FileExistsError`, unless
        `overwrite` is set. One that another process has changed since is always an `OSError`, so
        that its batch is not lost.
        """
        with self._lock:
            self._store.save(path, overwrite)

    def __len__(self) -> int:
        with self._lock:
            return len(self._store)

    def __repr__(self) -> str:
        with self._lock:
            facts = f"n_items={len(self)}, metric={self._store.metric!r}, cuts={list(self.cuts)}"
        return f"<ostov.Catalogue {facts}>"

    def __getstate__(self) -> tuple[bytes, list[dict[str, Any]]]:
        with self._lock:
            return self._store.to_bytes(), self._store.files

    def __setstate__(self, state: tuple[bytes, list[dict[str, Any]]]) -> None:
        self._hold(Store.from_bytes(state[0]))
        self._store.files = state[1]


def load(path: str | PathLike[str]) -> Catalogue:
    """Read a file that `Catalogue.save` or the command's `--save` wrote."""
    catalogue = Catalogue.__new__(Catalogue)
    catalogue._hold(Store.load(path))
    return catalogue


# Pickles then do not depend on this file's name.
Catalogue.__module__ = "ostov"
