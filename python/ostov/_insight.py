"""What a tree tells about its clusters, in terms of its ids. `Tree` documents the functions."""

from __future__ import annotations

import operator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ostov import _native
from ostov._items import Array, Names
from ostov._native import Tree
from ostov._records import Records


class Candidate(NamedTuple):
    """A cut worth considering."""

    n_clusters: int
    major: int
    """How many of the clusters are more than specks."""
    threshold: float
    """The tightest that gives this cut."""
    spacing: float | None
    gap: float | None
    """From the threshold to the spacing."""
    clear_gap: float | None
    """The same, if the last few strays to join are not counted. Cuts are ranked by this."""
    largest: int
    singletons: int
    widest: bool
    """Whether the gap is among the widest, if a few strays are not counted."""


class Cluster(NamedTuple):
    """The outline of a cluster."""

    label: int
    size: int
    representative: Any
    """The item in its middle."""
    longest_edge: float | None
    nearest: int | None
    """The label of the nearest item outside it."""
    distance: float | None


class Step(NamedTuple):
    """An edge on a path."""

    source: Any
    target: Any
    weight: float


class Explanation(NamedTuple):
    """Why two items are joined. The last two fields are None from an item to itself."""

    steps: Records[Step]
    weakest: Step | None
    threshold: float | None
    """The items share a cluster at this threshold, and part at any tighter one."""

    def __repr__(self) -> str:
        if self.weakest is None:
            return "It is the same item."
        return (
            f"{self.steps!r}\nThe weakest link is from {self.weakest.source} to "
            f"{self.weakest.target}: they part at any threshold tighter than {self.threshold}."
        )


def scan(tree: Tree) -> Records[Candidate]:
    return Records(map(Candidate._make, _native.scan(tree)))


def clusters(tree: Tree, labels: Any) -> Records[Cluster]:
    outlines = _native.outlines(tree, as_labels(tree, labels))
    names = item_names(tree, [outline[2] for outline in outlines])
    return Records(
        Cluster(label, size, name, longest, nearest, distance)
        for (label, size, _, longest, nearest, distance), name in zip(outlines, names, strict=True)
    )


def path(tree: Tree, a: Any, b: Any, by_id: bool) -> NDArray[np.int64]:
    return np.array(_walk(tree, a, b, by_id)[0], np.int64)


def explain(tree: Tree, a: Any, b: Any, by_id: bool) -> Explanation:
    rows, weights, weakest = _walk(tree, a, b, by_id)
    names = item_names(tree, rows)
    steps = Records(map(Step, names, names[1:], weights))
    if weakest is None:
        return Explanation(steps, None, None)
    return Explanation(steps, steps[weakest], weights[weakest])


def item_names(tree: Tree, rows: list[int]) -> list[Any]:
    if tree.ids is None:
        return rows
    # `tolist` would turn times into integers.
    return list(tree.ids[rows]) if tree.ids.dtype.kind in "mM" else tree.ids[rows].tolist()


def as_labels(tree: Tree, labels: Any) -> NDArray[np.int32]:
    """Checked labels, by default those of the cut at the widest gap."""
    if labels is None:
        return tree.cut(_native.suggested_clusters(tree))
    array = np.asarray(labels)
    if array.shape != (tree.n_items,):
        raise ValueError(
            f"expected a label for each of the {tree.n_items} items, as from tree.cut, "
            f"not the shape {array.shape}"
        )
    if array.dtype.kind not in "iu" or (array.astype(np.int32) != array).any():
        raise TypeError(f"labels must be integers that fit 32 bits, but these are {array.dtype}")
    return array.astype(np.int32)


def _walk(tree: Tree, a: Any, b: Any, by_id: bool) -> tuple[list[int], list[float], int | None]:
    start, end = _row(tree, a, by_id), _row(tree, b, by_id)
    if found := _native.path(tree, start, end):
        return found
    names = Names(tree.ids)
    limit = "" if tree.max_distance is None else f" within the max_distance of {tree.max_distance}"
    raise ValueError(f"items {names.row(start)} and {names.row(end)} are not connected{limit}")


def _row(tree: Tree, item: Any, by_id: bool) -> int:
    if isinstance(item, int | np.integer) and not by_id:
        if not 0 <= item < tree.n_items:
            advice = "" if tree.ids is None else ": if it is an id, pass by_id=True"
            raise ValueError(f"there is no row {item} among {tree.n_items} items{advice}")
        return operator.index(item)
    if tree.ids is None:
        raise ValueError(f"the tree has no ids, so give a row number in place of {item!r}")
    return _find(tree.ids, item)


def _find(ids: Array, item: Any) -> int:
    texts = list(map(str, ids))
    # By text, since a saved file keeps every id that way.
    uses = texts.count(str(item))
    if uses == 1:
        return texts.index(str(item))
    if uses:
        raise ValueError(f"{uses} items have the id {item!r}: give a row number")
    near = " or ".join(map(repr, _native.near_ids(str(item), texts)))
    raise ValueError(f"no item has the id {item!r}" + (f"; did you mean {near}?" if near else ""))
