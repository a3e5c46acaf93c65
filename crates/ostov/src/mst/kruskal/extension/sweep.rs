//! The pass over a rectangle of pairs, whose rows and columns are mixed in one lineup.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::super::tiles::{PANEL, TASK_COLUMNS, coarse_bound, weigh};
use super::super::{pack, rough};
use crate::bound::{BLOCK, Blocks, Bound, Side};
use crate::edge::Ranked;
use crate::mst::lineup::Lineup;
use crate::mst::merge::Pool;
use crate::mst::pairs::Pairs;
use crate::reach::{Cores, Reach};
use crate::run::{Cancelled, Run, ranges, within};

/// The items of one side, in the order of the lineup.
struct Line {
    items: Vec<u32>,
    places: Vec<usize>,
    /// The heaviest gap from each to the next.
    steps: Vec<u32>,
}

impl Line {
    fn new(lineup: &Lineup, items: Range<usize>) -> Self {
        let is_own = |&place: &usize| items.contains(&(lineup.items[place] as usize));
        let places = Vec::from_iter((0..lineup.items.len()).filter(is_own));
        Self {
            items: places.iter().map(|&place| lineup.items[place]).collect(),
            steps: places.windows(2).map(|pair| lineup.gap_between(pair[0], pair[1])).collect(),
            places,
        }
    }

    /// The limits from a `pivot` to `some` of the items, padded to whole blocks.
    fn limits(&self, lineup: &Lineup, pivot: usize, some: &Range<usize>) -> Vec<f64> {
        let steps = &self.steps[some.start..some.end - 1];
        let gaps = lineup.gaps_from_to_some(pivot, &self.places[some.clone()], steps);
        let mut limits = Vec::from_iter(gaps.into_iter().map(|gap| lineup.limit(gap).edge.weight));
        limits.resize(limits.len().next_multiple_of(BLOCK), 0.0);
        limits
    }
}

/// Rows and columns that start blocks, and the place from which their limits are taken.
struct Tile {
    rows: Range<usize>,
    columns: Range<usize>,
    pivot: usize,
}

pub(super) struct Sweep<'a, B: Bound> {
    pairs: &'a dyn Pairs,
    bound: &'a B,
    lineup: &'a Lineup<'a>,
    rows: Line,
    row_blocks: Vec<B::Block>,
    columns: Line,
    /// On the blocks of the rows, and then those of the columns.
    coarse: Option<Box<dyn Blocks + 'a>>,
}

impl<'a, B: Bound> Sweep<'a, B> {
    /// Of each item in `rows` with each earlier one in `columns`. Neither is empty.
    pub fn new(
        pairs: &'a dyn Pairs,
        bound: &'a B,
        lineup: &'a Lineup,
        rows: Range<usize>,
        columns: Range<usize>,
        run: &Run,
    ) -> Result<Self, Cancelled> {
        let (rows, columns) = (Line::new(lineup, rows), Line::new(lineup, columns));
        let row_blocks = pack(bound, &rows.items, run)?;
        Ok(Self { pairs, bound, lineup, rows, row_blocks, columns, coarse: None })
    }

    /// Tests whole blocks first, where that pays.
    pub fn coarse(self, run: &Run) -> Result<Self, Cancelled> {
        let mut order = self.rows.items.clone();
        order.resize(self.row_blocks.len() * BLOCK, order[order.len() - 1]);
        order.extend(&self.columns.items);
        Ok(Self { coarse: coarse_bound(self.pairs, self.lineup, &order, run)?, ..self })
    }

    /// Turns the lineup's `forest` into the minimum one, unless more pairs survive than `budget`.
    pub fn complete(
        self,
        forest: &[Reach],
        budget: usize,
        run: &Run,
    ) -> Result<Option<Vec<Reach>>, Cancelled> {
        let (light, survived) = (Pool::new(self.pairs.len()), AtomicUsize::new(0));
        let len = self.columns.items.len();
        let results = run.map(ranges(len, TASK_COLUMNS), |columns| {
            let items = self.columns.items[columns.clone()].chunks(BLOCK);
            let blocks = Vec::from_iter(items.map(|items| self.bound.pack(items)));
            for tile in self.tiles(&columns) {
                run.check()?;
                if survived.load(Relaxed) > budget {
                    break;
                }
                let (survivors, limits) =
                    self.sift(&tile, &blocks[(tile.columns.start - columns.start) / BLOCK..]);
                if survived.fetch_add(survivors.len(), Relaxed) + survivors.len() <= budget {
                    light.add(&self.light_edges(&survivors, &limits), run)?;
                }
            }
            run.advance((1.0 - rough::SHARE) * columns.len() as f64 / len as f64);
            Ok(())
        })?;
        results.into_iter().collect::<Result<(), _>>()?;
        (survived.into_inner() <= budget).then(|| light.merge_with(forest, run)).transpose()
    }

    /// Limits are exact where the pivot lies between the rows and the columns. Rows that lie among
    /// the columns have no such pivot, so they take a nearby one for each block of columns.
    fn tiles(&self, columns: &Range<usize>) -> Vec<Tile> {
        let (rows, places) = (&self.rows.places, &self.columns.places);
        let (first, last) = (places[columns.start], places[columns.end - 1]);
        let start = rows.partition_point(|&place| place < first) / BLOCK * BLOCK;
        let end = rows.partition_point(|&place| place <= last).next_multiple_of(BLOCK);
        let among = start..end.min(rows.len());
        let mut parts = vec![
            (0..start, columns.clone(), first),
            (among.end..rows.len(), columns.clone(), last),
        ];
        for block in within(columns, BLOCK) {
            let pivot = places[block.start.midpoint(block.end - 1)];
            parts.push((among.clone(), block, pivot));
        }
        let panels = parts.into_iter().flat_map(|(rows, columns, pivot)| {
            within(&rows, PANEL).map(move |rows| Tile { rows, columns: columns.clone(), pivot })
        });
        panels.collect()
    }

    /// The pairs of a row and a column that the bounds let through, and the limits that they were
    /// held to. The tile's columns start the `blocks`.
    fn sift(
        &self,
        Tile { rows, columns, pivot }: &Tile,
        blocks: &[B::Block],
    ) -> (Vec<(usize, usize)>, Vec<f64>) {
        let row_limits = self.rows.limits(self.lineup, *pivot, rows);
        let column_limits = self.columns.limits(self.lineup, *pivot, columns);
        let row_blocks = rows.start / BLOCK..rows.end.div_ceil(BLOCK);
        let blocks = &blocks[..columns.len().div_ceil(BLOCK)];
        let first = self.row_blocks.len() + columns.start / BLOCK;
        let near = match &self.coarse {
            Some(coarse) => {
                let column_blocks = first..first + blocks.len();
                coarse.near(row_blocks.clone(), &row_limits, column_blocks, &column_limits)
            }
            None => vec![u32::MAX; blocks.len()],
        };
        let survivors = self.bound.sift(
            &Side { blocks: &self.row_blocks[row_blocks], limits: &row_limits },
            &Side { blocks, limits: &column_limits },
            &near,
        );
        let pairs = survivors.into_iter().filter_map(|(row, column)| {
            let (a, b) = (rows.clone().nth(row as usize)?, columns.clone().nth(column as usize)?);
            let limit = row_limits[row as usize].max(column_limits[column as usize]);
            (self.columns.items[b] < self.rows.items[a]).then_some(((a, b), limit))
        });
        pairs.unzip()
    }

    fn light_edges(&self, survivors: &[(usize, usize)], limits: &[f64]) -> Vec<Reach> {
        let Self { pairs, lineup, rows, columns, .. } = self;
        let edges = weigh(*pairs, &rows.items, &columns.items, survivors);
        let reaches = edges.into_iter().map(|edge| Cores::default().raise(edge)).zip(survivors);
        // The exact limit costs more, and most survivors are past even the tile's.
        let near = reaches.zip(limits).filter(|((reach, _), limit)| reach.plain <= **limit);
        let light = near.map(|(found, _)| found).filter(|&(reach, &(a, b))| {
            reach.rank()
                < lineup.limit(lineup.gap_between(rows.places[a], columns.places[b])).rank()
        });
        light.map(|(reach, _)| reach).collect()
    }
}
