//! Borrowing NumPy arrays as points.

use half::f16;
use numpy::prelude::*;
use numpy::{PyArrayDyn, PyReadonlyArrayDyn, PyUntypedArray};
use ostov::Points;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::error::exception;

/// A borrowed array of any element type that the library takes.
pub trait PointArray {
    fn points(&self) -> PyResult<Points<'_>>;
}

impl<T: numpy::Element + ostov::Element> PointArray for PyReadonlyArrayDyn<'_, T> {
    fn points(&self) -> PyResult<Points<'_>> {
        let columns = self.shape().get(1).copied().unwrap_or(1);
        Points::new(self.as_slice()?, columns).map_err(exception)
    }
}

/// Borrows `data` as it is if possible, and otherwise what `ostov._points` makes of it.
pub fn borrow_or_convert<'py>(data: &Bound<'py, PyAny>) -> PyResult<Box<dyn PointArray + 'py>> {
    static AS_POINTS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();

    if let Some(array) = borrow(data) {
        return Ok(array);
    }
    let as_points = AS_POINTS.import(data.py(), "ostov._points", "as_points")?;
    borrow(&as_points.call1((data,))?)
        .ok_or_else(|| PyTypeError::new_err("the data cannot be borrowed as an array of numbers"))
}

fn borrow<'py>(data: &Bound<'py, PyAny>) -> Option<Box<dyn PointArray + 'py>> {
    // A subclass may mean more than its buffer holds, as a masked array does.
    let array = data.cast_exact::<PyUntypedArray>().ok()?;
    let is_table = matches!(array.ndim(), 1 | 2) && !array.is_empty();
    if !(is_table && array.is_c_contiguous() && array.is_aligned()) {
        return None;
    }
    let dtype = array.dtype();
    match (dtype.kind(), dtype.itemsize()) {
        (b'f', 8) => borrow_as::<f64>(array),
        (b'f', 4) => borrow_as::<f32>(array),
        (b'f', 2) => borrow_as::<f16>(array),
        (b'i', 8) => borrow_as::<i64>(array),
        (b'i', 4) => borrow_as::<i32>(array),
        (b'i', 2) => borrow_as::<i16>(array),
        (b'i', 1) => borrow_as::<i8>(array),
        (b'u', 8) => borrow_as::<u64>(array),
        (b'u', 4) => borrow_as::<u32>(array),
        (b'u', 2) => borrow_as::<u16>(array),
        (b'u', 1) => borrow_as::<u8>(array),
        _ => None,
    }
}

/// `None` for a foreign byte order, which the cast refuses.
fn borrow_as<'py, T: numpy::Element + ostov::Element + 'py>(
    array: &Bound<'py, PyUntypedArray>,
) -> Option<Box<dyn PointArray + 'py>> {
    let array = array.cast::<PyArrayDyn<T>>().ok()?;
    Some(Box::new(array.try_readonly().ok()?))
}
