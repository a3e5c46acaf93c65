"""The forms in which the native module takes items, and what messages call them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]


@dataclass(frozen=True)
class Names:
    """The user's own words for rows and columns, where the data has any."""

    ids: Array | None = None
    columns: Sequence[str] | None = None
    """As messages quote them."""
    titles: Sequence[str] | None = None
    """The names of a table's columns."""
    id_title: str | None = None

    def row(self, row: int) -> str:
        if self.ids is None or row >= len(self.ids):
            return str(row)
        name = self.ids[row] if self.ids.dtype.kind == "M" else self.ids.item(row)
        return f"{row} ({name!r})"

    def column(self, column: int) -> str:
        return str(column) if self.columns is None else self.columns[column]

    def cell(self, row: int, column: int) -> str:
        return f"row {self.row(row)}, column {self.column(column)}"

    def missing(self, row: int, column: int) -> ValueError:
        return ValueError(f"{self.cell(row, column)} is missing: fill it in or leave the row out")


UNNAMED = Names()


@dataclass(frozen=True)
class Cells:
    """A table of text, as indices into the list of its distinct cells."""

    codes: Array
    texts: list[str]

    @property
    def shape(self) -> tuple[int, ...]:
        return self.codes.shape


@dataclass(frozen=True)
class Edges:
    """A graph on numbered items."""

    ends: tuple[Array, Array]
    weights: Array
    n_items: int | None

    @property
    def shape(self) -> tuple[int, ...]:
        """That of the graph's matrix, if the items are counted."""
        return () if self.n_items is None else (self.n_items, self.n_items)


@dataclass(frozen=True)
class Items:
    """Data that is ready for the native module. A list holds strings, or a function's items."""

    values: Array | Cells | Edges | list[Any]
    names: Names = UNNAMED

    @property
    def shape(self) -> tuple[int, ...]:
        return (len(self.values),) if isinstance(self.values, list) else self.values.shape
