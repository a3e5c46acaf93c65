//! Kruskal's algorithm over all pairs, behind a cycle filter.
//!
//! A pair that comes after the heaviest edge on the path between its items, in any forest, is not
//! in the minimum one. So a rough forest is built cheaply, and one pass compares a lower bound on
//! each pair's distance with that limit. Only the few survivors are weighed exactly and merged.

mod cores;
pub(super) mod extension;
pub(super) mod gpu;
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
    let rough = rough::forest(pairs, &bound, items, run)?;
    let trial = || Lineup::new(pairs.len(), pairs.max_distance(), &rough, items).trial();
    bound.adapt(items.len(), trial, run)?;
    let (rough, cores) = with_cores(pairs, items, rough, min_samples, run, |lineup| {
        cores::find(&Tiles::new(pairs, &bound, lineup, run)?, repeats, min_samples, run)
    })?;
    let share = share_beside_cores(min_samples) - rough::SHARE;
    let forest = pass::complete(pairs, &cores, items, rough, share, run, |lineup, sieve| {
        pass::advance(sieve, &Tiles::new(pairs, &bound, lineup, run)?)
    })?;
    Ok((forest, cores))
}

/// The `rough` forest under mutual reachability, and the core distances that `find` gives.
fn with_cores<E: From<Cancelled>>(
    pairs: &dyn Pairs,
    items: &[u32],
    rough: Vec<Reach>,
    min_samples: usize,
    run: &Run,
    find: impl FnOnce(&Lineup) -> Result<Cores, E>,
) -> Result<(Vec<Reach>, Cores), E> {
    if min_samples == 1 {
        return Ok((rough, Cores::default()));
    }
    let cores = find(&Lineup::new(pairs.len(), pairs.max_distance(), &rough, items))?;
    let raised = cores.raise_all(reach::edges(rough), pairs.max_distance());
    Ok((merge(pairs.len(), raised, run)?, cores))
}

fn share_beside_cores(min_samples: usize) -> f64 {
    if min_samples == 1 { 1.0 } else { 1.0 - cores::SHARE }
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
