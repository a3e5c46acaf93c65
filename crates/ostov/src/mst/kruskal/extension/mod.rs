//! Adding items to a tree, or joining two: the same pass, over only the pairs not yet seen.
//!
//! No pair within a tree's items can enter the result unless it was in that tree. The known edges,
//! with each later item hung on a near earlier one, make the rough forest.

mod sweep;

use self::sweep::Sweep;
use super::{pack, rough};
use crate::bound::{BLOCK, Bound};
use crate::mst::lineup::Lineup;
use crate::mst::merge::merge;
use crate::mst::pairs::Pairs;
use crate::reach::{Cores, Reach};
use crate::run::{Cancelled, Run};
use crate::sample::spread;
use crate::{Edge, Tree};

/// A new item is hung on the nearest of one in this many old ones.
const OLD_PER_PIVOT: usize = 24;
/// In a join, one good edge serves a whole branch of the later tree.
const JOINED_PER_PIVOT: usize = 64;
/// A pair that is weighed costs as much as this many in a pass.
const PAIRS_PER_SURVIVOR: usize = 100;

/// The sorted forest of all rows, given the `old` tree of the first, unless so many pairs tie that
/// a new build would be faster.
pub(in crate::mst) fn forest(
    pairs: &dyn Pairs,
    bound: &impl Bound,
    old: &Tree,
    run: &Run,
) -> Result<Option<Vec<Reach>>, Cancelled> {
    let (len, rows) = (pairs.len(), Vec::from_iter(0..pairs.len() as u32));
    let mut forest = rough::forest(pairs, bound, &rows[old.items..], run)?;
    forest.extend(hang(pairs, bound, old, (old.items, OLD_PER_PIVOT), run)?);
    let forest = merge(len, forest, run)?;
    let lineup = Lineup::new(len, pairs.max_distance(), &forest, &rows);
    let sweep = Sweep::new(pairs, bound, &lineup, old.items..len, 0..len, run)?;
    sweep.complete(&forest, budget(old, len), run)
}

/// The same, given the `known` forests of the rows before `split` and of the rest.
pub(in crate::mst) fn join(
    pairs: &dyn Pairs,
    mut bound: impl Bound,
    known: &Tree,
    split: usize,
    run: &Run,
) -> Result<Option<Vec<Reach>>, Cancelled> {
    let (len, rows) = (pairs.len(), Vec::from_iter(0..pairs.len() as u32));
    let forest = merge(len, hang(pairs, &bound, known, (split, JOINED_PER_PIVOT), run)?, run)?;
    let lineup = Lineup::new(len, pairs.max_distance(), &forest, &rows);
    // A pass over that many items has as many pairs for each.
    bound.adapt(split.min(len - split), || lineup.trial(), run)?;
    let sweep = Sweep::new(pairs, &bound, &lineup, split..len, 0..split, run)?;
    sweep.coarse(run)?.complete(&forest, budget(known, len), run)
}

/// How many survivors cost as much as a new build.
fn budget(known: &Tree, rows: usize) -> usize {
    known.distinct_pairs() / PAIRS_PER_SURVIVOR + 32 * rows
}

/// The `known` edges, and one from each row from `split` on to a near pivot before it.
fn hang(
    pairs: &dyn Pairs,
    bound: &impl Bound,
    known: &Tree,
    (split, rows_per_pivot): (usize, usize),
    run: &Run,
) -> Result<Vec<Reach>, Cancelled> {
    let later = Vec::from_iter(split as u32..pairs.len() as u32);
    let pivots =
        Vec::from_iter(spread(split.div_ceil(rows_per_pivot), split, 0).map(|row| row as u32));
    let nearest = rough::nearest(bound, &pack(bound, &later, run)?, &pivots, 0.0, run)?;
    let pivot = |number: u32| pivots[(number as usize).min(pivots.len() - 1)];
    let mut hung: Vec<_> =
        later.iter().zip(nearest).map(|(&item, near)| Edge::new(item, pivot(near), 0.0)).collect();
    run.for_each(hung.chunks_mut(BLOCK), |edges| pairs.weigh(edges))?;
    Ok(Cores::default().raise_all(known.edges.iter().copied().chain(hung), pairs.max_distance()))
}
