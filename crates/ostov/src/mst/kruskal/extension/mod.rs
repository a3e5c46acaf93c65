//! Adding items to a tree: the same pass, over only the pairs that have a new item.
//!
//! No pair of old items can enter the tree unless it was in it, and the old tree with each new item
//! hung on a near old one makes the rough forest.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::tiles::PANEL;
use super::{pack, rough};
use crate::bound::{BLOCK, Bound, Side};
use crate::edge::Ranked;
use crate::mst::lineup::Lineup;
use crate::mst::merge::{Pool, merge};
use crate::mst::pairs::Pairs;
use crate::reach::{Cores, Reach};
use crate::run::{Cancelled, Run, ranges};
use crate::sample::spread;
use crate::{Edge, Tree};

/// A new item is hung on the nearest of one in this many old ones.
const OLD_PER_PIVOT: usize = 24;
/// The columns of a tile share one pivot, so a short tile has tighter limits.
const TILE_COLUMNS: usize = 8 * BLOCK;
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
    let (known, budget) = (old.items, old.distinct_pairs() / PAIRS_PER_SURVIVOR + 32 * pairs.len());
    let (len, rows) = (pairs.len(), Vec::from_iter(0..pairs.len() as u32));
    let new = &rows[known..];
    let pivots =
        Vec::from_iter(spread(known.div_ceil(OLD_PER_PIVOT), known, 0).map(|row| row as u32));
    let nearest = rough::nearest(bound, &pack(bound, new, run)?, &pivots, 0.0, run)?;
    let pivot = |number: u32| pivots[(number as usize).min(pivots.len() - 1)];
    let mut hung: Vec<_> =
        new.iter().zip(nearest).map(|(&item, near)| Edge::new(item, pivot(near), 0.0)).collect();
    run.for_each(hung.chunks_mut(BLOCK), |edges| pairs.weigh(edges))?;
    let mut forest = rough::forest(pairs, bound, new, run)?;
    forest.extend(
        Cores::default().raise_all(old.edges.iter().copied().chain(hung), pairs.max_distance()),
    );
    let forest = merge(len, forest, run)?;

    let lineup = &Lineup::new(len, pairs.max_distance(), &forest, &rows);
    let places = Vec::from_iter((0..len).filter(|&place| lineup.items[place] as usize >= known));
    let blocks =
        pack(bound, &Vec::from_iter(places.iter().map(|&place| lineup.items[place])), run)?;
    let steps = Vec::from_iter(places.windows(2).map(|pair| lineup.gap_between(pair[0], pair[1])));
    let (light, survived) = (Pool::new(len), AtomicUsize::new(0));
    let results = run.map(ranges(len, TILE_COLUMNS), |columns| {
        if survived.load(Relaxed) > budget {
            return Ok(());
        }
        let pivot = columns.start.midpoint(columns.end);
        let column_blocks = Vec::from_iter(
            lineup.items[columns.clone()].chunks(BLOCK).map(|items| bound.pack(items)),
        );
        let column_limits = limits(lineup, lineup.gaps_from(pivot, columns.clone()));
        let gaps = lineup.gaps_from_to_some(pivot, &places, &steps);
        let panels = places.chunks(PANEL).zip(gaps.chunks(PANEL));
        for ((places, gaps), blocks) in panels.zip(blocks.chunks(PANEL / BLOCK)) {
            run.check()?;
            let row_limits = limits(lineup, gaps.iter().copied());
            let survivors = bound.sift(
                &Side { blocks, limits: &row_limits },
                &Side { blocks: &column_blocks, limits: &column_limits },
                &vec![u32::MAX; column_blocks.len()],
            );
            if survived.fetch_add(survivors.len(), Relaxed) + survivors.len() > budget {
                return Ok(());
            }
            let survivors = survivors.into_iter().filter_map(|(row, column)| {
                let (a, b) = (*places.get(row as usize)?, columns.clone().nth(column as usize)?);
                // A pair of new items is taken from its later one.
                (lineup.items[b] < lineup.items[a]).then_some((a, b))
            });
            light.add(&light_edges(pairs, lineup, &Vec::from_iter(survivors)), run)?;
        }
        run.advance((1.0 - rough::SHARE) * columns.len() as f64 / len as f64);
        Ok(())
    })?;
    results.into_iter().collect::<Result<(), _>>()?;
    (survived.into_inner() <= budget).then(|| light.merge_with(&forest, run)).transpose()
}

/// The limits for some gaps, padded to whole blocks.
fn limits(lineup: &Lineup, gaps: impl IntoIterator<Item = u32>) -> Vec<f64> {
    let mut limits = Vec::from_iter(gaps.into_iter().map(|gap| lineup.limit(gap).edge.weight));
    limits.resize(limits.len().next_multiple_of(BLOCK), 0.0);
    limits
}

fn light_edges(pairs: &dyn Pairs, lineup: &Lineup, places: &[(usize, usize)]) -> Vec<Reach> {
    let mut edges = Vec::from_iter(
        places.iter().map(|&(a, b)| Edge::new(lineup.items[a], lineup.items[b], 0.0)),
    );
    pairs.weigh(&mut edges);
    let reaches = edges.into_iter().map(|edge| Cores::default().raise(edge)).zip(places);
    let light = reaches
        .filter(|&(reach, &(a, b))| reach.rank() < lineup.limit(lineup.gap_between(a, b)).rank());
    light.map(|(reach, _)| reach).collect()
}
