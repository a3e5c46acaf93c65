//! A Python function as the distance.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::error::Failure;
use crate::input::Names;
use crate::settings::Settings;

/// Calls `distance` once for each pair, earlier item first, or only for those across a `split`.
///
/// The library would call a closure on threads of its own, where Python runs no signal handlers
/// and the caller's thread-local state is missing. So the pairs are streamed from this one.
pub fn spanning_tree(
    settings: &Settings,
    items: &Bound<PyList>,
    distance: &Bound<PyAny>,
    names: &Names,
    split: Option<usize>,
) -> Result<ostov::Tree, Failure> {
    let py = items.py();
    let items: Vec<_> = items.iter().collect();
    let count = items.len();
    // A stream compares `min_samples` with the items only at its end, so an empty one goes first.
    settings.builder().stream()?.finish(count)?;
    let mut stream = settings.builder().stream()?;
    for (a, first) in (0..).zip(&items).take(split.unwrap_or(count)) {
        for (b, second) in (0..).zip(&items).skip(split.unwrap_or(a as usize + 1)) {
            let result = distance.call1((first, second))?;
            let Ok(weight) = result.extract() else {
                let pair = names.pair((a as usize, b as usize))?;
                let message = format!("items {pair}: the metric gave {result:?}, not a number");
                return Err(PyTypeError::new_err(message).into());
            };
            stream.push(a, b, weight)?;
            py.check_signals()?;
        }
        // A function written in C never lets other threads run.
        py.detach(|| ());
    }
    Ok(py.detach(|| stream.finish(count))?)
}
