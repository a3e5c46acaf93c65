"""The user's data as a catalogue keeps it, and in step with what the catalogue already holds."""

from __future__ import annotations

from collections.abc import Set
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ostov._cells import as_categories
from ostov._columns import as_text, is_column, is_missing, is_text, to_numpy
from ostov._graph import as_edges
from ostov._items import UNNAMED, Array, Edges, Items, Names
from ostov._native import Store, is_id
from ostov._read import as_items
from ostov._table import Table, is_table


@dataclass(frozen=True)
class _Continued(Names):
    """The library counts a batch's rows on from the known ones."""

    store: Store | None = None
    known: int = 0

    def row(self, row: int) -> str:
        if row >= self.known or self.store is None:
            return super().row(row - self.known)
        return f"{Names(stored_ids(self.store)).row(row)} of the catalogue"


def stored_ids(store: Store) -> Array | None:
    ids = store.ids()
    return None if ids is None else np.array(ids, object)


def first_batch(data: Any, metric: object, ids: Any) -> Items:
    return _named(as_items(data, metric), ids)


def later_batch(store: Store, data: Any, ids: Any) -> Items:
    if store.kind == "edges":
        raise TypeError("this catalogue keeps distances and no items: use add_edges")
    if is_table(data):
        data = replace(Table.of(data), settled=frozenset(store.columns or ()))
        titles = list(map(str, data.titles))
        if store.id_column in titles and data.width > 1:
            data = data.with_ids_from(titles.index(store.id_column))
            ids = data.ids if ids is None else ids
    items = as_items(data, store.metric)
    found = items.names
    is_numbering = found.ids is not None and not (is_text(found.ids) or is_id(found.id_title or ""))
    if is_numbering and not store.has_ids:
        # Such as the index of `frame[100:]`.
        items = replace(items, names=replace(found, ids=None))
    items = _as_cells(_named(items, ids), store.kind)
    names = items.names
    is_matched = store.columns is not None and names.titles is not None
    columns = list(map(repr, store.columns or ())) if is_matched else names.columns
    return replace(
        items, names=_Continued(names.ids, columns, names.titles, None, store, len(store))
    )


def _named(items: Items, given: Any) -> Items:
    """The items with their ids as text."""
    ids = items.names.ids if given is None else to_numpy(given) if is_column(given) else given
    if ids is None:
        return items
    if isinstance(ids, str | Set):
        raise TypeError(f"ids must be a sequence with an id for each item, not {ids!r}")
    ids = list(ids)
    for row, name in enumerate(ids):
        if is_missing(name):
            raise ValueError(f"the id of row {row} is missing")
    texts = np.array(list(map(as_text, ids)), object)
    return replace(items, names=replace(items.names, ids=texts))


def _as_cells(items: Items, kind: str) -> Items:
    if not isinstance(items.values, np.ndarray) or kind != "categories":
        return items
    return replace(as_categories(items.values.reshape(len(items.values), -1)), names=items.names)


def later_edges(store: Store, sources: Any, targets: Any, weights: Any, n_items: Any) -> Items:
    """Edges on the catalogue's own numbering, in which new ids follow the known ones."""
    items = as_edges(sources, targets, weights, n_items)
    edges, known, ids = items.values, store.ids(), items.names.ids
    assert isinstance(edges, Edges)
    if known is not None and ids is not None:
        rows = {name: row for row, name in enumerate(known)}
        numbers = np.array([rows.setdefault(name, len(rows)) for name in ids], np.uint32)
        ends = numbers[edges.ends[0]], numbers[edges.ends[1]]
        return Items(Edges(ends, edges.weights, len(rows)), Names(np.array(list(rows), object)))
    if ids is not None or (known is not None and len(edges.weights)):
        wanted = "numbers, as it has no ids" if known is None else "strings, as it has ids"
        raise TypeError(f"the ends of this catalogue's edges must be {wanted}")
    highest = max(int(end.max(initial=0)) for end in edges.ends)
    if n_items is None and highest < len(store) + 2 * len(edges.weights):
        edges = replace(edges, n_items=max(len(store), highest + 1))
    return Items(edges, UNNAMED if known is None else Names(np.array(known, object)))
