//! The library's errors as Python exceptions.

use ostov::Error;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::input::Names;

/// Why a build stopped. The library's errors stay typed until the items' names are put in.
pub enum Failure {
    Library(Error),
    Python(PyErr),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Library(error)
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self::Python(error)
    }
}

impl Failure {
    pub fn exception(self, names: &Names) -> PyErr {
        match self {
            Self::Python(error) => error,
            Self::Library(error @ (Error::Threads(..) | Error::Gpu(..))) => {
                PyRuntimeError::new_err(error.to_string())
            }
            Self::Library(error) => match with_names(&error, names) {
                Ok(message) => PyValueError::new_err(message),
                Err(error) => error,
            },
        }
    }
}

/// For an error that concerns no items.
pub fn exception(error: Error) -> PyErr {
    Failure::from(error).exception(&Names::default())
}

/// The message, with ids after the numbers of rows, and titles for the numbers of columns.
fn with_names(error: &Error, names: &Names) -> PyResult<String> {
    let mut message = message(error);
    if let Error::BadValue { column, .. }
    | Error::OutOfRange { column, .. }
    | Error::BadColumn { column, .. } = *error
    {
        let titled = format!("column {}", names.column(column)?);
        message = message.replacen(&format!("column {column}"), &titled, 1);
    }
    let (numbered, named) = match *error {
        Error::BadValue { row, .. }
        | Error::BadRow { row, .. }
        | Error::BadDiagonal { row, .. } => (row.to_string(), names.row(row)?),
        Error::OutOfRange { rows, .. }
        | Error::Asymmetric { rows, .. }
        | Error::NegativeWeight { rows, .. }
        | Error::BadDistance { rows, .. } => (Names::default().pair(rows)?, names.pair(rows)?),
        _ => return Ok(message),
    };
    Ok(message.replacen(&numbered, &named, 1))
}

fn message(error: &Error) -> String {
    match error {
        Error::DistanceMatrix => "the data is square and symmetric with a zero diagonal, so it \
            has two readings. If its rows are points, say so with metric=\"euclidean\". \
            If it is a distance matrix, say metric=\"precomputed\""
            .into(),
        Error::BadDiagonal { .. } => format!("{error} If so, pass similarity=True"),
        Error::BadClusterCount { .. } => format!("n_clusters is out of range: {error}"),
        Error::BadItem { .. } => format!("{error}; to keep other ids, give them as strings"),
        Error::SparseNumbers { highest, edges } => format!(
            "item {highest} is far beyond the {edges} edges, and every lower number would be an \
             item too: give such ids as strings, as with sources.astype(str), or pass n_items"
        ),
        Error::MixedIds { has_ids: true } => format!("{error}: give an id column, or pass ids"),
        _ => error.to_string(),
    }
}
