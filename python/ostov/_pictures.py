"""Reports, and drawing on Matplotlib's axes. `Tree` documents the functions."""

from __future__ import annotations

from os import PathLike
from typing import TYPE_CHECKING, Any

import numpy as np

from ostov import _native
from ostov._columns import as_text
from ostov._insight import as_labels, item_names
from ostov._items import Array
from ostov._native import Layout, Tree
from ostov._read import as_items

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_INK, _MUTED = "#222222", "#666666"
_MOST_IN_LEGEND = 10
_MOST_NAMED = 20
# More marks than this make a PDF or SVG large, so they go in as an image.
_MOST_VECTOR_MARKS = 10_000


def report(tree: Tree, path: str | PathLike[str], labels: Any, data: Any, title: str) -> None:
    ids = None if tree.ids is None else list(map(as_text, tree.ids))
    _native.write_report(tree, path, as_labels(tree, labels), _layout(tree, data), ids, title)


def plot(tree: Tree, labels: Any, data: Any, ax: Axes | None) -> Axes:
    labels, layout = as_labels(tree, labels), _layout(tree, data)
    ax = _axes(ax)
    positions, (lines, edges) = layout.positions(), layout.lines(tree)
    ends = labels[tree.edges[edges]]
    is_cut = (ends[:, 0] != ends[:, 1]) & (ends.min(axis=1) >= 0)
    radius = float(np.clip(70 / np.sqrt(tree.n_items), 0.4, 3.5))
    style: dict[str, Any] = {"rasterized": tree.n_items > _MOST_VECTOR_MARKS}

    kept_fade, cut_fade = _fade(lines[~is_cut], positions), _fade(lines[is_cut], positions)

    palette = _native.palette(labels)
    in_colour: dict[str, list[int]] = {}
    for label, _, colour in palette:
        in_colour.setdefault(colour, []).append(label)
    for colour, members in in_colour.items():
        kept = lines[np.isin(ends.min(axis=1), members) & ~is_cut]
        _draw_lines(
            ax, kept, color=colour, linewidth=max(radius / 3, 0.3), alpha=0.8 * kept_fade, **style
        )
        dots = positions[np.isin(labels, members)].T
        ax.plot(*dots, "o", color=colour, markersize=2 * radius, markeredgewidth=0, **style)
    for label, size, colour in [entry for entry in palette if entry[0] >= 0][:_MOST_IN_LEGEND]:
        ax.plot([], [], "o", color=colour, label=f"{label} (n = {size:,})")
    if is_cut.any():
        style |= {"color": _INK, "linewidth": 0.8, "linestyle": "--", "alpha": cut_fade}
        _draw_lines(ax, lines[is_cut], label="cut edge", **style)
    if tree.ids is not None and tree.n_items <= _MOST_NAMED:
        text: dict[str, Any] = {"fontsize": "x-small", "parse_math": False}
        for name, (x, y) in zip(tree.ids, positions, strict=True):
            ax.annotate(as_text(name), (x, y), (4, 4), textcoords="offset points", **text)

    # An edge that leaves a map must not widen it.
    ax.dataLim.update_from_data_xy(positions, ignore=True)
    ax.autoscale_view()
    if layout.aspect is not None:
        ax.set_aspect(layout.aspect, adjustable="datalim")
    if layout.axes is None:
        ax.set_axis_off()
    else:
        ax.set_xlabel(layout.axes[0], parse_math=False)
        ax.set_ylabel(layout.axes[1], parse_math=False)
    if labels.max() >= 0:
        ax.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False, fontsize="small")
    return ax


def plot_dendrogram(tree: Tree, labels: Any, max_leaves: int, ax: Axes | None) -> Axes:
    segments, leaves, base = _native.dendrogram(tree, as_labels(tree, labels), max_leaves)
    ax = _axes(ax)
    for colour in dict.fromkeys(colour for _, colour in segments):
        lines = np.array([ends for ends, own in segments if own == colour])
        _draw_lines(ax, lines, color=colour or _MUTED, linewidth=1.4 if colour else 1)
    sizes, rows, colours = zip(*leaves, strict=True)
    across = range(len(leaves))
    ax.scatter(across, [base] * len(leaves), 9, [colour or _MUTED for colour in colours], zorder=3)
    names = [
        as_text(name) if size == 1 else f"({size:,})"
        for size, name in zip(sizes, item_names(tree, list(rows)), strict=True)
    ]
    ax.set_xticks(across, names, rotation=90, fontsize="x-small", parse_math=False)
    ax.tick_params(axis="x", length=0)
    ax.set_ylabel(_native.measure(tree))
    ax.yaxis.set_inverted(tree.similarity)
    return ax


def plot_spacing(tree: Tree, ax: Axes | None) -> Axes:
    curve = np.array(_native.spacing_curve(tree)).reshape(-1, 2)
    ax = _axes(ax)
    ax.plot(*curve.T, ".-", color=_MUTED, markersize=4, linewidth=1)
    for cut in tree.scan():
        if cut.widest and cut.spacing is not None:
            place = (cut.n_clusters, cut.spacing)
            ax.plot(*place, "o", color=_INK)
            ax.annotate(f"k = {cut.n_clusters:,}", place, (6, 2), textcoords="offset points")
    if tree.n_items > 20 * (tree.n_parts + 1):
        ax.set_xscale("log")
    else:
        ax.locator_params(axis="x", integer=True)
    ax.set_xlabel("number of clusters, k")
    ax.set_ylabel(f"spacing: {_native.measure(tree)}")
    ax.yaxis.set_inverted(tree.similarity)
    return ax


def _layout(tree: Tree, data: Any) -> Layout:
    if data is None:
        return Layout(tree)
    items = as_items(data, "haversine" if tree.metric == "haversine" else "euclidean")
    points = np.asarray(items.values)
    if len(points) != tree.n_items:
        raise ValueError(f"the data has {len(points)} rows, but the tree has {tree.n_items} items")
    if not np.isfinite([points.min(), points.max()]).all():
        row, column = divmod(int(np.isfinite(points).argmin()), points.size // len(points))
        raise ValueError(f"{items.names.cell(row, column)} is not a finite number")
    return Layout(tree, points, items.names.titles)


def _axes(ax: Axes | None) -> Axes:
    if ax is not None:
        return ax
    try:
        from matplotlib import pyplot
    except ImportError as error:
        message = "plots need Matplotlib, the 'plot' extra; Tree.report draws without it"
        raise ImportError(message) from error
    ax = pyplot.subplots(layout="constrained")[1]
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def _fade(lines: Array, positions: Array) -> float:
    """An opacity that is lower the more often the lines would cross the whole plot."""
    sides = np.ptp(positions, axis=0)
    crossings = np.abs(np.diff(lines, axis=1) / np.where(sides > 0, sides, 1)).sum()
    return float(np.clip(np.sqrt(12 / max(crossings, 1)), 0.15, 1))


def _draw_lines(ax: Axes, lines: Array, **style: Any) -> None:
    """As one path with gaps, which Matplotlib draws far faster than a collection."""
    gaps = np.full((len(lines), 1, 2), np.nan)
    ax.plot(*np.concatenate([lines, gaps], axis=1).reshape(-1, 2).T, zorder=1, **style)
