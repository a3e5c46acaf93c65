//! The nearest of the first rows to each of some others, by looking at them all.

use super::Pairs;
use crate::Edge;
use crate::run::{Cancelled, Run};
use crate::sort::sort_edges;

const TASK_ROWS: usize = 32;
const STRETCH: usize = 64;

/// The lightest edge from each of the `rows` to the first `known`, sorted.
pub(super) fn edges(
    pairs: &dyn Pairs,
    rows: &[u32],
    known: usize,
    run: &Run,
) -> Result<Vec<Edge>, Cancelled> {
    let known = Vec::from_iter(0..known as u32);
    let parts = run.map(rows.chunks(TASK_ROWS), |some| {
        let mut nearest = Vec::from_iter(some.iter().map(|&row| Edge::new(0, row, f64::INFINITY)));
        for columns in known.chunks(STRETCH).take_while(|_| run.check().is_ok()) {
            for (edge, weights) in
                nearest.iter_mut().zip(pairs.weigh_all(some, columns).chunks(columns.len()))
            {
                for (&weight, &low) in weights.iter().zip(columns) {
                    *edge =
                        if weight < edge.weight { Edge { weight, low, ..*edge } } else { *edge };
                }
            }
        }
        run.advance(some.len() as f64 / rows.len() as f64);
        nearest
    })?;
    run.check()?;
    sort_edges(parts.concat(), run)
}
