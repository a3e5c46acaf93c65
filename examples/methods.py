"""Draws docs/methods.png: the three methods on the same noisy points. Needs Matplotlib."""

from io import BytesIO
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray
from PIL import Image

import ostov

# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ["#0072B2", "#E69F00", "#009E73"]
NOISE_COLOUR = "#999999"
SPECK = 10


def noisy_points() -> NDArray[np.float64]:
    """Two interlocked arcs and a blob, under uniform noise."""
    rng = np.random.default_rng(1)
    angles = rng.uniform(0, np.pi, (2, 450))
    upper, lower = np.stack([np.cos(angles), np.sin(angles)], axis=-1)
    arcs = np.vstack([upper, [1, 0.4] - lower]) + rng.normal(0, 0.055, (900, 2))
    blob = rng.normal([1.75, 1.3], 0.13, (350, 2))
    return np.vstack([arcs, blob, rng.uniform([-1.4, -1], [2.5, 1.9], (220, 2))])


def draw(axes: Axes, points: NDArray[np.float64], labels: NDArray[np.int32]) -> None:
    axes.scatter(*points[labels < 0].T, s=9, c=NOISE_COLOUR, marker="x", linewidths=0.6)
    for label in range(labels.max() + 1):
        members, colour = points[labels == label], COLOURS[label]
        axes.scatter(*members.T, s=7, c=colour, linewidths=0)
        if len(members) < SPECK:
            axes.scatter(*members.mean(axis=0), s=260, c="none", edgecolors=colour, linewidths=2)
    axes.set(aspect="equal", xticks=[], yticks=[])
    axes.spines[:].set_color("#CCCCCC")
    sizes = ", ".join(map(str, np.bincount(labels[labels >= 0])))
    noise = f"; noise: {np.sum(labels < 0)}" if labels.min() < 0 else ""
    axes.set_xlabel(f"Sizes: {sizes}{noise}", color="#444444", fontsize=11)


def main() -> None:
    points = noisy_points()
    models = {
        "SingleLinkage(n_clusters=3)": ostov.SingleLinkage(n_clusters=3),
        "Genie(n_clusters=3)": ostov.Genie(n_clusters=3),
        "HDBSCAN(min_cluster_size=15)": ostov.HDBSCAN(min_cluster_size=15),
    }
    figure, panels = plt.subplots(1, 3, figsize=(11, 3.4), layout="constrained")
    for axes, (title, model) in zip(panels, models.items(), strict=True):
        draw(axes, points, model.fit_predict(points))
        axes.set_title(title, family="monospace", fontsize=12)
    picture = BytesIO()
    figure.savefig(picture, dpi=140)
    # A palette makes the file several times smaller.
    palette = Image.open(picture).convert("RGB").quantize(64, Image.Quantize.FASTOCTREE)
    palette.save(Path(__file__).parent.parent / "docs/methods.png", optimize=True)


if __name__ == "__main__":
    main()
