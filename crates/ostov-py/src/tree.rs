//! The `Tree` class.

use std::sync::OnceLock;

use numpy::prelude::*;
use numpy::{PyArray1, PyArray2};
use ostov::{Clustering, Cut, Metric, Spacing};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments::{self, ClusterCount};
use crate::densities::{Densities, Parameters};
use crate::description::describe;
use crate::error::exception;
use crate::output::{cached, copy_edges, copy_weights, read_only};
use crate::pickle;

type Object<'py> = Bound<'py, PyAny>;
type Given<'py> = Option<Object<'py>>;

/// A minimum spanning tree, or a forest. It never changes.
///
/// `spanning_tree` and `spanning_forest` make one. Cutting it again costs no rebuild.
#[pyclass(module = "ostov", frozen)]
pub struct Tree {
    pub tree: ostov::Tree,
    pub ids: Option<Py<PyAny>>,
    pub metric: Option<Metric>,
    // Copies for Python, made on first use. The tree's own methods never read them.
    edges: OnceLock<Py<PyArray2<i64>>>,
    weights: OnceLock<Py<PyArray1<f64>>>,
}

impl Tree {
    /// `ids` is an array that nothing else holds.
    pub fn new(
        tree: ostov::Tree,
        ids: Option<Bound<PyAny>>,
        metric: Option<Metric>,
    ) -> PyResult<Self> {
        let ids = ids.map(read_only).transpose()?;
        Ok(Self { tree, ids, metric, edges: OnceLock::new(), weights: OnceLock::new() })
    }

    fn labels<'py>(
        &self,
        py: Python<'py>,
        cut: Cut,
        min_size: usize,
    ) -> PyResult<Bound<'py, PyArray1<i32>>> {
        let sift = |all: Clustering| if min_size > 1 { all.min_size(min_size) } else { all };
        let clustering = py.detach(|| self.tree.cut(cut).map(sift)).map_err(exception)?;
        Ok(PyArray1::from_slice(py, clustering.labels()))
    }
}

#[pymethods]
impl Tree {
    /// The two rows of each edge, lower first: read-only int64 of shape (m, 2).
    ///
    /// Edges are ordered closest first, then by lower row, then higher row.
    #[getter]
    fn edges(&self, py: Python<'_>) -> PyResult<&Py<PyArray2<i64>>> {
        cached(&self.edges, || copy_edges(py, self.tree.edges()))
    }

    /// Each edge's distance, or its similarity: read-only float64 of shape (m,).
    #[getter]
    fn weights(&self, py: Python<'_>) -> PyResult<&Py<PyArray1<f64>>> {
        cached(&self.weights, || copy_weights(py, self.tree.edges()))
    }

    /// The items' names, as a read-only array of shape (n,), or None if the data gave none.
    #[getter]
    fn ids(&self) -> Option<&Py<PyAny>> {
        self.ids.as_ref()
    }

    /// The name of the metric, or None for an edge list or a function.
    #[getter]
    fn metric(&self) -> Option<String> {
        self.metric.map(|metric| metric.to_string())
    }

    /// Whether the weights are similarities, so that higher is closer.
    #[getter]
    fn similarity(&self) -> bool {
        self.tree.weighting().similarity
    }

    /// The number of items.
    #[getter]
    fn n_items(&self) -> usize {
        self.tree.items()
    }

    /// The number of connected parts: 1 for a whole tree.
    #[getter]
    fn n_parts(&self) -> usize {
        self.tree.parts()
    }

    /// The `max_distance` that the tree was built with, or None.
    #[getter]
    fn max_distance(&self) -> Option<f64> {
        self.tree.max_distance()
    }

    /// The `min_samples` that the tree was built with. Above 1, weights are mutual reachabilities.
    #[getter]
    fn min_samples(&self) -> usize {
        self.tree.weighting().min_samples
    }

    /// The sum of the weights, or None if `max_distance` stopped the tree short.
    #[getter]
    fn total_weight(&self) -> Option<f64> {
        self.tree.weight()
    }

    /// Label the items, from 0 in order of each cluster's first row.
    ///
    /// Give either `n_clusters`, for exactly that many clusters with the greatest spacing, or
    /// `threshold`, to join items at that distance or less, or at that similarity or more.
    /// Clusters of fewer than `min_size` items then become noise, with the label -1.
    #[pyo3(signature = (n_clusters=None, *, threshold=None, min_size=1))]
    fn cut<'py>(
        &self,
        py: Python<'py>,
        n_clusters: Option<ClusterCount>,
        threshold: Option<f64>,
        #[pyo3(from_py_with = arguments::min_size)] min_size: usize,
    ) -> PyResult<Bound<'py, PyArray1<i32>>> {
        self.labels(py, arguments::cut(n_clusters, threshold)?, min_size)
    }

    /// Label the items with exactly `n_clusters` clusters, kept from growing too unequal.
    ///
    /// While the Gini index of their sizes is above `gini_threshold`, only a smallest cluster
    /// may merge. A `gini_threshold` of 1 gives `cut`, and `min_size` is as there.
    #[pyo3(signature = (n_clusters, gini_threshold=0.3, *, min_size=1))]
    fn genie<'py>(
        &self,
        py: Python<'py>,
        n_clusters: ClusterCount,
        gini_threshold: f64,
        #[pyo3(from_py_with = arguments::min_size)] min_size: usize,
    ) -> PyResult<Bound<'py, PyArray1<i32>>> {
        self.labels(py, Cut::Genie { clusters: n_clusters.0, gini_threshold }, min_size)
    }

    /// Find the dense regions, as a `Densities` that holds the labels and scores.
    ///
    /// The parameters are those of `HDBSCAN`. Its `min_samples` is the tree's own, so pass that
    /// to `spanning_tree`, where the default is 1.
    #[pyo3(signature = (
        min_cluster_size=5, *, cluster_selection_method="eom", cluster_selection_epsilon=0.0,
        max_cluster_size=None, allow_single_cluster=false
    ))]
    fn hdbscan(
        this: Bound<'_, Self>,
        #[pyo3(from_py_with = arguments::min_cluster_size)] min_cluster_size: usize,
        cluster_selection_method: &str,
        cluster_selection_epsilon: f64,
        #[pyo3(from_py_with = arguments::max_cluster_size)] max_cluster_size: Option<usize>,
        allow_single_cluster: bool,
    ) -> PyResult<Densities> {
        let parameters = Parameters {
            min_cluster_size,
            cluster_selection_method: cluster_selection_method.to_owned(),
            cluster_selection_epsilon,
            max_cluster_size,
            allow_single_cluster,
        };
        let tree = &this.get().tree;
        let found = this.py().detach(|| tree.hdbscan(parameters.parse()?)).map_err(exception)?;
        Ok(Densities::new(found, this.unbind(), parameters))
    }

    /// The least distance between two of `n_clusters` clusters, as a `Spacing`.
    ///
    /// For similarities it is the highest score. None where no edge of the tree joins two clusters.
    fn spacing<'py>(
        &self,
        py: Python<'py>,
        n_clusters: ClusterCount,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        let spacing = self.tree.spacing(n_clusters.0).map_err(exception)?;
        let named_tuple = |spacing: Spacing| {
            let fields = (spacing.distance, spacing.pair, spacing.tied);
            py.import("ostov._spacing")?.call_method1("Spacing", fields)
        };
        spacing.map(named_tuple).transpose()
    }

    /// The dendrogram as SciPy's linkage matrix, of shape (n - 1, 4).
    ///
    /// A forest has none, and nor has a tree of similarities.
    fn linkage<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let merges = py.detach(|| self.tree.linkage()).map_err(exception)?;
        PyArray1::from_slice(py, merges.as_flattened()).reshape([merges.len(), 4])
    }

    /// Up to ten cuts worth considering, as a table with the widest gaps marked.
    fn scan(this: Bound<'_, Self>) -> PyResult<Object<'_>> {
        this.py().import("ostov._insight")?.call_method1("scan", (this,))
    }

    /// A table of the clusters that `labels` make, with a representative and the nearest other.
    fn clusters<'py>(this: Bound<'py, Self>, labels: Object<'py>) -> PyResult<Object<'py>> {
        this.py().import("ostov._insight")?.call_method1("clusters", (this, labels))
    }

    /// The rows on the path from `a` to `b`, both included. Integers are rows unless `by_id`.
    #[pyo3(signature = (a, b, *, by_id=false))]
    fn path<'py>(
        this: Bound<'py, Self>,
        a: Object<'py>,
        b: Object<'py>,
        by_id: bool,
    ) -> PyResult<Object<'py>> {
        this.py().import("ostov._insight")?.call_method1("path", (this, a, b, by_id))
    }

    /// The steps of that `path`, its weakest link, and the threshold at which the items part.
    #[pyo3(signature = (a, b, *, by_id=false))]
    fn explain<'py>(
        this: Bound<'py, Self>,
        a: Object<'py>,
        b: Object<'py>,
        by_id: bool,
    ) -> PyResult<Object<'py>> {
        this.py().import("ostov._insight")?.call_method1("explain", (this, a, b, by_id))
    }

    /// Draw the items and the tree on Matplotlib axes, and return those.
    ///
    /// `labels` colour the items, by default as the cut at the widest gap. `data` gives their
    /// coordinates, of which many are projected; without it the tree itself is laid out.
    #[pyo3(signature = (labels=None, data=None, *, ax=None))]
    fn plot<'py>(
        this: Bound<'py, Self>,
        labels: Given<'py>,
        data: Given<'py>,
        ax: Given<'py>,
    ) -> PyResult<Object<'py>> {
        this.py().import("ostov._pictures")?.call_method1("plot", (this, labels, data, ax))
    }

    /// Draw the highest and largest merges, as `plot` does the items. "(n)" is a branch of n items.
    #[pyo3(signature = (labels=None, *, max_leaves=40, ax=None))]
    fn plot_dendrogram<'py>(
        this: Bound<'py, Self>,
        labels: Given<'py>,
        max_leaves: usize,
        ax: Given<'py>,
    ) -> PyResult<Object<'py>> {
        let pictures = this.py().import("ostov._pictures")?;
        pictures.call_method1("plot_dendrogram", (this, labels, max_leaves, ax))
    }

    /// Draw the spacing against the number of clusters, with the widest gaps marked.
    #[pyo3(signature = (*, ax=None))]
    fn plot_spacing<'py>(this: Bound<'py, Self>, ax: Given<'py>) -> PyResult<Object<'py>> {
        this.py().import("ostov._pictures")?.call_method1("plot_spacing", (this, ax))
    }

    /// Write all three plots as .svg or .png, or an interactive .html page. It needs no Matplotlib.
    #[pyo3(signature = (path, labels=None, data=None, *, title=""))]
    fn report<'py>(
        this: Bound<'py, Self>,
        path: Object<'py>,
        labels: Given<'py>,
        data: Given<'py>,
        title: &str,
    ) -> PyResult<Object<'py>> {
        this.py()
            .import("ostov._pictures")?
            .call_method1("report", (this, path, labels, data, title))
    }

    fn __repr__(&self) -> String {
        describe(&self.tree, self.metric)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        pickle::reduce(py, self)
    }
}
