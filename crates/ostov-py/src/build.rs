//! Building a tree without the GIL, while still answering Ctrl-C.

use std::ops::ControlFlow;

use ostov::{Algorithm, Builder, Metric, MetricOptions};
use pyo3::prelude::*;

use crate::error::exception;
use crate::tree::Tree;
use crate::{arguments, points};

/// Build the exact minimum spanning tree of the rows of `data`.
///
/// Parameters
/// ----------
/// data : array, nested list or data frame, of shape (n, d) or (n,)
///     One point per row; 1-D data is n points on a line. A C-contiguous array of floats or
///     integers is read in place, so no other thread may write to it during the call.
/// metric : str, optional
///     A SciPy name such as "cityblock" or "cosine". By default Euclidean, and then a table
///     that looks like a distance matrix is refused.
/// algorithm : {"auto", "kruskal", "prim", "boruvka"}
///     All return the same edges.
/// max_distance : float, optional
///     Stop early: find only the edges up to this distance.
/// n_jobs : int, optional
///     The number of threads. None and -1 are every core, -2 all but one.
/// p : float, optional
///     The exponent of "minkowski", by default 2.
///
/// Returns
/// -------
/// Tree
#[pyfunction]
#[pyo3(signature = (data, metric=None, algorithm="auto", max_distance=None, *, n_jobs=None, p=None))]
pub fn spanning_tree(
    data: &Bound<'_, PyAny>,
    metric: Option<&str>,
    algorithm: &str,
    max_distance: Option<f64>,
    n_jobs: Option<isize>,
    p: Option<f64>,
) -> PyResult<Tree> {
    let metric_is_named = metric.is_some();
    let metric = Metric::from_name(metric.unwrap_or("euclidean"), &MetricOptions { p })
        .map_err(exception)?;
    let algorithm: Algorithm = algorithm.parse().map_err(exception)?;
    let threads = arguments::threads(n_jobs)?;
    let array = points::borrow_or_convert(data)?;
    let points = array.points()?;

    let mut interruption = None;
    let built = data.py().detach(|| {
        if !metric_is_named {
            points.refuse_distance_matrix()?;
        }
        let mut builder = Builder::new().algorithm(algorithm).threads(threads);
        if let Some(max_distance) = max_distance {
            builder = builder.max_distance(max_distance);
        }
        builder.progress(|_| check_signals(&mut interruption)).spanning_tree(points, metric)
    });
    match interruption {
        Some(error) => Err(error),
        None => built.map(Tree::new).map_err(exception),
    }
}

/// Runs Python's signal handlers, and keeps the exception that one raises.
fn check_signals(interruption: &mut Option<PyErr>) -> ControlFlow<()> {
    // A daemon thread cannot attach once the interpreter is shutting down.
    if let Some(Err(error)) = Python::try_attach(|py| py.check_signals()) {
        *interruption = Some(error);
        return ControlFlow::Break(());
    }
    ControlFlow::Continue(())
}
