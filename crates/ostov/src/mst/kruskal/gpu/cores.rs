//! Core distances. Items that seem near give each a limit, and one scan finds all within it.

use std::ops::Range;
use std::sync::{Mutex, MutexGuard};

use super::neighbours::Search;
use super::scan::{Judge, Scan};
use crate::Error;
use crate::bound::{Bound, Tensors};
use crate::edge::{from_ordinal, ordinal};
use crate::mst::kruskal::cores::SHARE;
use crate::mst::kruskal::tiles::Tiles;
use crate::mst::pairs::Repeats;
use crate::reach::Cores;
use crate::run::{Cancelled, Run, ranges};

/// All items' lists are held at once, at 24 bytes an entry, so longer ones are left to the processor.
pub(super) const MOST_SAMPLES: usize = 128;
const TASK_PAIRS: usize = 1 << 11;

/// The ordinal of a distance, and the place at it.
type Neighbour = (u64, u32);

/// A core distance is infinite if too few items are within the `max_distance`.
pub(super) fn find<B: Bound>(
    tiles: &Tiles<B>,
    tensors: &Tensors,
    repeats: &Repeats,
    min_samples: usize,
    run: &Run,
) -> Result<Cores, Error> {
    let (items, copies) = (&tiles.lineup.items, repeats.copies());
    let count = (min_samples - 1).min(items.len());
    let groups = &Vec::from_iter(0..copies.len() as u32);
    // The search looks at each pair twice, and the scan once.
    let share = SHARE / 3.0;
    let search = Search { tensors, groups, count, share: 2.0 * share, run };
    let guesses = search.nearest(items, items)?;

    let mut nearest = run.buffer(items.len() * count, |_| (ordinal(f64::INFINITY), 0));
    let judge = &Lists { tiles, lists: nearest.chunks_mut(count).map(Mutex::new).collect() };
    run.for_each(ranges(guesses.len(), TASK_PAIRS), |indices| {
        let pair = |index: usize| Some((index / count, guesses[index].place()?));
        judge.offer(&Vec::from_iter(indices.filter_map(pair)));
    })?;
    drop(guesses);
    let share = 2.0 * share / (items.len() as f64).powi(2);
    Scan { tensors, items, judge, share, run }.finish()?;

    let found = run.buffer(items.len(), |own| {
        let (list, mut seen) = (judge.list(own), 0);
        let mut outward = [(ordinal(0.0), own as u32)].into_iter().chain(list.iter().copied());
        let last = outward.find(|&(_, place)| {
            seen += copies[items[place as usize] as usize] as usize;
            seen >= min_samples
        });
        last.map_or(f64::INFINITY, |(distance, _)| from_ordinal(distance))
    });
    let mut cores = vec![0.0; copies.len()];
    items.iter().zip(found).for_each(|(&item, core)| cores[item as usize] = core);
    Ok(Cores(cores))
}

struct Lists<'a, B: Bound> {
    tiles: &'a Tiles<'a, B>,
    /// The nearest others of each place so far, in order.
    lists: Vec<Mutex<&'a mut [Neighbour]>>,
}

impl<'a, B: Bound> Lists<'a, B> {
    fn list(&self, place: usize) -> MutexGuard<'_, &'a mut [Neighbour]> {
        self.lists[place].lock().expect("no task panicked")
    }

    fn offer(&self, places: &[(usize, usize)]) {
        for (edge, &(a, b)) in self.tiles.weigh(places).into_iter().zip(places) {
            if edge.weight > self.tiles.pairs.max_distance() {
                continue;
            }
            for (own, other) in [(a, b), (b, a)] {
                let (mut list, new) = (self.list(own), (ordinal(edge.weight), other as u32));
                // A pair that is shown again is found in its place.
                if new < list[list.len() - 1]
                    && let Err(place) = list.binary_search(&new)
                {
                    list[place..].rotate_right(1);
                    list[place] = new;
                }
            }
        }
    }
}

impl<B: Bound> Judge for Lists<'_, B> {
    fn row_limit(&self, place: usize) -> f64 {
        let farthest = self.list(place).last().expect("min_samples is above 1").0;
        from_ordinal(farthest).min(self.tiles.pairs.max_distance())
    }

    fn column_limit(&self, place: usize) -> f64 {
        self.row_limit(place)
    }

    fn pairs(&self, survivors: &[(usize, usize)]) -> Result<(), Cancelled> {
        self.offer(survivors);
        Ok(())
    }

    fn panels(&self, rows: Range<usize>, columns: Range<usize>) -> Result<(), Cancelled> {
        let limited = |places: Range<usize>| {
            (places.clone(), places.map(|place| self.row_limit(place)).collect())
        };
        let mut survivors = self.tiles.sift(limited(rows), limited(columns));
        survivors.retain(|(a, b)| a < b);
        self.pairs(&survivors)
    }
}
