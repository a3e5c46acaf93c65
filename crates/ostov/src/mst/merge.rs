//! Kruskal's step: the minimum spanning forest of a list of edges.
//!
//! The forest of a union of edge sets is the forest of the union of their forests. So edges can be
//! merged in any number of batches, and memory never has to hold them all.

use crate::Edge;
use crate::run::{Cancelled, Run};
use crate::sets::Sets;
use crate::sort::sort_edges;

/// The forest's edges, sorted.
pub(super) fn merge(items: usize, edges: Vec<Edge>, run: &Run) -> Result<Vec<Edge>, Cancelled> {
    let mut edges = sort_edges(edges, run)?;
    let mut sets = Sets::new(items);
    edges.retain(|edge| sets.join(edge.rows()).is_some());
    Ok(edges)
}
