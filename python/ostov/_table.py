"""A pandas, Polars or Arrow table: which column holds the ids, and which the data."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ostov._columns import computed, is_nested, is_text, to_numpy, without_nulls
from ostov._items import Array, Items, Names
from ostov._native import code_columns, id_columns
from ostov._points import as_points, check_shape, join_columns

# Those of pandas, Polars and Arrow.
_DEFAULT_TITLE = re.compile(r"(column_|f)?\d+")


def is_table(data: Any) -> bool:
    # Ask the type: a data frame has an attribute for each of its columns.
    return hasattr(type(data), "columns")


def titles_of(table: Any) -> list[Any]:
    return list(table.column_names if hasattr(type(table), "column_names") else table.columns)


@dataclass(frozen=True)
class Table:
    """Some columns of a data frame, or a lone column."""

    source: Any
    positions: Sequence[int]
    titles: Sequence[Any]
    ids: Array | None
    id_title: str | None = None
    settled: frozenset[str] = frozenset()
    """The titles that an earlier batch showed to be data, whatever they look like."""

    @staticmethod
    def of(data: Any) -> Table:
        """Every column. A pandas index gives the ids, unless it only counts the rows."""
        if isinstance(data, Table):
            return data
        data = computed(data)
        if not hasattr(type(data), "__len__"):
            raise TypeError(f"a {type(data).__name__} holds no rows yet: collect it first")
        titles = titles_of(data) if is_table(data) else [getattr(data, "name", None) or 0]
        check_shape((len(data), len(titles)))
        table = Table(data, range(len(titles)), titles, None)
        if not hasattr(type(data), "iloc") or counts_from_zero(data.index):
            return table
        name = data.index.name
        return replace(
            table, ids=np.array(data.index), id_title=None if name is None else str(name)
        )

    @property
    def width(self) -> int:
        return len(self.positions)

    @property
    def names(self) -> Names:
        titles = [str(title) for title in self.titles] if is_table(self.source) else None
        return Names(self.ids, [repr(title) for title in self.titles], titles, self.id_title)

    @property
    def is_untitled(self) -> bool:
        """Whether the titles are just numbers, as a table gets them when it has no header."""
        return all(_DEFAULT_TITLE.fullmatch(str(title)) for title in self.titles)

    @property
    def names_rows(self) -> bool:
        """Whether the ids are more than what filtering leaves of pandas' row numbers."""
        return self.ids is not None and (self.id_title is not None or is_text(self.ids))

    @property
    def indexes(self) -> list[str]:
        """The titles under which an Arrow table keeps the index of a pandas frame."""
        is_arrow = hasattr(type(self.source), "column_names")
        frame = (is_arrow and self.source.schema.pandas_metadata) or {}
        return [level for level in frame.get("index_columns", []) if isinstance(level, str)]

    def is_open(self, at: int) -> bool:
        """Whether a column may yet turn out not to be data."""
        return str(self.titles[at]) not in self.settled

    def column(self, at: int) -> Any:
        if not is_table(self.source):
            return self.source
        if hasattr(type(self.source), "iloc"):
            return self.source.iloc[:, self.positions[at]]
        if hasattr(type(self.source), "column_names"):
            return self.source.column(self.positions[at])
        return self.source[self.titles[at]]

    def columns(self) -> list[Any]:
        if self.width == 0:
            raise ValueError(
                "the table has no column of data, only ids: rename any column that is data"
            )
        return [self.column(at) for at in range(self.width)]

    def select(self, columns: Iterable[int]) -> Table:
        kept = list(columns)
        positions, titles = [self.positions[at] for at in kept], [self.titles[at] for at in kept]
        return replace(self, positions=positions, titles=titles)

    def with_ids_from(self, column: int) -> Table:
        rest = self.select(at for at in range(self.width) if at != column)
        ids = to_numpy(self.column(column)).copy()
        return replace(rest, ids=ids, id_title=str(self.titles[column]))

    def id_columns(self) -> list[int]:
        """The columns named like ids, with a plain `id` or PLINK's `IID` first."""
        if not is_table(self.source):
            return []
        titles = list(map(str, self.titles))
        # Polars has no title for an index that pandas saved.
        named, indexes = set(id_columns(titles)), {"", *self.indexes}
        found = [at for at, title in enumerate(titles) if at in named or title in indexes]
        found = [at for at in found if self.is_open(at)]
        return sorted(found, key=lambda at: titles[at].lower() not in ("id", "iid"))

    def without_ids(self) -> Table:
        """Leave out every column that is named like an id, and take the ids from the likeliest."""
        found = self.id_columns()
        if not found:
            return self
        for at in found:
            self._refuse_doubtful_id(at)
        rest = [at for at in range(self.width) if at not in found]
        return self.select([found[0], *rest]).with_ids_from(0)

    def features(self) -> Table:
        """The columns other than ids, unless the numbers of one may be mere codes."""
        table = self.without_ids()
        if table.width > 1:
            classes, counters = code_columns(list(map(str, table.titles)))
            for at in filter(table.is_open, classes + counters):
                table._refuse_codes(at, is_class=at in classes)
        return table

    def _refuse_codes(self, at: int, *, is_class: bool) -> None:
        values = to_numpy(self.column(at))
        if values.dtype.kind not in "biuf" or values.ndim > 1 or _has_fractions(values):
            return
        if is_class and {"source", "target"} <= {str(title).lower() for title in self.titles}:
            raise ValueError(
                "columns named source and target hold edges: give them to spanning_forest, or "
                "rename them if they are coordinates"
            )
        if is_class or (len(values) >= 3 and values[0] in (0, 1) and (np.diff(values) == 1).all()):
            sign = "is named like a class or an outcome" if is_class else "counts the rows"
            raise ValueError(
                f"column {self.titles[at]!r} {sign}: drop it or, if it is data, rename it"
            )

    def _refuse_doubtful_id(self, at: int) -> None:
        """Python has no notice to say what was left out, so `key` or `row` must look the part."""
        title, column = str(self.titles[at]), self.column(at)
        if title.lower() == "id" or title in self.indexes or is_text(column):
            return
        values = to_numpy(column)
        may_repeat = "id" in title.lower() or values.dtype.kind not in "iuf"
        if _has_fractions(values) or not (may_repeat or np.diff(np.sort(values)).all()):
            raise ValueError(
                f"column {title!r} is named like an id, but its numbers could be coordinates: "
                "drop it if it is an id, and rename it if it is not"
            )

    def block(self) -> Array | None:
        """The columns at once, if pandas holds them all in one type of NumPy numbers."""
        frame = self.source
        if not (is_table(frame) and hasattr(type(frame), "iloc")):
            return None
        if list(self.positions) != list(range(frame.shape[1])):
            frame = frame.iloc[:, self.positions]
        dtypes = set(frame.dtypes)
        is_plain = all(isinstance(dtype, np.dtype) and dtype.kind in "biuf" for dtype in dtypes)
        return np.asarray(frame) if is_plain and len(dtypes) == 1 else None

    def vectors(self) -> Items:
        """A row of numbers for each item, from every column or from one column of lists."""
        names = self.names
        if (block := self.block()) is not None:
            return Items(as_points(block, names), names)
        columns = self.columns()
        if any(map(is_nested, columns)):
            others = self.select(at for at, column in enumerate(columns) if not is_text(column))
            return others._embeddings()
        arrays = [without_nulls(column, names, at) for at, column in enumerate(columns)]
        points = join_columns(arrays, names) if is_table(self.source) else arrays[0]
        return Items(as_points(points, names), names)

    def _embeddings(self) -> Items:
        names = self.names
        if self.width > 1:
            raise ValueError(
                "a column of lists is a whole vector, so it cannot stand beside other data: "
                f"keep one of the columns {', '.join(map(names.column, range(self.width)))}"
            )
        lists = without_nulls(self.column(0), names, 0)
        length = len(lists[0])
        if lists.ndim == 1:
            for row, vector in enumerate(lists):
                if not hasattr(vector, "__len__") or len(vector) != length:
                    raise ValueError(
                        f"{names.cell(row, 0)} is not a list of {length} numbers, as row 0 is"
                    )
        columns = [f"{names.column(0)}[{at}]" for at in range(length)]
        names = replace(names, columns=columns, titles=None)
        return Items(as_points(list(lists) if lists.ndim == 1 else lists, names), names)


def _has_fractions(values: Array) -> bool:
    return values.dtype.kind == "f" and bool((np.floor(values) < values).any())


def counts_from_zero(index: Any) -> bool:
    """Whether a pandas index is the one that a table gets when none is given."""
    return getattr(index, "start", None) == 0 and getattr(index, "step", None) == 1
