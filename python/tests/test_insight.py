"""Scans, paths, the table of clusters, and pictures."""

from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from reference import normal

import ostov

TOWNS = pd.DataFrame({"name": ["Oslo", "Moss", "Rome", "Pisa"], "x": [0, 1, 7, 5]})
BLOBS = np.concatenate([normal(100, 2, seed) + 30 * seed for seed in range(3)])
SCORES = ostov.spanning_forest(["a", "b", "d"], ["b", "c", "e"], [0.9, 0.4, 0.8], similarity=True)


def axes():
    return Figure().subplots()


def test_a_scan_marks_the_real_clusters():
    tree = ostov.spanning_tree(BLOBS)
    scan = tree.scan()
    frame = pd.DataFrame(scan)
    assert frame[frame.widest].n_clusters.tolist() == [3]
    assert repr(scan).splitlines()[0].split() == list(frame.columns)
    assert len(repr(scan[:1]).splitlines()) == 2
    for cut, line in zip(scan, repr(scan).splitlines()[1:], strict=True):
        assert tree.cut(threshold=float(line.split()[2])).max() + 1 == cut.n_clusters


def test_a_path_goes_by_row_or_by_id():
    tree = ostov.spanning_tree(TOWNS)
    assert tree.path(0, 2).tolist() == tree.path("Oslo", "Rome").tolist() == [0, 1, 3, 2]
    assert tree.path(1, 1).tolist() == [1]
    numbered = ostov.spanning_tree(TOWNS.assign(name=[3, 2, 1, 0]))
    assert numbered.path(3, 2, by_id=True).tolist() == [0, 1]


def test_an_explanation_has_the_weakest_link():
    found = ostov.spanning_tree(TOWNS).explain("Oslo", "Rome")
    assert found.steps == [("Oslo", "Moss", 1), ("Moss", "Pisa", 4), ("Pisa", "Rome", 2)]
    assert (found.weakest, found.threshold) == (("Moss", "Pisa", 4), 4)
    assert "from Moss to Pisa" in repr(found)
    assert SCORES.explain("a", "c").threshold == 0.4
    assert SCORES.explain("a", "a") == ([], None, None)


@pytest.mark.parametrize(
    ("tree", "ends", "message"),
    [
        (ostov.spanning_tree(TOWNS), ("Olso", "Rome"), "did you mean 'Oslo'"),
        (ostov.spanning_tree(TOWNS), (0, -1), "no row -1"),
        (ostov.spanning_tree(TOWNS.assign(name="x")), ("x", 1), "4 items have the id"),
        (ostov.spanning_tree([0, 1]), ("a", 1), "no ids"),
        (SCORES, ("a", "e"), "not connected"),
    ],
)
def test_a_path_that_cannot_be_found_says_why(tree, ends, message):
    with pytest.raises(ValueError, match=message):
        tree.path(*ends)


def test_the_table_of_clusters():
    tree = ostov.spanning_tree(TOWNS)
    assert tree.clusters([0, 0, 1, 0]) == [(0, 3, "Moss", 4, 1, 2), (1, 1, "Rome", None, 0, 2)]
    with pytest.raises(ValueError, match="a label for each of the 4 items"):
        tree.clusters(2)


def test_a_plot_has_every_item_in_its_colour_and_the_cut_edges():
    ax = ostov.spanning_tree(BLOBS).plot(data=pd.DataFrame(BLOBS, columns=["u", "v"]), ax=axes())
    dots = [line for line in ax.lines if line.get_marker() == "o" and len(line.get_xdata())]
    np.testing.assert_array_equal(np.concatenate([line.get_xydata() for line in dots]), BLOBS)
    assert len({line.get_color() for line in dots}) == 3
    (cut,) = (line for line in ax.lines if line.get_label() == "cut edge")
    assert np.isfinite(cut.get_xdata()).sum() == 4
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("u", "v")


def test_a_dendrogram_stays_readable():
    ax = ostov.spanning_tree(np.arange(100_000) ** 2).plot_dendrogram(max_leaves=12, ax=axes())
    assert len(ax.get_xticklabels()) == 12


def test_the_curve_is_of_the_spacings():
    ax = ostov.spanning_tree(TOWNS).plot_spacing(ax=axes())
    assert ax.lines[0].get_xydata().tolist() == [[2, 4], [3, 2], [4, 1]]


@pytest.mark.parametrize(
    "tree",
    [ostov.spanning_tree([1]), SCORES, ostov.spanning_forest(["$\\a$"], ["<b>"], [0])],
    ids=["one item", "forest", "markup"],
)
def test_awkward_trees_are_drawn(tree, tmp_path):
    figure = Figure()
    items, dendrogram, spacing = figure.subplots(3)
    tree.plot(ax=items), tree.plot_dendrogram(ax=dendrogram), tree.plot_spacing(ax=spacing)
    figure.savefig(tmp_path / "plots.png")
    assert len(dendrogram.get_xticklabels()) == tree.n_items
    tree.report(tmp_path / "report.svg")
    words = set(ElementTree.parse(tmp_path / "report.svg").getroot().itertext())
    assert tree.ids is None or words >= set(tree.ids)


@pytest.mark.parametrize(("name", "start"), [("a.png", b"\x89png"), ("a.HTML", b"<!doctype")])
def test_the_extension_picks_the_format(name, start, tmp_path):
    ostov.spanning_tree(TOWNS).report(tmp_path / name, [0, 0, 1, 1], TOWNS, title="Towns")
    assert (tmp_path / name).read_bytes().lower().startswith(start)


@pytest.mark.parametrize(
    ("name", "data", "error", "message"),
    [
        ("a.pdf", None, ValueError, "svg"),
        ("a.svg", [1, 2], ValueError, "2 rows"),
        ("a.svg", [1, 2, np.nan, 4], ValueError, "row 2"),
        ("absent/a.svg", None, FileNotFoundError, "absent"),
    ],
)
def test_a_refused_report_writes_nothing(name, data, error, message, tmp_path):
    with pytest.raises(error, match=message):
        ostov.spanning_tree(TOWNS).report(tmp_path / name, data=data)
    assert not list(tmp_path.iterdir())
