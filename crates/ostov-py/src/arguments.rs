//! Python's conventions for parameters, turned into the library's.

use std::num::NonZero;
use std::thread::available_parallelism;

use ostov::{Cut, Metric, MetricOptions};
use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::error::exception;
use crate::input;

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

/// A number of items. PyO3's own errors would not say which parameter is wrong.
fn count(name: &str, value: &Bound<PyAny>) -> PyResult<usize> {
    value.extract().map(NonZero::<usize>::get).map_err(|error| {
        let message = format!("{name} must be a positive integer, not {value:?}");
        if error.is_instance_of::<PyTypeError>(value.py()) {
            PyTypeError::new_err(message)
        } else {
            PyValueError::new_err(message)
        }
    })
}

pub fn min_samples(value: &Bound<PyAny>) -> PyResult<usize> {
    count("min_samples", value)
}

pub fn min_size(value: &Bound<PyAny>) -> PyResult<usize> {
    count("min_size", value)
}

pub fn min_cluster_size(value: &Bound<PyAny>) -> PyResult<usize> {
    count("min_cluster_size", value)
}

pub fn max_cluster_size(value: &Bound<PyAny>) -> PyResult<Option<usize>> {
    (!value.is_none()).then(|| count("max_cluster_size", value)).transpose()
}

pub fn cut(n_clusters: Option<ClusterCount>, threshold: Option<f64>) -> PyResult<Cut> {
    match (n_clusters, threshold) {
        (Some(ClusterCount(clusters)), None) => Ok(Cut::Clusters(clusters)),
        (None, Some(threshold)) => Ok(Cut::Threshold(threshold)),
        _ => Err(PyValueError::new_err("give exactly one of n_clusters and threshold")),
    }
}

/// Refuse a cut that no tree of `n_items` items allows under `metric`, before one is built.
#[pyfunction]
pub fn check_cut(
    n_items: usize,
    n_clusters: Option<ClusterCount>,
    threshold: Option<f64>,
    min_size: &Bound<PyAny>,
    metric: Option<&Bound<PyAny>>,
) -> PyResult<()> {
    self::min_size(min_size)?;
    cut(n_clusters, threshold)?.check(n_items).map_err(exception)?;
    match (self::metric(metric, &MetricOptions::default())?, threshold) {
        (Some(metric), Some(threshold)) => metric.check_threshold(threshold).map_err(exception),
        _ => Ok(()),
    }
}

/// Refuse what `Tree.genie` would on `n_items` items, before a tree is built.
#[pyfunction]
pub fn check_genie(n_items: usize, n_clusters: ClusterCount, gini_threshold: f64) -> PyResult<()> {
    Cut::Genie { clusters: n_clusters.0, gini_threshold }.check(n_items).map_err(exception)
}

/// The metric of this name, or `None` for a function.
pub fn metric(metric: Option<&Bound<PyAny>>, options: &MetricOptions) -> PyResult<Option<Metric>> {
    let name = match metric {
        None => "euclidean",
        Some(function) if function.is_callable() => return Ok(None),
        Some(name) => {
            let unusable =
                |_| PyTypeError::new_err(format!("metric is a name or a function, not {name:?}"));
            name.cast::<PyString>().map_err(unusable)?.to_str()?
        }
    };
    Metric::from_name(name, options).map(Some).map_err(exception)
}

/// What kind of item `metric` measures.
#[pyfunction]
pub fn item_kind(metric: Option<&Bound<PyAny>>) -> PyResult<&'static str> {
    Ok(self::metric(metric, &MetricOptions::default())?.map_or("objects", input::kind))
}

/// The sides of a periodic box, from one number or several.
pub struct Sides(pub Vec<f64>);

impl FromPyObject<'_, '_> for Sides {
    type Error = PyErr;

    fn extract(sides: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        match sides.try_iter() {
            Ok(sides) => sides.map(|side| side?.extract()).collect::<PyResult<_>>().map(Self),
            Err(_) => Ok(Self(vec![sides.extract()?])),
        }
    }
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
