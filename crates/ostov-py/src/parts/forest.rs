//! Forests as they travel between tasks: three arrays, with the rows of the whole data.

use numpy::{PyArray1, PyReadonlyArray1};
use ostov::Edge;
use pyo3::prelude::*;

type Column<'py, T> = Bound<'py, PyArray1<T>>;

/// Sources, targets and distances.
pub type Forest<'py> = (Column<'py, u32>, Column<'py, u32>, Column<'py, f64>);
pub type Given<'py> = (Rows<'py>, Rows<'py>, PyReadonlyArray1<'py, f64>);
/// For each row of a part, its row in the whole.
pub type Rows<'py> = PyReadonlyArray1<'py, u32>;

pub fn import(forests: &[Given]) -> PyResult<Vec<Edge>> {
    let mut edges =
        Vec::with_capacity(forests.iter().map(|forest| forest.2.as_array().len()).sum());
    for (sources, targets, weights) in forests {
        let ends = sources.as_slice()?.iter().zip(targets.as_slice()?);
        let edge =
            |((&a, &b), &weight): ((&u32, &u32), _)| Edge { weight, low: a.min(b), high: a.max(b) };
        edges.extend(ends.zip(weights.as_slice()?).map(edge));
    }
    Ok(edges)
}

pub fn export<'py>(
    py: Python<'py>,
    edges: impl Iterator<Item = Edge> + Clone + Send,
) -> Forest<'py> {
    let (low, high, weights) = py.detach(|| {
        let low = Vec::from_iter(edges.clone().map(|edge| edge.low));
        let high = Vec::from_iter(edges.clone().map(|edge| edge.high));
        (low, high, Vec::from_iter(edges.map(|edge| edge.weight)))
    });
    (PyArray1::from_vec(py, low), PyArray1::from_vec(py, high), PyArray1::from_vec(py, weights))
}

/// An edge of a part's `tree`, as a distance between rows of the whole.
pub fn in_whole(tree: &ostov::Tree, rows: &[u32], edge: &Edge) -> Edge {
    let weight = if tree.weighting().similarity { 0.0 - edge.weight } else { edge.weight };
    Edge { weight, low: rows[edge.low as usize], high: rows[edge.high as usize] }
}

/// The way back, for the rows alone.
pub fn in_part(rows: &[u32], edge: Edge) -> Edge {
    let place = |end| rows.partition_point(|&row| row < end) as u32;
    Edge { low: place(edge.low), high: place(edge.high), ..edge }
}
