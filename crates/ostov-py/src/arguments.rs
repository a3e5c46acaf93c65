//! Python's conventions for parameters, turned into the library's.

use std::num::NonZero;
use std::thread::available_parallelism;

use ostov::Cut;
use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::prelude::*;

use crate::error::exception;

/// A number of clusters. One that no `usize` holds is a `ValueError`, like any other out of range.
pub struct ClusterCount(pub usize);

impl FromPyObject<'_, '_> for ClusterCount {
    type Error = PyErr;

    fn extract(count: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        match count.extract() {
            Err(error) if PyErr::is_instance_of::<PyOverflowError>(&error, count.py()) => {
                Err(PyValueError::new_err(format!(
                    "n_clusters must be from 1 to the number of items, not {}",
                    *count
                )))
            }
            count => count.map(Self),
        }
    }
}

pub fn cut(n_clusters: Option<ClusterCount>, threshold: Option<f64>) -> PyResult<Cut> {
    match (n_clusters, threshold) {
        (Some(ClusterCount(clusters)), None) => Ok(Cut::Clusters(clusters)),
        (None, Some(threshold)) => Ok(Cut::Threshold(threshold)),
        _ => Err(PyValueError::new_err("give exactly one of n_clusters and threshold")),
    }
}

/// Refuse a cut that no tree of `n_items` items allows, before the tree is built.
#[pyfunction]
pub fn check_cut(
    n_items: usize,
    n_clusters: Option<ClusterCount>,
    threshold: Option<f64>,
) -> PyResult<()> {
    cut(n_clusters, threshold)?.check(n_items).map_err(exception)
}

/// The library's thread count, where 0 is every core. As in scikit-learn, -2 is all cores but one.
pub fn threads(n_jobs: Option<isize>) -> PyResult<usize> {
    match n_jobs {
        None | Some(-1) => Ok(0),
        Some(0) => Err(PyValueError::new_err(
            "n_jobs cannot be 0: give a number of threads, or -1 for every core",
        )),
        Some(threads @ 1..) => Ok(threads.unsigned_abs()),
        Some(from_end) => {
            let cores = available_parallelism().map_or(1, NonZero::get);
            Ok(cores.saturating_add_signed(from_end + 1).max(1))
        }
    }
}
