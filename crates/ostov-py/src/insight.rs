//! Scans, paths and outlines as plain tuples, for `python/ostov/_insight.py` to name.

use numpy::PyReadonlyArray1;
use ostov::{Candidate, Outline, Path};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use crate::error::exception;
use crate::tree::Tree;

type CandidateRow = (usize, usize, f64, Option<f64>, Option<f64>, Option<f64>, usize, usize, bool);
type OutlineRow = (i32, usize, usize, Option<f64>, Option<i32>, Option<f64>);
type Chain = (Vec<usize>, Vec<f64>, Option<usize>);

#[pyfunction]
pub fn scan(py: Python, tree: &Tree) -> Vec<CandidateRow> {
    let row = |cut: Candidate| {
        let Candidate { clusters, major, threshold, spacing, gap, largest, singletons, .. } = cut;
        (
            clusters,
            major,
            threshold,
            spacing,
            gap,
            cut.clear_gap,
            largest,
            singletons,
            cut.is_widest,
        )
    };
    py.detach(|| tree.tree.scan()).into_iter().map(row).collect()
}

#[pyfunction]
pub fn outlines(tree: &Tree, labels: PyReadonlyArray1<i32>) -> PyResult<Vec<OutlineRow>> {
    let row = |Outline { label, size, representative, longest_edge, nearest, .. }| {
        let (other, distance) = nearest.map(|other| (other.label, other.distance)).unzip();
        (label, size, representative, longest_edge, other, distance)
    };
    let (py, labels) = (labels.py(), labels.as_slice()?);
    Ok(py.detach(|| tree.tree.outlines(labels)).map_err(exception)?.into_iter().map(row).collect())
}

#[pyfunction]
pub fn path(py: Python, tree: &Tree, a: usize, b: usize) -> PyResult<Option<Chain>> {
    let path = py.detach(|| tree.tree.path(a, b)).map_err(exception)?;
    Ok(path.map(|Path { items, weights, weakest }| (items, weights, weakest)))
}

/// Up to three of the `ids` that are spelt much like `unknown`, the likeliest first.
#[pyfunction]
pub fn near_ids(unknown: &str, ids: Vec<PyBackedStr>) -> Vec<String> {
    let near = ostov::names::near_ids(unknown, ids.iter().map(|id| &**id));
    near.into_iter().map(str::to_owned).collect()
}
