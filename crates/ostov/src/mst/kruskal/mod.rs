//! Kruskal's algorithm over all pairs, behind a cycle filter.
//!
//! A pair that comes after the heaviest edge on the path between its items, in any forest, is not
//! in the minimum one. So a rough forest is built cheaply, and one pass compares a lower bound on
//! each pair's distance with that limit. Only the few survivors are weighed exactly and merged.

mod lineup;
mod pass;
mod rough;

use self::lineup::Lineup;
pub(super) use self::rough::rounds;
use crate::Edge;
use crate::bound::{BLOCK, Blocks, Bound};
use crate::run::{Cancelled, Run};

/// Items and their deciding distance.
pub(crate) trait Pairs: Sync {
    /// The number of rows.
    fn len(&self) -> usize;

    /// Edges above this are not wanted.
    fn max_distance(&self) -> f64;

    /// Sets the weight of each edge.
    fn weigh(&self, edges: &mut [Edge]);

    /// The distance of each of `rows` to each of `columns`, which is far cheaper per pair.
    fn weigh_all(&self, rows: &[u32], columns: &[u32]) -> Vec<f64>;

    /// A bound on the blocks that these items make, in order.
    fn blocks(&self, items: &[u32], run: &Run) -> Result<Box<dyn Blocks + '_>, Cancelled>;
}

/// The sorted edges of the forest on the `items`, which are rows.
pub(super) fn forest(
    pairs: &dyn Pairs,
    mut bound: impl Bound,
    items: &[u32],
    run: &Run,
) -> Result<Vec<Edge>, Cancelled> {
    let rough = rough::forest(pairs, &bound, items, run)?;
    bound.adapt(items.len(), || Lineup::new(pairs, &rough, items).trial(), run)?;
    pass::complete(pairs, &bound, items, rough, run)
}

/// The blocks of the `items`, in order.
fn pack<B: Bound>(bound: &B, items: &[u32], run: &Run) -> Result<Vec<B::Block>, Cancelled> {
    run.map(items.chunks(BLOCK), |items| bound.pack(items))
}
