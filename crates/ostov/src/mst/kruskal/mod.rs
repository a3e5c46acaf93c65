//! Kruskal's algorithm over all pairs, behind a cycle filter.
//!
//! A pair that comes after the heaviest edge on the path between its items, in any forest, is not
//! in the minimum one. So a rough forest is built cheaply, and one pass compares a lower bound on
//! each pair's distance with that limit. Only the few survivors are weighed exactly and merged.

mod cores;
pub(super) mod extension;
mod pass;
mod rough;
mod tiles;

pub(super) use self::rough::rounds;
use self::tiles::Tiles;
use super::lineup::Lineup;
use super::merge::merge;
use super::pairs::{Pairs, Repeats, exact};
use crate::bound::{BLOCK, Bound};
use crate::reach::{self, Cores, Reach};
use crate::run::{Cancelled, Run};

/// The sorted forest of the distinct rows, and the core distances under which it is minimal.
pub(super) fn forest(
    pairs: &dyn Pairs,
    mut bound: impl Bound,
    repeats: &Repeats,
    min_samples: usize,
    run: &Run,
) -> Result<(Vec<Reach>, Cores), Cancelled> {
    let items = &repeats.distinct;
    let mut rough = rough::forest(pairs, &bound, items, run)?;
    let lineup = || Lineup::new(pairs.len(), pairs.max_distance(), &rough, items);
    bound.adapt(items.len(), || lineup().trial(), run)?;
    let (mut cores, mut share) = (Cores::default(), 1.0 - rough::SHARE);
    if min_samples > 1 {
        cores =
            cores::find(&Tiles::new(pairs, &bound, &lineup(), run)?, repeats, min_samples, run)?;
        rough =
            merge(pairs.len(), cores.raise_all(reach::edges(rough), pairs.max_distance()), run)?;
        share -= cores::SHARE;
    }
    Ok((pass::complete(pairs, &cores, &bound, items, rough, share, run)?, cores))
}

/// The core distances alone, for the other engines.
pub(super) fn cores(
    pairs: &dyn Pairs,
    repeats: &Repeats,
    min_samples: usize,
    run: &Run,
) -> Result<Cores, Cancelled> {
    if min_samples == 1 {
        return Ok(Cores::default());
    }
    let lineup = Lineup::new(pairs.len(), pairs.max_distance(), &[], &repeats.distinct);
    cores::find(&Tiles::new(pairs, &exact(pairs), &lineup, run)?, repeats, min_samples, run)
}

/// The blocks of the `items`, in order.
fn pack<B: Bound>(bound: &B, items: &[u32], run: &Run) -> Result<Vec<B::Block>, Cancelled> {
    run.map(items.chunks(BLOCK), |items| bound.pack(items))
}
