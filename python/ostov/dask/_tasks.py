"""What every task graph here is made of."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from typing import Any
from uuid import uuid4

import dask
import numpy as np
from dask.delayed import Delayed

from ostov._items import Array
from ostov._native import Solver

Forest = tuple[Array, Array, Array]
"""Sources, targets and distances. The ends are rows of the whole data, in uint32."""

Options = partial[Solver]
"""Makes the solver on a worker."""

NO_EDGES: Forest = (np.empty(0, np.uint32), np.empty(0, np.uint32), np.empty(0))

_FAN_IN = 4
_NAMED_ROWS = re.compile(r"(?:rows?|items) \d+(?: and \d+)?")


def task(function: Callable[..., Any], *arguments: Any, outputs: int | None = None) -> Any:
    """A `Delayed` call. One that has several `outputs` can be unpacked."""
    # Lists are spread out, since Dask would copy the graphs in one.
    lengths = [len(argument) if isinstance(argument, list) else None for argument in arguments]
    flat = chain(*(given if isinstance(given, list) else [given] for given in arguments))
    name = "ostov-" + function.__name__.strip("_").replace("_", "-")
    call = dask.delayed(partial(_call, function, lengths), name=name, nout=outputs)
    return call(*flat, dask_key_name=f"{name}-{uuid4().hex}")


def _call(function: Callable[..., Any], lengths: list[int | None], *flat: Any) -> Any:
    rest = map(aligned, flat)
    try:
        return function(*(next(rest) if n is None else list(islice(rest, n)) for n in lengths))
    except BaseException as error:
        # A panic is no `Exception`, and a client would wait for its task for ever.
        if type(error).__name__ == "PanicException":
            raise RuntimeError(f"a bug in ostov stopped a task: {error}") from None
        raise


def aligned(value: Any) -> Any:
    """An array that came over the network may start at any byte, and then Rust cannot borrow it."""
    if isinstance(value, tuple):
        return getattr(type(value), "_make", tuple)(map(aligned, value))
    # NumPy calls an empty array aligned wherever it lies.
    is_adrift = isinstance(value, np.ndarray) and not (value.size and value.flags.aligned)
    return value.copy() if is_adrift else value


def reduce(function: Callable[..., Any], parts: list[Delayed], *arguments: Any) -> Any:
    """A tree of tasks, each of which gives `function` a few neighbouring parts."""
    while len(parts) > 1:
        groups = [parts[at : at + _FAN_IN] for at in range(0, len(parts), _FAN_IN)]
        parts = [task(function, group, *arguments) if group[1:] else group[0] for group in groups]
    return parts[0]


def merge(forests: list[Forest], options: Options) -> Forest:
    return options().merge(forests)


def even_bounds(count: int, parts: int) -> list[int]:
    """Where each of so many `parts` starts, and where the last ends."""
    return [count * part // parts for part in range(parts + 1)]


@contextmanager
def rows_named(rows: Array) -> Iterator[None]:
    """Make an error about a part's rows name them as they are in the whole data."""
    try:
        yield
    except (TypeError, ValueError) as error:
        if type(error) in (TypeError, ValueError) and (named := _NAMED_ROWS.match(str(error))):
            start = re.sub(r"\d+", lambda row: str(rows[int(row[0])]), named[0])
            error.args = (start + str(error)[named.end() :],)
        raise
