//! The library's errors as Python exceptions.

use ostov::Error;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

pub fn exception(error: Error) -> PyErr {
    match error {
        Error::DistanceMatrix => PyValueError::new_err(
            "the data is square and symmetric with a zero diagonal, so it has two readings. \
             If its rows are points, say so with metric=\"euclidean\". \
             If it is a distance matrix, pass the points that it was computed from",
        ),
        Error::Threads(..) => PyRuntimeError::new_err(error.to_string()),
        _ => PyValueError::new_err(error.to_string()),
    }
}
