//! The pass under one lineup. The heaviest gap between two places has three parts: to the end of
//! the first one's panel, over the panels between, and from the start of the other's.

use std::ops::Range;

use super::scan::{Judge, Scan};
use crate::Error;
use crate::bound::{Bound, Tensors};
use crate::kernel::cuda::PANEL;
use crate::mst::kruskal::pass::Sieve;
use crate::mst::kruskal::tiles::Tiles;
use crate::run::{Cancelled, ranges};

/// Lining up, and loading the GPU anew, costs about as much as this many survivors per item.
const LIGHT_PER_LINEUP: usize = 5;

/// Finishes items until lining up anew would pay, and returns how many are.
pub(super) fn advance<B: Bound>(
    sieve: &Sieve,
    tiles: &Tiles<B>,
    tensors: &Tensors,
) -> Result<usize, Error> {
    let &Sieve { lineup, run, share, .. } = sieve;
    let panels = ranges(lineup.items.len(), PANEL);
    let after = run.map(panels.clone(), |panel| lineup.gaps_from(panel.end, panel))?;
    let before = run.map(panels, |panel| lineup.gaps_from(panel.start, panel))?;
    let mut levels = vec![Vec::from_iter(after.iter().map(|gaps| gaps[0]))];
    for level in 0..after.len().ilog2() as usize {
        let halves = levels[level].iter().zip(&levels[level][1 << level..]);
        levels.push(halves.map(|(first, second)| *first.max(second)).collect());
    }
    let (after, before) = (run.concat(after)?, run.concat(before)?);
    let judge = &Pass { sieve, tiles, after, before, levels };
    Scan { tensors, items: &lineup.items, judge, share, run }.finish()
}

struct Pass<'a, B: Bound> {
    sieve: &'a Sieve<'a>,
    tiles: &'a Tiles<'a, B>,
    /// The heaviest gap from each place to the next panel.
    after: Vec<u32>,
    /// From the start of its panel to each place.
    before: Vec<u32>,
    /// Over 2^level whole panels, from each on. Every pair of panels asks, so it must take O(1).
    levels: Vec<Vec<u32>>,
}

impl<B: Bound> Pass<'_, B> {
    /// The heaviest gap in the whole panels between two places; 0 if there are none.
    fn across(&self, earlier: usize, later: usize) -> u32 {
        let panels = earlier / PANEL + 1..later / PANEL;
        panels.len().checked_ilog2().map_or(0, |level| {
            let gaps = &self.levels[level as usize];
            gaps[panels.start].max(gaps[panels.end - (1 << level)])
        })
    }

    fn limit(&self, gap: u32) -> f64 {
        self.sieve.lineup.limit(gap).edge.weight
    }
}

impl<B: Bound> Judge for Pass<'_, B> {
    fn row_limit(&self, place: usize) -> f64 {
        self.limit(self.after[place])
    }

    fn column_limit(&self, place: usize) -> f64 {
        self.limit(self.before[place])
    }

    fn panels_limit(&self, row: usize, column: usize) -> f64 {
        self.limit(self.across(row, column))
    }

    fn pairs(&self, survivors: &[(usize, usize)]) -> Result<(), Cancelled> {
        self.sieve.keep(survivors, |a, b| self.after[a].max(self.across(a, b)).max(self.before[b]))
    }

    fn panels(&self, rows: Range<usize>, columns: Range<usize>) -> Result<(), Cancelled> {
        self.sieve.sift(self.tiles, rows, columns)
    }

    fn has_enough(&self) -> bool {
        self.sieve.found() > LIGHT_PER_LINEUP * self.sieve.pairs.len()
    }
}
