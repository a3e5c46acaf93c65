//! Kruskal's step: the minimum spanning forest of a list of edges.
//!
//! The forest of a union of edge sets is the forest of the union of their forests. So edges can be
//! merged in any number of batches, and memory never has to hold them all.

use std::sync::Mutex;

use crate::edge::Ranked;
use crate::kernel::memory;
use crate::reach::Reach;
use crate::run::{Cancelled, Run};
use crate::sets::Sets;
use crate::sort::visit_sorted;

/// The forest's edges, sorted.
pub(super) fn merge<E: Ranked>(
    items: usize,
    edges: Vec<E>,
    run: &Run,
) -> Result<Vec<E>, Cancelled> {
    merge_parts(items, vec![edges], run)
}

/// The same for edges in several `parts`, which are not copied into one.
pub(super) fn merge_parts<E: Ranked>(
    items: usize,
    parts: Vec<Vec<E>>,
    run: &Run,
) -> Result<Vec<E>, Cancelled> {
    let mut forest = memory::with_capacity(items.min(parts.iter().map(Vec::len).sum()));
    merge_into(&mut Sets::new(items), parts, &mut forest, run)?;
    Ok(forest)
}

/// Appends those edges of the `parts` that join `sets` to the `forest`, in order.
pub(super) fn merge_into<E: Ranked>(
    sets: &mut Sets,
    parts: Vec<Vec<E>>,
    forest: &mut Vec<E>,
    run: &Run,
) -> Result<(), Cancelled> {
    let join =
        |edges: &[E]| sets.join_all(edges, |edge| edge.edge().rows(), |edge| forest.push(*edge));
    visit_sorted(parts, join, run)
}

/// Edges that may belong in a forest, gathered from many threads in linear memory.
pub(super) struct Pool {
    items: usize,
    edges: Mutex<Vec<Reach>>,
}

impl Pool {
    /// The most edges per item that wait for a merge.
    const WAITING_PER_ITEM: usize = 8;

    pub fn new(items: usize) -> Self {
        Self { items, edges: Mutex::new(memory::with_capacity(3 * items)) }
    }

    pub fn add(&self, new: &[Reach], run: &Run) -> Result<(), Cancelled> {
        let mut edges = self.edges.lock().expect("no task panicked");
        edges.extend(new);
        if edges.len() > Self::WAITING_PER_ITEM * self.items {
            // On this thread alone: one that waited for others could be handed a task that locks.
            *edges = merge(self.items, std::mem::take(&mut edges), &Run::serial(run.level))?;
        }
        Ok(())
    }

    /// The sorted forest of these edges and an earlier `forest`.
    pub fn merge_with(self, forest: &[Reach], run: &Run) -> Result<Vec<Reach>, Cancelled> {
        let edges = self.edges.into_inner().expect("no task panicked");
        merge_parts(self.items, vec![edges, run.buffer(forest.len(), |index| forest[index])], run)
    }
}
