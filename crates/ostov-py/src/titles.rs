//! What the titles of a table's columns mean, by the same rules as in the command.

use ostov::names;
use pyo3::prelude::*;

/// Whether a column of this title holds ids.
#[pyfunction]
pub fn is_id(title: &str) -> bool {
    names::is_id(title)
}

/// Whether a column of this title in an allele table is a locus.
#[pyfunction]
pub fn is_locus(title: &str) -> bool {
    names::is_locus(title)
}

/// The positions of latitude and longitude, or of dec and ra, if the titles name both.
#[pyfunction]
pub fn place_columns(titles: Vec<String>) -> Option<[usize; 2]> {
    names::place_columns(&titles)
}
