//! Numbering text by first appearance, where no data frame library is at hand to do it.

use foldhash::HashMap;
use numpy::prelude::*;
use numpy::{PyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use pyo3::types::PyString;

/// Each row's number, and each number's first row.
type Numbering<'py> = (Bound<'py, PyArray1<u32>>, Bound<'py, PyArray1<usize>>);

/// Number a list of strings. None if it holds anything else.
#[pyfunction]
pub fn number_strings<'py>(
    py: Python<'py>,
    values: Vec<Bound<'py, PyAny>>,
) -> Option<Numbering<'py>> {
    let texts = values.iter().map(|value| value.cast::<PyString>().ok()?.to_str().ok());
    number(py, texts.map(|text| text.map(str::as_bytes)))
}

/// Number the rows of a table of bytes, which is how NumPy holds text of a fixed width.
#[pyfunction]
pub fn number_rows<'py>(table: PyReadonlyArray2<'py, u8>) -> PyResult<Option<Numbering<'py>>> {
    let rows = table.as_slice()?.chunks(table.shape()[1].max(1));
    Ok(number(table.py(), rows.map(Some)))
}

fn number<'a, 'py>(
    py: Python<'py>,
    keys: impl ExactSizeIterator<Item = Option<&'a [u8]>>,
) -> Option<Numbering<'py>> {
    let mut known = HashMap::default();
    let (mut numbers, mut first_rows) = (Vec::with_capacity(keys.len()), Vec::new());
    for (row, key) in keys.enumerate() {
        let next = u32::try_from(first_rows.len()).ok()?;
        let number = *known.entry(key?).or_insert(next);
        if number == next {
            first_rows.push(row);
        }
        numbers.push(number);
    }
    Some((numbers.into_pyarray(py), first_rows.into_pyarray(py)))
}
