//! The `Tree` class.

use std::sync::OnceLock;

use numpy::prelude::*;
use numpy::{PyArray1, PyArray2, PyReadonlyArray1, PyReadonlyArray2};
use ostov::{Clustering, Cut, Edge, Spacing, Weighting};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments::{self, ClusterCount};
use crate::densities::{Densities, Parameters};
use crate::error::exception;
use crate::output::{cached, read_only};

/// A minimum spanning tree, or a forest. It never changes.
///
/// `spanning_tree` and `spanning_forest` make one. Cutting it again costs no rebuild.
#[pyclass(module = "ostov", frozen)]
pub struct Tree {
    tree: ostov::Tree,
    ids: Option<Py<PyAny>>,
    // Copies for Python, made on first use. The tree's own methods never read them.
    edges: OnceLock<Py<PyArray2<i64>>>,
    weights: OnceLock<Py<PyArray1<f64>>>,
}

impl Tree {
    /// `ids` is an array that nothing else holds.
    pub fn new(tree: ostov::Tree, ids: Option<Bound<PyAny>>) -> PyResult<Self> {
        let ids = ids.map(read_only).transpose()?;
        Ok(Self { tree, ids, edges: OnceLock::new(), weights: OnceLock::new() })
    }

    // NumPy allocates the outputs because it asks for huge pages.
    fn copy_edges<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i64>>> {
        let edges = self.tree.edges();
        let mut array = PyArray2::zeros(py, [edges.len(), 2], false).into_readwrite();
        for (row, edge) in array.as_slice_mut()?.as_chunks_mut().0.iter_mut().zip(edges) {
            *row = [edge.low, edge.high].map(i64::from);
        }
        Ok(Bound::clone(&array))
    }

    fn copy_weights<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let edges = self.tree.edges();
        let mut array = PyArray1::zeros(py, edges.len(), false).into_readwrite();
        for (weight, edge) in array.as_slice_mut()?.iter_mut().zip(edges) {
            *weight = edge.weight;
        }
        Ok(Bound::clone(&array))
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
        cached(&self.edges, || self.copy_edges(py))
    }

    /// Each edge's distance, or its similarity: read-only float64 of shape (m,).
    #[getter]
    fn weights(&self, py: Python<'_>) -> PyResult<&Py<PyArray1<f64>>> {
        cached(&self.weights, || self.copy_weights(py))
    }

    /// The items' names, as a read-only array of shape (n,), or None if the data gave none.
    #[getter]
    fn ids(&self) -> Option<&Py<PyAny>> {
        self.ids.as_ref()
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

    fn __repr__(&self) -> String {
        let (items, edges) = (self.n_items(), self.tree.edges().len());
        let mut facts = format!("n_items={items}, n_edges={edges}");
        if let Some(weight) = self.total_weight() {
            facts += &format!(", total_weight={weight:?}");
        }
        if self.n_parts() > 1 || self.max_distance().is_some() {
            facts += &format!(", n_parts={}", self.n_parts());
        }
        if let Some(limit) = self.max_distance() {
            facts += &format!(", max_distance={limit:?}");
        }
        if self.min_samples() > 1 {
            facts += &format!(", min_samples={}", self.min_samples());
        }
        if self.similarity() {
            facts += ", similarity=True";
        }
        format!("<ostov.Tree {facts}>")
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let restore = py.import("ostov._native")?.getattr("restore_tree")?;
        let (edges, weights) = (self.copy_edges(py)?, self.copy_weights(py)?);
        let Weighting { max_distance, similarity, min_samples, shares } = self.tree.weighting();
        let meaning = (similarity, min_samples, shares);
        (restore, (self.n_items(), edges, weights, max_distance, self.ids(), meaning))
            .into_pyobject(py)
    }
}

/// Rebuild a pickled `Tree`, checking that it is one. Version 0.1 stored four arguments.
#[pyfunction]
#[pyo3(signature = (n_items, edges, weights, max_distance, ids=None, meaning=None))]
pub fn restore_tree(
    n_items: usize,
    edges: PyReadonlyArray2<'_, i64>,
    weights: PyReadonlyArray1<'_, f64>,
    max_distance: Option<f64>,
    ids: Option<Bound<PyAny>>,
    meaning: Option<(bool, usize, bool)>,
) -> PyResult<Tree> {
    let damaged = || PyValueError::new_err("the pickled tree is damaged");
    let id_count = ids.as_ref().map_or(Ok(n_items), PyAnyMethods::len)?;
    if edges.shape() != [weights.len(), 2] || !edges.is_c_contiguous() || id_count != n_items {
        return Err(damaged());
    }
    let edge = |(&[low, high], &weight): (&[i64; 2], &f64)| {
        let (low, high) = (low.try_into().ok()?, high.try_into().ok()?);
        Some(Edge { weight, low, high })
    };
    let pairs = edges.as_slice()?.as_chunks().0.iter();
    let edges: Option<_> = pairs.zip(weights.as_slice()?).map(edge).collect();
    let (similarity, min_samples, shares) = meaning.unwrap_or((false, 1, false));
    let weighting = Weighting { max_distance, similarity, min_samples, shares };
    let tree = ostov::Tree::restore(n_items, edges.ok_or_else(damaged)?, weighting);
    Tree::new(tree.map_err(exception)?, ids)
}
