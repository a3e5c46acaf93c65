//! Arrays that the classes hand out. Callers share them, so they are read-only.

use std::sync::OnceLock;

use pyo3::prelude::*;

pub fn read_only<T>(array: Bound<T>) -> PyResult<Py<T>> {
    array.as_any().getattr("flags")?.setattr("writeable", false)?;
    Ok(array.unbind())
}

/// The array in `cell`, which `make` fills on first use.
pub fn cached<'a, 'py, T>(
    cell: &'a OnceLock<Py<T>>,
    make: impl FnOnce() -> PyResult<Bound<'py, T>>,
) -> PyResult<&'a Py<T>> {
    if let Some(array) = cell.get() {
        return Ok(array);
    }
    // Made outside the cell's lock: NumPy may let another thread take the GIL meanwhile.
    let array = read_only(make()?)?;
    Ok(cell.get_or_init(|| array))
}
