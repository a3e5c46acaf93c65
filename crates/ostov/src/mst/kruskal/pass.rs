//! The one pass over all pairs.
//!
//! A panel of items from the front of the lineup is compared with every later item, and is then
//! finished. Whenever many lighter edges have turned up, they are merged and the unfinished items
//! line up anew, so even a poor rough forest soon gives tight limits.

use std::ops::Range;

use super::{Pairs, pack, rough};
use crate::Edge;
use crate::bound::{BLOCK, Blocks, Bound, Side};
use crate::mst::lineup::Lineup;
use crate::mst::merge::Pool;
use crate::run::{Cancelled, Run};
use crate::sample::spread;

/// The items of a panel, which stay in the second-level cache.
const PANEL: usize = 16 * BLOCK;
const TASK_COLUMNS: usize = 2 * PANEL;
/// How many survivors are weighed together.
const BATCH: usize = 1 << 13;
/// A pair weighed on its own costs about as much as this many in a rectangle.
const DENSE: usize = 6;
/// Tasks per thread between two chances to line up anew.
const WAVE_TASKS: usize = 24;
/// Lining up costs about as much as this many survivors per item.
const LIGHT_PER_LINEUP: usize = 2;

pub(super) fn complete<B: Bound>(
    pairs: &dyn Pairs,
    bound: &B,
    items: &[u32],
    mut forest: Vec<Edge>,
    run: &Run,
) -> Result<Vec<Edge>, Cancelled> {
    let mut unfinished = items.to_vec();
    let share = 2.0 * (1.0 - rough::SHARE) / (items.len() as f64).powi(2);
    while unfinished.len() > 1 {
        let lineup = &Lineup::new(pairs.len(), pairs.max_distance(), &forest, &unfinished);
        let (blocks, coarse) =
            (pack(bound, &lineup.items, run)?, coarse_bound(pairs, lineup, run)?);
        let pass =
            Pass { pairs, bound, lineup, blocks, coarse, light: Pool::new(pairs.len()), run };
        let (finished, light) = pass.advance(share)?;
        unfinished = lineup.items[finished..].to_vec();
        forest = light.merge_with(&forest, run)?;
    }
    Ok(forest)
}

/// The bound on whole blocks, if it rules out a fair share of the pairs among a sample of them.
fn coarse_bound<'a>(
    pairs: &'a dyn Pairs,
    lineup: &Lineup,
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
        lineup.limit(lineup.gap_between(lineup.items.len() / 2, block * BLOCK)).weight
    };
    let limits: Vec<_> = chosen.iter().flat_map(|&block| [limit(block); BLOCK]).collect();
    let (row_limits, column_limits) = limits.split_at(SIDE * BLOCK);
    let Some(sample) = pairs.blocks(&items, run)? else { return Ok(None) };
    let near = sample.near(0..SIDE, row_limits, SIDE..2 * SIDE, column_limits);
    let near: u32 = near.into_iter().map(u32::count_ones).sum();
    let pays = f64::from(near) < 0.85 * (SIDE * SIDE) as f64;
    if pays { pairs.blocks(&lineup.items, run) } else { Ok(None) }
}

fn blocks_of(places: &Range<usize>) -> Range<usize> {
    places.start / BLOCK..places.end.div_ceil(BLOCK)
}

/// The part of the pass that is made under one lineup.
struct Pass<'a, B: Bound> {
    pairs: &'a dyn Pairs,
    bound: &'a B,
    lineup: &'a Lineup<'a>,
    blocks: Vec<B::Block>,
    coarse: Option<Box<dyn Blocks + 'a>>,
    /// The edges found that may belong in the forest.
    light: Pool,
    run: &'a Run,
}

impl<B: Bound> Pass<'_, B> {
    /// Finishes panels until lining up anew would pay; each pair is `share` of the whole job.
    /// Returns how many items are finished, and the light edges.
    fn advance(self, share: f64) -> Result<(usize, Pool), Cancelled> {
        let (len, run) = (self.lineup.items.len(), self.run);
        let (mut finished, mut found) = (0, 0);
        while finished < len && found <= LIGHT_PER_LINEUP * self.pairs.len() {
            let mut tiles = Vec::new();
            while finished < len && tiles.len() < WAVE_TASKS * run.threads() {
                let rows = finished..len.min(finished + PANEL);
                finished = rows.end;
                tiles.push((rows.clone(), rows.clone()));
                for first in (finished..len).step_by(TASK_COLUMNS) {
                    tiles.push((rows.clone(), first..len.min(first + TASK_COLUMNS)));
                }
            }
            let counts = run.map(tiles, |(rows, columns)| {
                let area = (rows.len() * columns.len()) as f64;
                run.advance(share * if rows == columns { area / 2.0 } else { area });
                if rows == columns { self.triangle(rows) } else { self.tile(rows, columns) }
            })?;
            found += counts.into_iter().sum::<Result<usize, _>>()?;
        }
        Ok((finished, self.light))
    }

    /// The pairs within a panel, a block of rows at a time.
    fn triangle(&self, panel: Range<usize>) -> Result<usize, Cancelled> {
        let strip = |first: usize| self.tile(first..panel.end.min(first + BLOCK), first..panel.end);
        panel.clone().step_by(BLOCK).map(strip).sum()
    }

    /// Keeps the light edges from `rows` to later `columns`, and counts them.
    fn tile(&self, rows: Range<usize>, columns: Range<usize>) -> Result<usize, Cancelled> {
        let pivot = rows.end - 1;
        let row_gaps = self.lineup.gaps_from(pivot, rows.clone());
        let column_gaps = self.lineup.gaps_from(pivot, columns.clone());
        let (row_limits, column_limits) = (self.limits(&row_gaps), self.limits(&column_gaps));
        let (row_blocks, column_blocks) = (blocks_of(&rows), blocks_of(&columns));
        let near = match &self.coarse {
            Some(coarse) => {
                coarse.near(row_blocks.clone(), &row_limits, column_blocks.clone(), &column_limits)
            }
            None => vec![u32::MAX; column_blocks.len()],
        };
        if near.iter().all(|&rows| rows == 0) {
            return Ok(0);
        }
        let survivors = self.bound.sift(
            &Side { blocks: &self.blocks[row_blocks], limits: &row_limits },
            &Side { blocks: &self.blocks[column_blocks], limits: &column_limits },
            &near,
        );

        let mut found = 0;
        for survivors in survivors.chunks(BATCH) {
            self.run.check()?;
            let places = survivors
                .iter()
                .map(|&(a, b)| (rows.start + a as usize, columns.start + b as usize));
            let limit = |(a, b): (usize, usize)| {
                self.lineup.limit(match b > pivot {
                    true => row_gaps[a - rows.start].max(column_gaps[b - columns.start]),
                    false => self.lineup.gap_between(a, b),
                })
            };
            let is_new = |&(a, b): &(usize, usize)| {
                a < b && b < columns.end && self.edge(a, b).rows() != limit((a, b)).rows()
            };
            let places: Vec<_> = places.filter(is_new).collect();
            let edges = self.weigh(&places).into_iter().zip(places);
            let light = edges.filter(|(edge, places)| edge.rank() < limit(*places).rank());
            let light: Vec<_> = light.map(|(edge, _)| edge).collect();
            found += light.len();
            self.light.add(&light, self.run)?;
        }
        Ok(found)
    }

    /// The edge between two places, not yet weighed.
    fn edge(&self, a: usize, b: usize) -> Edge {
        Edge::new(self.lineup.items[a], self.lineup.items[b], 0.0)
    }

    fn weigh(&self, places: &[(usize, usize)]) -> Vec<Edge> {
        let mut edges: Vec<_> = places.iter().map(|&(a, b)| self.edge(a, b)).collect();
        let span = |side: fn(&(usize, usize)) -> usize| {
            places.iter().map(side).min().unwrap_or(0)
                ..places.iter().map(side).max().unwrap_or(0) + 1
        };
        let (rows, columns) = (span(|pair| pair.0), span(|pair| pair.1));
        // Where no bound tells pairs apart, as among near-ties, they fill much of a rectangle.
        if rows.len().max(BLOCK) * columns.len().max(BLOCK) > DENSE * places.len() {
            self.pairs.weigh(&mut edges);
            return edges;
        }
        let items = &self.lineup.items;
        let weights = self.pairs.weigh_all(&items[rows.clone()], &items[columns.clone()]);
        for (edge, (a, b)) in edges.iter_mut().zip(places) {
            edge.weight = weights[(a - rows.start) * columns.len() + b - columns.start];
        }
        edges
    }

    fn limits(&self, gaps: &[u32]) -> Vec<f64> {
        let mut limits: Vec<_> = gaps.iter().map(|&gap| self.lineup.limit(gap).weight).collect();
        limits.resize(gaps.len().next_multiple_of(BLOCK), 0.0);
        limits
    }
}
