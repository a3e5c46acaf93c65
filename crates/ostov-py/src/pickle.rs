//! A `Tree` as a pickle.

use numpy::prelude::*;
use numpy::{PyReadonlyArray1, PyReadonlyArray2};
use ostov::{Edge, Metric, Weighting};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::build::metric_options;
use crate::error::exception;
use crate::output::{copy_edges, copy_weights};
use crate::tree::Tree;

pub fn reduce<'py>(
    py: Python<'py>,
    Tree { tree, ids, metric, .. }: &Tree,
) -> PyResult<Bound<'py, PyTuple>> {
    let restore = py.import("ostov._native")?.getattr("restore_tree")?;
    let (edges, weights) = (copy_edges(py, tree.edges())?, copy_weights(py, tree.edges())?);
    let Weighting { max_distance, similarity, min_samples, shares } = tree.weighting();
    let meaning = (similarity, min_samples, shares);
    // Of the metric, pictures need only the name and the unit.
    let metric = metric
        .map(|metric| (metric.to_string(), metric.options().unit.map(|unit| unit.to_string())));
    (restore, (tree.items(), edges, weights, max_distance, ids, meaning, metric)).into_pyobject(py)
}

/// Rebuild a pickled `Tree`, checking that it is one. Version 0.1 stored four arguments.
#[pyfunction]
#[pyo3(signature = (n_items, edges, weights, max_distance, ids=None, meaning=None, metric=None))]
pub fn restore_tree(
    n_items: usize,
    edges: PyReadonlyArray2<'_, i64>,
    weights: PyReadonlyArray1<'_, f64>,
    max_distance: Option<f64>,
    ids: Option<Bound<PyAny>>,
    meaning: Option<(bool, usize, bool)>,
    metric: Option<(String, Option<String>)>,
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
    let named = |(name, unit): (String, Option<String>)| {
        let options = metric_options(None, unit.as_deref(), None, false, None)?;
        Metric::from_name(&name, &options).map_err(exception)
    };
    Tree::new(tree.map_err(exception)?, ids, metric.map(named).transpose()?)
}
