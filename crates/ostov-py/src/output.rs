//! Arrays that the classes hand out. Callers share them, so they are read-only.

use std::sync::OnceLock;

use numpy::prelude::*;
use numpy::{PyArray1, PyArray2};
use ostov::Edge;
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

// NumPy allocates the outputs because it asks for huge pages.
pub fn copy_edges<'py>(py: Python<'py>, edges: &[Edge]) -> PyResult<Bound<'py, PyArray2<i64>>> {
    let mut array = PyArray2::zeros(py, [edges.len(), 2], false).into_readwrite();
    for (row, edge) in array.as_slice_mut()?.as_chunks_mut().0.iter_mut().zip(edges) {
        *row = [edge.low, edge.high].map(i64::from);
    }
    Ok(Bound::clone(&array))
}

pub fn copy_weights<'py>(py: Python<'py>, edges: &[Edge]) -> PyResult<Bound<'py, PyArray1<f64>>> {
    let mut array = PyArray1::zeros(py, edges.len(), false).into_readwrite();
    for (weight, edge) in array.as_slice_mut()?.iter_mut().zip(edges) {
        *weight = edge.weight;
    }
    Ok(Bound::clone(&array))
}
