"""The tables that methods return."""

from __future__ import annotations

from typing import Any, TypeVar

_Row = TypeVar("_Row", bound=tuple[Any, ...])
_MOST_PRINTED = 30


class Records(list[_Row]):
    """A list of named tuples that prints as a table. `pandas.DataFrame` takes it as it is."""

    def __getitem__(self, at: Any) -> Any:
        found = super().__getitem__(at)
        return Records(found) if isinstance(at, slice) else found

    def __repr__(self) -> str:
        if not self:
            return "(no rows)"
        header = self[0]._fields
        rows = [header, *(tuple(map(_cell, row)) for row in self[:_MOST_PRINTED])]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join(map(str.rjust, row, widths)).rstrip() for row in rows]
        if len(self) > _MOST_PRINTED:
            lines.append(f"... and {len(self) - _MOST_PRINTED} more")
        return "\n".join(lines)


def _cell(value: object) -> str:
    if value is None or isinstance(value, bool):
        return "*" if value else ""
    # Floats print in full: a rounded threshold would give another cut.
    return str(value)
