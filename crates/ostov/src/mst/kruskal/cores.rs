//! Core distances, behind the same bounds as the pass.
//!
//! Each item looks at ever longer stretches of the lineup, from its own outward. Its limit is the
//! farthest of the nearest items so far, which is tight from early on.

use std::ops::Range;

use super::tiles::{PANEL, TASK_COLUMNS, Tiles};
use crate::bound::{BLOCK, Bound};
use crate::edge::{from_ordinal, ordinal};
use crate::mst::pairs::Repeats;
use crate::reach::Cores;
use crate::run::{Cancelled, Run, ranges, within};

/// The share of the whole job that this takes.
pub(super) const SHARE: f64 = 0.6;
/// Until an item has seen this many times `min_samples` others, so many get past its limit that
/// weighing them all is cheaper than a bound.
const UNSIFTED: usize = 2;

/// A core distance is infinite if too few items are within the `max_distance`.
pub(super) fn find<B: Bound>(
    tiles: &Tiles<B>,
    repeats: &Repeats,
    min_samples: usize,
    run: &Run,
) -> Result<Cores, Cancelled> {
    let (items, copies) = (&tiles.lineup.items, &repeats.copies());
    let panel = (items.len() / (8 * run.threads())).next_power_of_two().clamp(BLOCK, PANEL);
    let found = run.map(ranges(items.len(), panel), |places| {
        let own_copies = places.clone().map(|place| copies[items[place] as usize] as usize);
        let nearest = own_copies.map(|own| Nearest::new(own - 1, min_samples - 1)).collect();
        let mut search = Search { tiles, copies, first: places.start, nearest };
        for block in within(&places, BLOCK) {
            search.weigh_all(block.clone(), block);
        }
        // Stretches pair off as the halves of stretches twice as long.
        for length in (0..).map(|level| BLOCK << level).take_while(|&length| length < items.len()) {
            for rows in within(&places, length) {
                let start = ((rows.start / length) ^ 1) * length;
                for columns in within(&(start..items.len().min(start + length)), TASK_COLUMNS) {
                    run.check()?;
                    match length <= UNSIFTED * min_samples {
                        true => search.weigh_all(rows.clone(), columns),
                        false => search.look(rows.clone(), columns),
                    }
                }
            }
        }
        run.advance(SHARE * places.len() as f64 / items.len() as f64);
        Ok(search.nearest.iter_mut().map(Nearest::core).collect::<Vec<_>>())
    })?;
    let mut cores = vec![0.0; copies.len()];
    for (found, items) in found.into_iter().zip(items.chunks(panel)) {
        items.iter().zip(found?).for_each(|(&item, core)| cores[item as usize] = core);
    }
    Ok(Cores(cores))
}

/// The search for the places of one panel.
struct Search<'a, B: Bound> {
    tiles: &'a Tiles<'a, B>,
    copies: &'a [u32],
    first: usize,
    nearest: Vec<Nearest>,
}

impl<B: Bound> Search<'_, B> {
    fn weigh_all(&mut self, rows: Range<usize>, columns: Range<usize>) {
        let Tiles { pairs, lineup, .. } = self.tiles;
        for columns in within(&columns, 2 * BLOCK) {
            let weights =
                pairs.weigh_all(&lineup.items[rows.clone()], &lineup.items[columns.clone()]);
            for (own, weights) in rows.clone().zip(weights.chunks(columns.len())) {
                for (other, &weight) in columns.clone().zip(weights).filter(|pair| pair.0 != own) {
                    self.offer(own, other, weight);
                }
            }
        }
    }

    fn look(&mut self, rows: Range<usize>, columns: Range<usize>) {
        let pairs = self.tiles.pairs;
        let limit = |nearest: &mut Nearest| {
            // An item that ties with the farthest changes nothing.
            let limit = nearest.limit();
            let below = pairs.below(limit).filter(|&below| below >= 0.0);
            below.unwrap_or(limit).min(pairs.max_distance())
        };
        let nearest = &mut self.nearest[rows.start - self.first..rows.end - self.first];
        let limits: Vec<_> = nearest.iter_mut().map(limit).collect();
        let unlimited = vec![limits.iter().copied().fold(0.0, f64::min); columns.len()];
        let mut survivors = self.tiles.sift((rows.clone(), limits), (columns.clone(), unlimited));
        if survivors.is_empty() {
            return;
        }
        // A bound may let a pair through twice.
        let mut seen = vec![0u64; (rows.len() * columns.len()).div_ceil(64)];
        survivors.retain(|&(own, other)| {
            let pair = (own - rows.start) * columns.len() + other - columns.start;
            let (word, bit) = (&mut seen[pair / 64], 1 << (pair % 64));
            std::mem::replace(word, *word | bit) & bit == 0
        });
        for (edge, (own, other)) in self.tiles.weigh(&survivors).into_iter().zip(survivors) {
            self.offer(own, other, edge.weight);
        }
    }

    #[inline]
    fn offer(&mut self, own: usize, other: usize, distance: f64) {
        let nearest = &mut self.nearest[own - self.first];
        if distance < nearest.limit && distance <= self.tiles.pairs.max_distance() {
            nearest.take(distance, self.copies[self.tiles.lineup.items[other] as usize] as usize);
        }
    }
}

/// The distances to an item's nearest others, and to some that have not been weeded out yet.
struct Nearest {
    count: usize,
    distances: Vec<u64>,
    /// No greater distance is among the nearest.
    limit: f64,
    /// How many distances came since the limit was set.
    fresh: usize,
}

impl Nearest {
    fn new(at_zero: usize, count: usize) -> Self {
        let mut nearest = Self { count, distances: Vec::new(), limit: f64::INFINITY, fresh: 0 };
        nearest.take(0.0, at_zero);
        nearest
    }

    #[inline]
    fn take(&mut self, distance: f64, copies: usize) {
        let copies = copies.min(self.count);
        self.distances.resize(self.distances.len() + copies, ordinal(distance));
        self.fresh += copies;
        if self.distances.len() >= 2 * self.count {
            self.core();
        }
    }

    /// Nearly the core distance so far, and never less.
    fn limit(&mut self) -> f64 {
        if 16 * self.fresh > self.count { self.core() } else { self.limit }
    }

    fn core(&mut self) -> f64 {
        if self.distances.len() >= self.count {
            self.limit = from_ordinal(*self.distances.select_nth_unstable(self.count - 1).1);
            self.distances.truncate(self.count);
            self.fresh = 0;
        }
        self.limit
    }
}
