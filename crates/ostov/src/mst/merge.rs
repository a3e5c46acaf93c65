//! Kruskal's step: the minimum spanning forest of a list of edges.
//!
//! The forest of a union of edge sets is the forest of the union of their forests. So edges can be
//! merged in any number of batches, and memory never has to hold them all.

use std::sync::Mutex;

use crate::Edge;
use crate::run::{Cancelled, Run};
use crate::sets::Sets;
use crate::sort::sort_edges;

/// The forest's edges, sorted.
pub(super) fn merge(items: usize, edges: Vec<Edge>, run: &Run) -> Result<Vec<Edge>, Cancelled> {
    merge_into(&mut Sets::new(items), edges, run)
}

/// The edges that join `sets`, sorted.
pub(super) fn merge_into(
    sets: &mut Sets,
    edges: Vec<Edge>,
    run: &Run,
) -> Result<Vec<Edge>, Cancelled> {
    let mut edges = sort_edges(edges, run)?;
    edges.retain(|edge| sets.join(edge.rows()).is_some());
    Ok(edges)
}

/// Edges that may belong in a forest, gathered from many threads in linear memory.
pub(super) struct Pool {
    items: usize,
    edges: Mutex<Vec<Edge>>,
}

impl Pool {
    /// The most edges per item that wait for a merge.
    const WAITING_PER_ITEM: usize = 8;

    pub fn new(items: usize) -> Self {
        Self { items, edges: Mutex::default() }
    }

    pub fn add(&self, new: &[Edge], run: &Run) -> Result<(), Cancelled> {
        let mut edges = self.edges.lock().expect("no task panicked");
        edges.extend(new);
        if edges.len() > Self::WAITING_PER_ITEM * self.items {
            // On this thread alone: one that waited for others could be handed a task that locks.
            *edges = merge(self.items, std::mem::take(&mut edges), &Run::serial(run.level))?;
        }
        Ok(())
    }

    /// The sorted forest of these edges and an earlier `forest`.
    pub fn merge_with(self, forest: &[Edge], run: &Run) -> Result<Vec<Edge>, Cancelled> {
        let mut edges = self.edges.into_inner().expect("no task panicked");
        edges.extend(forest);
        merge(self.items, edges, run)
    }
}
