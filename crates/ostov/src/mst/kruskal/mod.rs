//! Kruskal's algorithm over all pairs, behind a cycle filter.
//!
//! A pair that comes after the heaviest edge on the path between its items, in any forest, is not
//! in the minimum one. So a rough forest is built cheaply, and one pass compares a lower bound on
//! each pair's distance with that limit. Only the few survivors are weighed exactly and merged.

mod pass;
mod rough;

pub(super) use self::rough::rounds;
use super::lineup::Lineup;
use super::pairs::Pairs;
use crate::Edge;
use crate::bound::{BLOCK, Bound};
use crate::run::{Cancelled, Run};

/// The sorted edges of the forest on the `items`, which are rows.
pub(super) fn forest(
    pairs: &dyn Pairs,
    mut bound: impl Bound,
    items: &[u32],
    run: &Run,
) -> Result<Vec<Edge>, Cancelled> {
    let rough = rough::forest(pairs, &bound, items, run)?;
    bound.adapt(
        items.len(),
        || Lineup::new(pairs.len(), pairs.max_distance(), &rough, items).trial(),
        run,
    )?;
    pass::complete(pairs, &bound, items, rough, run)
}

/// The blocks of the `items`, in order.
fn pack<B: Bound>(bound: &B, items: &[u32], run: &Run) -> Result<Vec<B::Block>, Cancelled> {
    run.map(items.chunks(BLOCK), |items| bound.pack(items))
}
