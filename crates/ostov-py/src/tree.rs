//! The `Tree` class.

use std::sync::OnceLock;

use numpy::ndarray::Dimension;
use numpy::prelude::*;
use numpy::{
    Element, PyArray, PyArray1, PyArray2, PyReadonlyArray1, PyReadonlyArray2, PyReadwriteArray,
    PyReadwriteArray1, PyReadwriteArray2,
};
use ostov::{Edge, Spacing, Weighting};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments::{self, ClusterCount};
use crate::error::exception;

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
        if let Some(ids) = &ids {
            ids.getattr("flags")?.setattr("writeable", false)?;
        }
        let ids = ids.map(Bound::unbind);
        Ok(Self { tree, ids, edges: OnceLock::new(), weights: OnceLock::new() })
    }

    // NumPy allocates the outputs because it asks for huge pages.
    fn copy_edges<'py>(&self, py: Python<'py>) -> PyResult<PyReadwriteArray2<'py, i64>> {
        let edges = self.tree.edges();
        let mut array = PyArray2::zeros(py, [edges.len(), 2], false).into_readwrite();
        for (row, edge) in array.as_slice_mut()?.as_chunks_mut().0.iter_mut().zip(edges) {
            *row = [edge.low, edge.high].map(i64::from);
        }
        Ok(array)
    }

    fn copy_weights<'py>(&self, py: Python<'py>) -> PyResult<PyReadwriteArray1<'py, f64>> {
        let edges = self.tree.edges();
        let mut array = PyArray1::zeros(py, edges.len(), false).into_readwrite();
        for (weight, edge) in array.as_slice_mut()?.iter_mut().zip(edges) {
            *weight = edge.weight;
        }
        Ok(array)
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

    /// The sum of the weights, or None if `max_distance` stopped the tree short.
    #[getter]
    fn total_weight(&self) -> Option<f64> {
        self.tree.weight()
    }

    /// Label the items, from 0 in order of each cluster's first row.
    ///
    /// Give either `n_clusters`, for exactly that many clusters with the greatest spacing, or
    /// `threshold`, to join items at that distance or less, or at that similarity or more.
    #[pyo3(signature = (n_clusters=None, *, threshold=None))]
    fn cut<'py>(
        &self,
        py: Python<'py>,
        n_clusters: Option<ClusterCount>,
        threshold: Option<f64>,
    ) -> PyResult<Bound<'py, PyArray1<i32>>> {
        let cut = arguments::cut(n_clusters, threshold)?;
        let clustering = py.detach(|| self.tree.cut(cut)).map_err(exception)?;
        Ok(PyArray1::from_slice(py, clustering.labels()))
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
        if self.similarity() {
            facts += ", similarity=True";
        }
        format!("<ostov.Tree {facts}>")
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let restore = py.import("ostov._native")?.getattr("restore_tree")?;
        let (edges, weights) = (self.copy_edges(py)?, self.copy_weights(py)?);
        let (edges, weights) = (edges.as_any(), weights.as_any());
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

/// The array in `cell`, which `make` fills on first use. Callers share it, so it is read-only.
fn cached<'a, 'py, T: Element, D: Dimension>(
    cell: &'a OnceLock<Py<PyArray<T, D>>>,
    make: impl FnOnce() -> PyResult<PyReadwriteArray<'py, T, D>>,
) -> PyResult<&'a Py<PyArray<T, D>>> {
    if let Some(array) = cell.get() {
        return Ok(array);
    }
    // Made outside the cell's lock: NumPy may let another thread take the GIL meanwhile.
    let array = Bound::clone(&make()?.make_nonwriteable()).unbind();
    Ok(cell.get_or_init(|| array))
}
