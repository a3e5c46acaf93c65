//! The one pass over all pairs.
//!
//! A panel of items from the front of the lineup is compared with every later item, and is then
//! finished. Whenever many lighter edges have turned up, they are merged and the unfinished items
//! line up anew, so even a poor rough forest soon gives tight limits.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::tiles::{PANEL, TASK_COLUMNS, Tiles, weigh};
use crate::Edge;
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

/// Turns a rough `forest` into the minimum one, which is `share` of the whole job. Under each
/// lineup, `advance` finishes some items from the front, and says how many.
pub(super) fn complete<E: From<Cancelled>>(
    pairs: &dyn Pairs,
    cores: &Cores,
    items: &[u32],
    mut forest: Vec<Reach>,
    share: f64,
    run: &Run,
    advance: impl Fn(&Lineup, &Sieve) -> Result<usize, E>,
) -> Result<Vec<Reach>, E> {
    let mut unfinished = items.to_vec();
    let share = 2.0 * share / (items.len() as f64).powi(2);
    while unfinished.len() > 1 {
        let lineup = &Lineup::new(pairs.len(), pairs.max_distance(), &forest, &unfinished);
        let (light, found) = (Pool::new(pairs.len()), AtomicUsize::new(0));
        let sieve = Sieve { pairs, lineup, run, share, cores, light, found };
        unfinished = lineup.items[advance(lineup, &sieve)?..].to_vec();
        forest = sieve.light.merge_with(&forest, run)?;
    }
    Ok(forest)
}

/// Finishes panels until lining up anew would pay, and returns how many items are finished.
pub(super) fn advance<B: Bound>(sieve: &Sieve, tiles: &Tiles<B>) -> Result<usize, Cancelled> {
    let (len, run) = (sieve.lineup.items.len(), sieve.run);
    let mut finished = 0;
    while finished < len && sieve.found() <= LIGHT_PER_LINEUP * sieve.pairs.len() {
        let mut wave = Vec::new();
        while finished < len && wave.len() < WAVE_TASKS * run.threads() {
            let rows = finished..len.min(finished + PANEL);
            finished = rows.end;
            wave.push((rows.clone(), rows.clone()));
            for first in (finished..len).step_by(TASK_COLUMNS) {
                wave.push((rows.clone(), first..len.min(first + TASK_COLUMNS)));
            }
        }
        let sifted = run.map(wave, |(rows, columns)| {
            let area = (rows.len() * columns.len()) as f64;
            run.advance(sieve.share * if rows == columns { area / 2.0 } else { area });
            sieve.sift(tiles, rows, columns)
        })?;
        sifted.into_iter().collect::<Result<(), _>>()?;
    }
    Ok(finished)
}

/// Gathers, under one lineup, the edges that may belong in the forest.
pub(super) struct Sieve<'a> {
    pub pairs: &'a dyn Pairs,
    pub lineup: &'a Lineup<'a>,
    pub run: &'a Run,
    /// Of the whole job, for each pair.
    pub share: f64,
    cores: &'a Cores,
    light: Pool,
    found: AtomicUsize,
}

impl Sieve<'_> {
    /// How many light edges have turned up.
    pub fn found(&self) -> usize {
        self.found.load(Relaxed)
    }

    /// Keeps the light edges from a panel of `rows` to later `columns`, or within that panel.
    pub fn sift<B: Bound>(
        &self,
        tiles: &Tiles<B>,
        rows: Range<usize>,
        columns: Range<usize>,
    ) -> Result<(), Cancelled> {
        if rows != columns {
            return self.tile(tiles, rows, columns);
        }
        let strip =
            |first: usize| self.tile(tiles, first..rows.end.min(first + BLOCK), first..rows.end);
        rows.clone().step_by(BLOCK).try_for_each(strip)
    }

    fn tile<B: Bound>(
        &self,
        tiles: &Tiles<B>,
        rows: Range<usize>,
        columns: Range<usize>,
    ) -> Result<(), Cancelled> {
        let (lineup, pivot) = (self.lineup, rows.end - 1);
        let row_gaps = lineup.gaps_from(pivot, rows.clone());
        let column_gaps = lineup.gaps_from(pivot, columns.clone());
        let [row_limits, column_limits] =
            self.limits([(&rows, &row_gaps), (&columns, &column_gaps)]);
        let survivors = tiles.sift((rows.clone(), row_limits), (columns.clone(), column_limits));
        let gap = |a: usize, b: usize| match b > pivot {
            true => row_gaps[a - rows.start].max(column_gaps[b - columns.start]),
            false => lineup.gap_between(a, b),
        };
        survivors.chunks(BATCH).try_for_each(|survivors| self.keep(survivors, gap))
    }

    /// Weighs some pairs of places, and keeps those that come before the heaviest `gap` between them.
    pub fn keep(
        &self,
        survivors: &[(usize, usize)],
        gap: impl Fn(usize, usize) -> u32,
    ) -> Result<(), Cancelled> {
        self.run.check()?;
        let items = &self.lineup.items;
        let limit = |(a, b): (usize, usize)| self.lineup.limit(gap(a, b));
        let is_new = |&(a, b): &(usize, usize)| {
            a < b && Edge::new(items[a], items[b], 0.0).rows() != limit((a, b)).edge.rows()
        };
        let places: Vec<_> = survivors.iter().copied().filter(is_new).collect();
        let edges =
            weigh(self.pairs, items, items, &places).into_iter().map(|edge| self.cores.raise(edge));
        let light = edges.zip(places).filter(|(edge, places)| edge.rank() < limit(*places).rank());
        let light: Vec<_> = light.map(|(edge, _)| edge).collect();
        self.found.fetch_add(light.len(), Relaxed);
        self.light.add(&light, self.run)
    }

    /// The limit of each place on the two sides of a tile, given their gaps.
    fn limits(&self, sides: [(&Range<usize>, &[u32]); 2]) -> [Vec<f64>; 2] {
        let Self { pairs, lineup, .. } = self;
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
