//! A lineup, packed so that the bounds can test a tile of its pairs at a time.

use std::ops::Range;

use super::pack;
use crate::Edge;
use crate::bound::{BLOCK, Blocks, Bound, Side};
use crate::mst::lineup::Lineup;
use crate::mst::pairs::Pairs;
use crate::run::{Cancelled, Run};
use crate::sample::spread;

/// The most rows of a tile, which stay in the second-level cache.
pub(super) const PANEL: usize = 16 * BLOCK;
pub(super) const TASK_COLUMNS: usize = 2 * PANEL;
/// A pair weighed on its own costs about as much as this many in a rectangle.
const DENSE: usize = 6;

pub(super) struct Tiles<'a, B: Bound> {
    pub pairs: &'a dyn Pairs,
    pub lineup: &'a Lineup<'a>,
    bound: &'a B,
    blocks: Vec<B::Block>,
    coarse: Option<Box<dyn Blocks + 'a>>,
}

/// Places from the start of a block on, and the limit of each.
type Limited = (Range<usize>, Vec<f64>);

impl<'a, B: Bound> Tiles<'a, B> {
    pub fn new(
        pairs: &'a dyn Pairs,
        bound: &'a B,
        lineup: &'a Lineup,
        run: &Run,
    ) -> Result<Self, Cancelled> {
        let coarse = coarse_bound(pairs, lineup, &lineup.items, run)?;
        Ok(Self { coarse, ..Self::fine(pairs, bound, lineup, run)? })
    }

    /// Without a bound on whole blocks, for tiles that are known to be near.
    pub fn fine(
        pairs: &'a dyn Pairs,
        bound: &'a B,
        lineup: &'a Lineup,
        run: &Run,
    ) -> Result<Self, Cancelled> {
        Ok(Self { pairs, lineup, bound, blocks: pack(bound, &lineup.items, run)?, coarse: None })
    }

    /// At least every pair of places whose distance is within the greater of their limits.
    pub fn sift(
        &self,
        (rows, mut row_limits): Limited,
        (columns, mut column_limits): Limited,
    ) -> Vec<(usize, usize)> {
        let [row_blocks, column_blocks] =
            [(&rows, &mut row_limits), (&columns, &mut column_limits)].map(|(places, limits)| {
                limits.resize(places.len().next_multiple_of(BLOCK), 0.0);
                places.start / BLOCK..places.end.div_ceil(BLOCK)
            });
        let near = match &self.coarse {
            Some(coarse) => {
                coarse.near(row_blocks.clone(), &row_limits, column_blocks.clone(), &column_limits)
            }
            None => vec![u32::MAX; column_blocks.len()],
        };
        if near.iter().all(|&rows| rows == 0) {
            return Vec::new();
        }
        let survivors = self.bound.sift(
            &Side { blocks: &self.blocks[row_blocks], limits: &row_limits },
            &Side { blocks: &self.blocks[column_blocks], limits: &column_limits },
            &near,
        );
        let places = survivors
            .into_iter()
            .map(|(a, b)| (rows.start + a as usize, columns.start + b as usize));
        places.filter(|&(a, b)| a < rows.end && b < columns.end).collect()
    }

    pub fn weigh(&self, places: &[(usize, usize)]) -> Vec<Edge> {
        weigh(self.pairs, &self.lineup.items, &self.lineup.items, places)
    }
}

/// The edges between some `places` in a list of rows and in one of columns.
pub(super) fn weigh(
    pairs: &dyn Pairs,
    row_items: &[u32],
    column_items: &[u32],
    places: &[(usize, usize)],
) -> Vec<Edge> {
    let edge = |&(a, b): &(usize, usize)| Edge::new(row_items[a], column_items[b], 0.0);
    let mut edges: Vec<_> = places.iter().map(edge).collect();
    let span = |side: fn(&(usize, usize)) -> usize| {
        places.iter().map(side).min().unwrap_or(0)..places.iter().map(side).max().unwrap_or(0) + 1
    };
    let (rows, columns) = (span(|pair| pair.0), span(|pair| pair.1));
    // Where no bound tells pairs apart, as among near-ties, they fill much of a rectangle.
    if rows.len().max(BLOCK) * columns.len().max(BLOCK) > DENSE * places.len() {
        pairs.weigh(&mut edges);
        return edges;
    }
    let weights = pairs.weigh_all(&row_items[rows.clone()], &column_items[columns.clone()]);
    for (edge, (a, b)) in edges.iter_mut().zip(places) {
        edge.weight = weights[(a - rows.start) * columns.len() + b - columns.start];
    }
    edges
}

/// The bound on the blocks of `order`, if it rules out a fair share of the pairs in a sample.
pub(super) fn coarse_bound<'a>(
    pairs: &'a dyn Pairs,
    lineup: &Lineup,
    order: &[u32],
    run: &Run,
) -> Result<Option<Box<dyn Blocks + 'a>>, Cancelled> {
    const SIDE: usize = 8;
    let blocks = lineup.items.as_chunks::<BLOCK>().0;
    if blocks.len() < 8 * SIDE {
        return Ok(None);
    }
    let chosen: Vec<_> = spread(2 * SIDE, blocks.len(), 0).collect();
    let items: Vec<_> = chosen.iter().flat_map(|&block| blocks[block]).collect();
    let limit = |block: usize| {
        lineup.limit(lineup.gap_between(lineup.items.len() / 2, block * BLOCK)).edge.weight
    };
    let limits: Vec<_> = chosen.iter().flat_map(|&block| [limit(block); BLOCK]).collect();
    let (row_limits, column_limits) = limits.split_at(SIDE * BLOCK);
    let Some(sample) = pairs.blocks(&items, run)? else { return Ok(None) };
    let near = sample.near(0..SIDE, row_limits, SIDE..2 * SIDE, column_limits);
    let near: u32 = near.into_iter().map(u32::count_ones).sum();
    let pays = f64::from(near) < 0.85 * (SIDE * SIDE) as f64;
    if pays { pairs.blocks(order, run) } else { Ok(None) }
}
