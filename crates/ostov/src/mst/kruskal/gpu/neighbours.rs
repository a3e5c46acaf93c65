//! Items that seem near, by the estimates of a GPU.

use crate::Error;
use crate::bound::Tensors;
use crate::kernel::cuda::{CANDIDATES, Candidate};
use crate::run::{Cancelled, Run, ranges};

const TASK_ROWS: usize = 1 << 10;

/// An estimate, and the place of a pivot.
#[derive(Clone, Copy)]
pub(super) struct Guess(f32, u32);

impl Guess {
    const NONE: Self = Self(f32::INFINITY, 0);

    pub fn place(self) -> Option<usize> {
        (self.0 < f32::INFINITY).then_some(self.1 as usize)
    }
}

pub(super) struct Search<'a> {
    pub tensors: &'a Tensors<'a>,
    /// The group of each row. An item's own is left out.
    pub groups: &'a [u32],
    /// How many guesses each seeker gets.
    pub count: usize,
    /// Of the whole job.
    pub share: f64,
    pub run: &'a Run,
}

impl Search<'_> {
    /// The guesses of one seeker after another's.
    pub fn nearest(&self, seekers: &[u32], pivots: &[u32]) -> Result<Vec<Guess>, Error> {
        let Self { tensors, groups, count, run, .. } = *self;
        let load = |items: &[u32]| tensors.load(items, |place| groups[items[place] as usize], run);
        let (gpu, slab_len) = (tensors.gpu, tensors.slab_len());
        let share = self.share / seekers.len() as f64 / pivots.len() as f64;
        // Pivots are dealt out to hands that each fit in a slab. Neighbouring pivots share half of a
        // hand's candidates, and with twice as many of those as guesses, few hide each other.
        let hands = (2 * count).div_ceil(CANDIDATES / 2).max(pivots.len().div_ceil(slab_len));
        let mut guesses = run.buffer(seekers.len() * count, |_| Guess::NONE);
        for (seekers, guesses) in seekers.chunks(slab_len).zip(guesses.chunks_mut(slab_len * count))
        {
            let rows = load(seekers)?;
            for hand in 0..hands.min(pivots.len()) {
                let dealt = Vec::from_iter(pivots[hand..].iter().step_by(hands).copied());
                let columns = load(&dealt)?;
                for places in ranges(rows.len(), gpu.launch_rows(&rows, columns.len())) {
                    let found =
                        gpu.nearest((&rows, places.clone()), (&columns, 0..columns.len()))?;
                    let place = |column| column * hands as u32 + hand as u32;
                    self.keep_nearest(&mut guesses[places.start * count..], &found, place)?;
                    let seen = places.end.min(seekers.len()) - places.start;
                    run.advance(share * (seen * dealt.len()) as f64);
                }
            }
        }
        Ok(guesses)
    }

    /// Keeps each seeker's `guesses` in order.
    fn keep_nearest(
        &self,
        guesses: &mut [Guess],
        found: &[Candidate],
        place: impl Fn(u32) -> u32 + Sync,
    ) -> Result<(), Cancelled> {
        let tasks = guesses.chunks_mut(TASK_ROWS * self.count);
        self.run.for_each(tasks.zip(found.chunks(TASK_ROWS * CANDIDATES)), |(guesses, found)| {
            for (guesses, found) in guesses.chunks_mut(self.count).zip(found.chunks(CANDIDATES)) {
                for &[estimate, column] in found {
                    let guess = Guess(f32::from_bits(estimate), place(column));
                    let rank = guesses.partition_point(|known| known.0 <= guess.0);
                    if rank < guesses.len() {
                        guesses[rank..].rotate_right(1);
                        guesses[rank] = guess;
                    }
                }
            }
        })
    }
}
