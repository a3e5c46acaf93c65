//! HDBSCAN's parameters, and the `Densities` class.

use std::sync::OnceLock;

use numpy::prelude::*;
use numpy::{Element, PyArray1};
use ostov::{Condensation, Cut, Hdbscan};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments;
use crate::error::exception;
use crate::output::cached;
use crate::tree::Tree;

/// The keyword arguments of `Tree.hdbscan`.
#[derive(Clone, IntoPyObject)]
pub struct Parameters {
    pub min_cluster_size: usize,
    pub cluster_selection_method: String,
    pub cluster_selection_epsilon: f64,
    pub max_cluster_size: Option<usize>,
    pub allow_single_cluster: bool,
}

impl Parameters {
    pub fn parse(&self) -> Result<Hdbscan, ostov::Error> {
        Ok(Hdbscan {
            min_cluster_size: self.min_cluster_size,
            cluster_selection_method: self.cluster_selection_method.parse()?,
            cluster_selection_epsilon: self.cluster_selection_epsilon,
            max_cluster_size: self.max_cluster_size,
            allow_single_cluster: self.allow_single_cluster,
        })
    }
}

/// Refuse what `Tree.hdbscan` would, before a tree is built.
#[pyfunction]
pub fn check_hdbscan(
    n_items: usize,
    #[pyo3(from_py_with = arguments::min_cluster_size)] min_cluster_size: usize,
    cluster_selection_method: String,
    cluster_selection_epsilon: f64,
    #[pyo3(from_py_with = arguments::max_cluster_size)] max_cluster_size: Option<usize>,
    allow_single_cluster: bool,
) -> PyResult<()> {
    let parameters = Parameters {
        min_cluster_size,
        cluster_selection_method,
        cluster_selection_epsilon,
        max_cluster_size,
        allow_single_cluster,
    };
    parameters.parse().and_then(|hdbscan| Cut::Hdbscan(hdbscan).check(n_items)).map_err(exception)
}

/// What `Tree.hdbscan` found. Each array is made on first use, and is read-only.
#[pyclass(module = "ostov", frozen)]
pub struct Densities {
    densities: ostov::Densities,
    /// A pickle stores these, and cuts again.
    origin: (Py<Tree>, Parameters),
    labels: OnceLock<Py<PyArray1<i32>>>,
    probabilities: OnceLock<Py<PyArray1<f64>>>,
    outlier_scores: OnceLock<Py<PyArray1<f64>>>,
    condensed_tree: OnceLock<Py<PyAny>>,
}

impl Densities {
    pub fn new(densities: ostov::Densities, tree: Py<Tree>, parameters: Parameters) -> Self {
        let (labels, probabilities, outlier_scores, condensed_tree) = Default::default();
        let origin = (tree, parameters);
        Self { densities, origin, labels, probabilities, outlier_scores, condensed_tree }
    }
}

#[pymethods]
impl Densities {
    /// Each item's cluster, from 0 in order of first row, or -1 for noise.
    #[getter]
    fn labels(&self, py: Python<'_>) -> PyResult<&Py<PyArray1<i32>>> {
        let labels = self.densities.clustering().labels();
        cached(&self.labels, || Ok(PyArray1::from_slice(py, labels)))
    }

    /// How firmly each item is in its cluster, from 0 for noise to 1.
    #[getter]
    fn probabilities(&self, py: Python<'_>) -> PyResult<&Py<PyArray1<f64>>> {
        cached(&self.probabilities, || Ok(self.densities.probabilities().into_pyarray(py)))
    }

    /// Each item's GLOSH score, from 0 to 1 for an outlier.
    #[getter]
    fn outlier_scores(&self, py: Python<'_>) -> PyResult<&Py<PyArray1<f64>>> {
        cached(&self.outlier_scores, || Ok(self.densities.outlier_scores().into_pyarray(py)))
    }

    /// A record array: at density `lambda_val`, the `child_size` items of `child` leave `parent`.
    ///
    /// Clusters are numbered on from the items, the root first.
    #[getter]
    fn condensed_tree(&self, py: Python<'_>) -> PyResult<&Py<PyAny>> {
        cached(&self.condensed_tree, || {
            let rows = self.densities.condensed_tree();
            let columns = (
                column(py, &rows, |row| row.parent as i64),
                column(py, &rows, |row| row.child as i64),
                column(py, &rows, |row| row.density),
                column(py, &rows, |row| row.size as i64),
            );
            let (dtype, shape, formats) = (py.None(), py.None(), py.None());
            let arguments = (columns, dtype, shape, formats, "parent,child,lambda_val,child_size");
            py.import("numpy")?.getattr("rec")?.call_method1("fromarrays", arguments)
        })
    }

    fn __repr__(&self) -> String {
        let clustering = self.densities.clustering();
        let (items, clusters) = (clustering.labels().len(), clustering.clusters());
        let noise = clustering.noise();
        format!("<ostov.Densities n_items={items}, n_clusters={clusters}, n_noise={noise}>")
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let (tree, parameters) = &self.origin;
        let keywords = parameters.clone().into_pyobject(py)?;
        let cut = py.import("operator")?.call_method("methodcaller", ("hdbscan",), Some(&keywords));
        (cut?, (tree,)).into_pyobject(py)
    }
}

fn column<'py, T: Element>(
    py: Python<'py>,
    rows: &[Condensation],
    field: impl Fn(&Condensation) -> T,
) -> Bound<'py, PyArray1<T>> {
    PyArray1::from_iter(py, rows.iter().map(field))
}
