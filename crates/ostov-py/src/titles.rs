//! What a table's titles and cells mean, by the same rules as in the command.

use ostov::{Categories, names};
use pyo3::prelude::*;

/// Whether a column of this title holds ids.
#[pyfunction]
pub fn is_id(title: &str) -> bool {
    names::is_id(title)
}

/// The positions of the titles that are those of ids.
#[pyfunction]
pub fn id_columns(titles: Vec<String>) -> Vec<usize> {
    (0..titles.len()).filter(|&at| names::is_id_among(&titles[at], &titles)).collect()
}

/// The same for classes, and for columns that count the rows.
#[pyfunction]
pub fn code_columns(titles: Vec<String>) -> (Vec<usize>, Vec<usize>) {
    let classes = (0..titles.len()).filter(|&at| names::is_class(&titles[at]));
    let counters = (0..titles.len()).filter(|&at| names::is_counter(&titles[at], &titles));
    (classes.collect(), counters.collect())
}

/// Whether a column of this title in an allele table is a locus.
#[pyfunction]
pub fn is_locus(title: &str) -> bool {
    names::is_locus(title)
}

/// Whether a cell of an allele table is a call, and not a word or a negative number.
/// None if it marks a missing call.
#[pyfunction]
pub fn is_call(cell: &str) -> Option<bool> {
    Categories::allele(cell).map(|allele| Categories::is_call(allele) && !allele.starts_with('-'))
}

/// The positions of latitude and longitude, or of dec and ra, if the titles name both.
#[pyfunction]
pub fn place_columns(titles: Vec<String>) -> Option<[usize; 2]> {
    names::place_columns(&titles)
}
