//! Core distances, behind the same bounds as the pass.
//!
//! Each item looks at ever longer stretches of the lineup, from its own outward. Its limit is the
//! farthest of the nearest items so far, which is tight from early on.

use std::collections::BinaryHeap;
use std::ops::Range;

use super::tiles::{PANEL, TASK_COLUMNS, Tiles};
use crate::bound::{BLOCK, Bound};
use crate::edge::{from_ordinal, ordinal};
use crate::mst::pairs::Repeats;
use crate::reach::Cores;
use crate::run::{Cancelled, Run, ranges};

/// The share of the whole job that this takes.
pub(super) const SHARE: f64 = 0.6;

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
            let pairs = block.clone().flat_map(|a| block.clone().map(move |b| (a, b)));
            search.offer(pairs.filter(|(a, b)| a != b).collect());
        }
        // Stretches pair off as the halves of stretches twice as long.
        for length in (0..).map(|level| BLOCK << level).take_while(|&length| length < items.len()) {
            for rows in within(&places, length) {
                let start = ((rows.start / length) ^ 1) * length;
                for columns in within(&(start..items.len().min(start + length)), TASK_COLUMNS) {
                    run.check()?;
                    search.look(rows.clone(), columns);
                }
            }
        }
        run.advance(SHARE * places.len() as f64 / items.len() as f64);
        Ok(search.nearest.iter().map(Nearest::core).collect::<Vec<_>>())
    })?;
    let mut cores = vec![0.0; copies.len()];
    for (found, items) in found.into_iter().zip(items.chunks(panel)) {
        items.iter().zip(found?).for_each(|(&item, core)| cores[item as usize] = core);
    }
    Ok(Cores(cores))
}

fn within(places: &Range<usize>, step: usize) -> impl Iterator<Item = Range<usize>> + use<> {
    let start = places.start;
    ranges(places.len(), step).map(move |range| start + range.start..start + range.end)
}

/// The search for the places of one panel.
struct Search<'a, B: Bound> {
    tiles: &'a Tiles<'a, B>,
    copies: &'a [u32],
    first: usize,
    nearest: Vec<Nearest>,
}

impl<B: Bound> Search<'_, B> {
    fn look(&mut self, rows: Range<usize>, columns: Range<usize>) {
        let nearest = &self.nearest[rows.start - self.first..rows.end - self.first];
        let limit = |nearest: &Nearest| nearest.core().min(self.tiles.pairs.max_distance());
        let limits: Vec<_> = nearest.iter().map(limit).collect();
        let unlimited = vec![limits.iter().copied().fold(0.0, f64::min); columns.len()];
        let mut survivors = self.tiles.sift((rows, limits), (columns, unlimited));
        survivors.sort_unstable();
        survivors.dedup();
        self.offer(survivors);
    }

    fn offer(&mut self, places: Vec<(usize, usize)>) {
        let Tiles { pairs, lineup, .. } = self.tiles;
        for (edge, (own, other)) in self.tiles.weigh(&places).into_iter().zip(places) {
            if edge.weight <= pairs.max_distance() {
                let copies = self.copies[lineup.items[other] as usize];
                self.nearest[own - self.first].offer(edge.weight, copies);
            }
        }
    }
}

/// The distances to an item's nearest others, the farthest on top.
struct Nearest(BinaryHeap<u64>);

impl Nearest {
    fn new(at_zero: usize, count: usize) -> Self {
        let distance = |place| if place < at_zero { 0.0 } else { f64::INFINITY };
        Self((0..count).map(|place| ordinal(distance(place))).collect())
    }

    fn core(&self) -> f64 {
        from_ordinal(*self.0.peek().expect("min_samples is above 1"))
    }

    fn offer(&mut self, distance: f64, copies: u32) {
        for _ in 0..copies {
            match self.0.peek_mut() {
                Some(mut farthest) if ordinal(distance) < *farthest => {
                    *farthest = ordinal(distance)
                }
                _ => return,
            }
        }
    }
}
