//! Numbering text by first appearance, where no data frame library is at hand to do it.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::quality::RandomState;
use numpy::prelude::*;
use numpy::{PyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use pyo3::types::PyString;

/// Each row's number, and each number's first row.
type Numbering<'py> = (Bound<'py, PyArray1<u32>>, Bound<'py, PyArray1<usize>>);

/// Number a list of strings. None if it holds anything else, or two hashes collide.
#[pyfunction]
pub fn number_strings<'py>(
    py: Python<'py>,
    values: Vec<Bound<'py, PyAny>>,
) -> Option<Numbering<'py>> {
    let texts = values.iter().map(|value| value.cast::<PyString>().ok()?.to_str().ok());
    number(py, &texts.map(|text| text.map(str::as_bytes)).collect::<Option<Vec<_>>>()?)
}

/// Number the rows of a table of bytes, which is how NumPy holds text of a fixed width.
/// None if two hashes collide.
#[pyfunction]
pub fn number_rows<'py>(table: PyReadonlyArray2<'py, u8>) -> PyResult<Option<Numbering<'py>>> {
    let rows = table.as_slice()?.chunks(table.shape()[1].max(1));
    Ok(number(table.py(), &rows.collect::<Vec<_>>()))
}

/// Hashing, looking up and comparing are separate passes, so that their cache misses overlap.
fn number<'py>(py: Python<'py>, keys: &[&[u8]]) -> Option<Numbering<'py>> {
    u32::try_from(keys.len()).ok()?;
    let hasher = RandomState::default();
    let hashes: Vec<u64> = keys.iter().map(|key| hasher.hash_one(key)).collect();
    let (mut known, mut first_rows) = (HashMap::default(), Vec::new());
    let number = |(row, hash)| {
        *known.entry(hash).or_insert_with(|| {
            first_rows.push(row);
            first_rows.len() as u32 - 1
        })
    };
    let numbers: Vec<u32> = hashes.into_iter().enumerate().map(number).collect();
    let distinct: Vec<_> = first_rows.iter().map(|&row| keys[row]).collect();
    let is_right =
        keys.iter().zip(&numbers).all(|(&key, &number)| key == distinct[number as usize]);
    is_right.then(|| (numbers.into_pyarray(py), first_rows.into_pyarray(py)))
}
