"""Every metric with everything that takes one gives the right result, or is refused with a reason.

The names are the library's own, so a new metric joins by itself if one of the inputs suits it.
"""

import pickle
import subprocess
import sys
from functools import cache
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.figure import Figure
from reference import assert_same_tree, by_first_row, naive_forest
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform

import ostov

N, FIRST = 18, 12


def choices(parameter):
    with pytest.raises(ValueError, match="choose from") as refusal:
        ostov.spanning_tree([0], **{parameter: "?"})
    return str(refusal.value).split("choose from ")[1].split(", ")


METRICS, ALGORITHMS = choices("metric"), choices("algorithm")
every_metric = pytest.mark.parametrize("metric", METRICS)


def make_inputs():
    """Three groups, with ties and a duplicate. A third of each item's values are 0."""
    group = np.arange(N)[:, None] + np.arange(12)
    noise = np.random.default_rng(0).integers(0, 4, group.shape) * (np.arange(12) % 2)
    values = np.where(group % 3, 10 * (group % 3) + np.arange(12) + noise, 0)
    values[15] = values[0]
    return {
        "vectors": values[:, :6].astype(float),
        "places": values[:, 1:3].astype(float),
        "sequences": ["".join("ACGT"[value % 4] for value in row) for row in values],
        "matrix": squareform(pdist(values, "cityblock")),
    }


INPUTS = make_inputs()


def refusal(data, metric):
    try:
        ostov.spanning_tree(data, metric)
    except (TypeError, ValueError) as error:
        return str(error)
    return None


@cache
def case(metric):
    """The first input that suits the metric, and its tree."""
    data = next(data for data in INPUTS.values() if refusal(data, metric) is None)
    return data, ostov.spanning_tree(data, metric)


def distances(data, metric):
    """By SciPy where it knows the name, or else a pair at a time."""
    if metric == "precomputed":
        return squareform(data)
    try:
        return pdist(data != 0 if metric in ("jaccard", "dice") else data, metric)
    except (TypeError, ValueError):
        trees = (ostov.spanning_tree(list(pair), metric) for pair in combinations(data, 2))
        return np.array([tree.weights.min(initial=np.inf) for tree in trees])


def threshold_of(tree):
    return tree.weights[N // 2]


@every_metric
@pytest.mark.parametrize("kind", INPUTS)
def test_an_input_gives_a_minimum_tree_or_is_refused(metric, kind):
    data = INPUTS[kind]
    if reason := refusal(data, metric):
        assert any(word in reason for word in (metric, "row", "column", "metric", "matrix"))
        return
    expected = naive_forest(*np.triu_indices(N, 1), distances(data, metric))[1]
    tree = ostov.spanning_tree(data, metric)
    np.testing.assert_allclose(tree.weights, expected[expected < np.inf], atol=1e-9)
    for algorithm in ALGORITHMS:
        assert_same_tree(ostov.spanning_tree(data, metric, algorithm), tree)


@every_metric
def test_an_early_stop_and_mutual_reachability(metric):
    data, tree = case(metric)
    limit = threshold_of(tree)
    plain = squareform(distances(data, metric))
    cores = np.sort(plain)[:, 2]
    reaches = np.maximum(plain, np.maximum.outer(cores, cores))[np.triu_indices(N, 1)]
    expected = naive_forest(*np.triu_indices(N, 1), reaches)[1]
    for algorithm in ALGORITHMS:
        stopped = ostov.spanning_tree(data, metric, algorithm, max_distance=limit)
        np.testing.assert_array_equal(stopped.edges, tree.edges[tree.weights <= limit])
        reached = ostov.spanning_tree(data, metric, algorithm, min_samples=3)
        np.testing.assert_allclose(reached.weights, expected, atol=1e-9)


@every_metric
def test_cuts_agree_with_scipys_of_the_linkage(metric):
    data, tree = case(metric)
    merges = ostov.linkage(data, metric=metric)
    np.testing.assert_array_equal(merges, tree.linkage())
    for k in (4, 9, N):
        threshold = tree.weights[max(N - k - 1, 0)]
        expected = by_first_row(hierarchy.fcluster(merges, threshold, "distance"))
        assert tree.cut(threshold=threshold).tolist() == expected
        assert len(set(tree.cut(k))) == len(set(tree.genie(k))) == k
        np.testing.assert_array_equal(tree.genie(k, gini_threshold=1), tree.cut(k))
    assert tree.spacing(3).distance == tree.weights[-2]


@every_metric
def test_estimators_cut_the_same_tree(metric):
    data, tree = case(metric)
    threshold = threshold_of(tree)
    for model, expected in [
        (ostov.SingleLinkage(3, metric=metric), tree.cut(3)),
        (ostov.SingleLinkage(threshold=threshold, metric=metric), tree.cut(threshold=threshold)),
        (ostov.Genie(3, metric=metric), tree.genie(3)),
        (
            ostov.HDBSCAN(3, metric=metric),
            ostov.spanning_tree(data, metric, min_samples=3).hdbscan(3).labels,
        ),
    ]:
        np.testing.assert_array_equal(model.fit_predict(data), expected)
        assert model.n_clusters_ == expected.max() + 1
        assert_same_tree(pickle.loads(pickle.dumps(model)).tree_, model.tree_)


@every_metric
def test_insight_agrees_with_the_cuts(metric):
    tree = case(metric)[1]
    assert tree.scan()
    for cut in tree.scan():
        labels = tree.cut(threshold=cut.threshold)
        assert (labels.max() + 1, np.bincount(labels).max()) == (cut.n_clusters, cut.largest)
    labels = tree.cut(3)
    outlines = [(cluster.size, labels[cluster.representative]) for cluster in tree.clusters(labels)]
    assert outlines == list(zip(np.bincount(labels), range(3), strict=True))
    why = tree.explain(0, 7)
    assert why.threshold == squareform(hierarchy.cophenet(tree.linkage()))[0, 7]
    assert [step.target for step in why.steps] == tree.path(0, 7)[1:].tolist()


@every_metric
def test_a_catalogue_is_saved_and_grows(metric, tmp_path):
    data, tree = case(metric)
    is_matrix = metric == "precomputed"
    catalogue = ostov.Catalogue(data[:FIRST, :FIRST] if is_matrix else data[:FIRST], metric)
    catalogue.cut(threshold=threshold_of(tree))
    catalogue.save(tmp_path / "first.ostov")
    catalogue = ostov.load(tmp_path / "first.ostov")
    if is_matrix:
        with pytest.raises(TypeError, match="add_edges"):
            catalogue.add(data)
        catalogue.add_edges(*np.triu_indices(N, 1), squareform(data))
    else:
        catalogue.add(data[FIRST:])

    frozen = {
        "seuclidean": lambda first: {"V": first.var(axis=0, ddof=1)},
        "mahalanobis": lambda first: {"VI": np.linalg.inv(np.cov(first.T))},
    }
    if metric in frozen:
        weights = pdist(data, metric, **frozen[metric](data[:FIRST]))
        expected = naive_forest(*np.triu_indices(N, 1), weights)[1]
        np.testing.assert_allclose(catalogue.tree.weights, expected, atol=1e-9)
    else:
        assert_same_tree(catalogue.tree, tree)
    (numbers,) = catalogue.cuts.values()
    assert by_first_row(numbers) == catalogue.tree.cut(threshold=threshold_of(tree)).tolist()


@every_metric
def test_pictures_show_every_item(metric, tmp_path):
    data, tree = case(metric)
    labels = tree.cut(3)
    if isinstance(data, list):
        with pytest.raises(TypeError, match="number"):
            tree.plot(labels, data, ax=Figure().subplots())
        data = None
    items, merges, spacings = Figure().subplots(3)
    tree.plot(labels, data, ax=items)
    dots = np.concatenate([line.get_xydata() for line in items.lines if line.get_marker() == "o"])
    assert np.isfinite(dots).all(axis=1).sum() == N
    assert len(tree.plot_dendrogram(labels, ax=merges).get_xticks()) == N
    assert tree.plot_spacing(ax=spacings).lines[0].get_ydata().max() == tree.weights[-1]

    tree.report(tmp_path / "tree.svg", labels, data)
    assert "3 clusters" in "".join(ElementTree.parse(tmp_path / "tree.svg").getroot().itertext())
    tree.report(tmp_path / "tree.html", labels, data)
    assert '<script id="data"' in (tmp_path / "tree.html").read_text(encoding="utf-8")


def command(*arguments):
    arguments = [sys.executable, "-m", "ostov", *arguments]
    return subprocess.run(arguments, capture_output=True, text=True)


def test_the_commands_completions_and_man_pages_list_every_metric(tmp_path):
    assert " ".join(METRICS) in command("completions", "bash").stdout
    assert command("man", tmp_path).returncode == 0
    page = (tmp_path / "ostov-cluster.1").read_text(encoding="utf-8")
    assert all(metric in page for metric in METRICS)


def test_the_command_guesses_no_weights_for_edges_saved_here(tmp_path):
    saved, batch = tmp_path / "pairs.ostov", tmp_path / "batch.csv"
    ostov.Catalogue.from_edges(["a"], ["b"], [4.0], similarity=True).save(saved)
    batch.write_text("id_l,id_r,match_probability,match_weight\nb,c,0.9,3\n")
    assert "--columns" in command("add", saved, batch).stderr
    assert command("add", saved, batch, "--columns", "id_l,id_r,match_weight").returncode == 0
    assert ostov.load(saved).tree.weights.tolist() == [4, 3]
