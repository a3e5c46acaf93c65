//! The one pass over all pairs.
//!
//! A panel of items from the front of the lineup is compared with every later item, and is then
//! finished. Whenever many lighter edges have turned up, they are merged and the unfinished items
//! line up anew, so even a poor rough forest soon gives tight limits.

use std::ops::Range;

use super::tiles::{PANEL, TASK_COLUMNS, Tiles};
use crate::bound::{BLOCK, Bound};
use crate::edge::Ranked;
use crate::mst::lineup::Lineup;
use crate::mst::merge::Pool;
use crate::mst::pairs::Pairs;
use crate::reach::{Cores, Reach};
use crate::run::{Cancelled, Run};

/// How many survivors are weighed together.
const BATCH: usize = 1 << 13;
/// Tasks per thread between two chances to line up anew.
const WAVE_TASKS: usize = 24;
/// Lining up costs about as much as this many survivors per item.
const LIGHT_PER_LINEUP: usize = 2;

/// Turns a rough `forest` into the minimum one, which is `share` of the whole job.
pub(super) fn complete<B: Bound>(
    pairs: &dyn Pairs,
    cores: &Cores,
    bound: &B,
    items: &[u32],
    mut forest: Vec<Reach>,
    share: f64,
    run: &Run,
) -> Result<Vec<Reach>, Cancelled> {
    let mut unfinished = items.to_vec();
    let share = 2.0 * share / (items.len() as f64).powi(2);
    while unfinished.len() > 1 {
        let lineup = &Lineup::new(pairs.len(), pairs.max_distance(), &forest, &unfinished);
        let tiles = Tiles::new(pairs, bound, lineup, run)?;
        let (finished, light) =
            Pass { tiles, cores, light: Pool::new(pairs.len()), run }.advance(share)?;
        unfinished = lineup.items[finished..].to_vec();
        forest = light.merge_with(&forest, run)?;
    }
    Ok(forest)
}

/// The part of the pass that is made under one lineup.
struct Pass<'a, B: Bound> {
    tiles: Tiles<'a, B>,
    cores: &'a Cores,
    /// The edges found that may belong in the forest.
    light: Pool,
    run: &'a Run,
}

impl<B: Bound> Pass<'_, B> {
    /// Finishes panels until lining up anew would pay; each pair is `share` of the whole job.
    /// Returns how many items are finished, and the light edges.
    fn advance(self, share: f64) -> Result<(usize, Pool), Cancelled> {
        let (len, run) = (self.tiles.lineup.items.len(), self.run);
        let (mut finished, mut found) = (0, 0);
        while finished < len && found <= LIGHT_PER_LINEUP * self.tiles.pairs.len() {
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
        let (tiles @ Tiles { lineup, .. }, pivot) = (&self.tiles, rows.end - 1);
        let row_gaps = lineup.gaps_from(pivot, rows.clone());
        let column_gaps = lineup.gaps_from(pivot, columns.clone());
        let [row_limits, column_limits] =
            self.limits([(&rows, &row_gaps), (&columns, &column_gaps)]);
        let survivors = tiles.sift((rows.clone(), row_limits), (columns.clone(), column_limits));

        let mut found = 0;
        for survivors in survivors.chunks(BATCH) {
            self.run.check()?;
            let limit = |(a, b): (usize, usize)| {
                lineup.limit(match b > pivot {
                    true => row_gaps[a - rows.start].max(column_gaps[b - columns.start]),
                    false => lineup.gap_between(a, b),
                })
            };
            let is_new = |&(a, b): &(usize, usize)| {
                a < b && tiles.edge(a, b).rows() != limit((a, b)).edge.rows()
            };
            let places: Vec<_> = survivors.iter().copied().filter(is_new).collect();
            let edges =
                tiles.weigh(&places).into_iter().map(|edge| self.cores.raise(edge)).zip(places);
            let light = edges.filter(|(edge, places)| edge.rank() < limit(*places).rank());
            let light: Vec<_> = light.map(|(edge, _)| edge).collect();
            found += light.len();
            self.light.add(&light, self.run)?;
        }
        Ok(found)
    }

    /// The limit of each place on the two sides of a tile, given their gaps.
    fn limits(&self, sides: [(&Range<usize>, &[u32]); 2]) -> [Vec<f64>; 2] {
        let Tiles { pairs, lineup, .. } = &self.tiles;
        let mut limits = sides
            .map(|(_, gaps)| Vec::from_iter(gaps.iter().map(|&gap| lineup.limit(gap).edge.weight)));
        let gaps = || sides.iter().flat_map(|(_, gaps)| gaps.iter().copied());
        let top = lineup.limit(gaps().fold(0, u32::max)).edge.weight;
        let Some(below) = pairs.below(top) else { return limits };

        // A pair that ties with the top limit comes first only if it has an *early* row. While those
        // keep that limit, the others can lose it, which spares data full of ties a look at them all.
        let tied = gaps().map(|gap| lineup.limit(gap).edge).filter(|edge| edge.weight == top);
        let last_early = tied.map(|edge| edge.low).max().unwrap_or(u32::MAX);
        let is_early = |place: usize| lineup.items[place] <= last_early;
        let places = || sides.iter().flat_map(|(places, _)| (*places).clone());
        if places()
            .zip(limits.iter().flatten())
            .all(|(place, &limit)| limit == top || !is_early(place))
        {
            for (place, limit) in places().zip(limits.iter_mut().flatten()) {
                *limit = if *limit == top && !is_early(place) { below } else { *limit };
            }
        }
        limits
    }
}
