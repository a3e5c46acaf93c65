//! The same sketch and the same test, for a GPU's tensor cores. Their products are exact integers
//! too, so the margin needs nothing new.

use super::Dots;
use super::quantise::Summary;
use super::sketch::Sketch;
use crate::Error;
use crate::kernel::cuda::{Gpu, Item, PANEL, STEP_WORDS, Slab, TILE, interleave};
use crate::kernel::{dot, memory};
use crate::run::{Run, ranges};

/// How many words are laid out while as many are copied.
const PIECE_WORDS: usize = 1 << 21;
const TASK_WORDS: usize = 1 << 14;
/// What fills the last panel. No test passes it, and it is nearest to nothing.
const PADDING: Summary = Summary { step: 0.0, square: f32::INFINITY, error: 0.0, sum: 0 };

pub(crate) struct Tensors<'a> {
    pub gpu: Gpu,
    dots: &'a Dots<'a>,
    /// The sketch in bytes, if this processor's own is not.
    bytes: Option<Sketch>,
    steps: usize,
}

impl<'a> Tensors<'a> {
    pub(super) fn new(dots: &'a Dots, gpu: Gpu, run: &Run) -> Result<Self, Error> {
        let bytes = (dot::per_word(run.level) != 4).then(|| Sketch::whole(&dots.frame, 4, run));
        let steps = dots.frame.columns().div_ceil(4 * STEP_WORDS);
        Ok(Self { gpu, dots, bytes: bytes.transpose()?, steps })
    }

    /// How many items fit in a slab.
    pub fn slab_len(&self) -> usize {
        let item_bytes = 4 * STEP_WORDS * self.steps + size_of::<Item>();
        // Even one block of rows against all columns has to be a short launch.
        (self.gpu.slab_bytes.min(1 << 32) / item_bytes / PANEL).max(1) * PANEL
    }

    /// A limit on the distance, as the kernels take it.
    pub fn reach(&self, limit: f64) -> f32 {
        self.dots.reach(limit)
    }

    pub fn reaches(&self, limits: impl Iterator<Item = f64>) -> Vec<f32> {
        limits.map(|limit| self.reach(limit)).collect()
    }

    /// Sends the `items` to the GPU. The `tag` of each place is the bits of its reach, or its group.
    pub fn load(
        &self,
        items: &[u32],
        tag: impl Fn(usize) -> u32 + Sync,
        run: &Run,
    ) -> Result<Slab, Error> {
        let sketch = self.bytes.as_ref().unwrap_or(&self.dots.whole);
        let mut slab = Slab::new(self.gpu, items.len(), self.steps)?;
        let width = self.steps * STEP_WORDS;
        let lay_out = |first: usize, words: &mut [i32], out: &mut [Item]| {
            for (index, (out, place)) in out.iter_mut().zip(first..).enumerate() {
                items.get(place + 4).inspect(|&&item| memory::prefetch(sketch.row(item as usize)));
                let (summary, tag) = items.get(place).map_or((PADDING, 0), |&item| {
                    let tile = &mut words[index / TILE * TILE * width..][..TILE * width];
                    interleave(sketch.row(item as usize), index % TILE, tile);
                    (sketch.summary(item as usize), tag(place))
                });
                let Summary { step, square, error, .. } = summary;
                *out = [step.to_bits(), square.to_bits(), error.to_bits(), tag];
            }
        };
        let [piece, task] =
            [PIECE_WORDS, TASK_WORDS].map(|words| words.div_ceil(width).next_multiple_of(TILE));
        let piece = piece.min(slab.len());
        let [mut ready, mut next] =
            [(); 2].map(|()| (run.buffer(piece * width, |_| 0), vec![Item::default(); piece]));
        let mut send = |(words, items): &(Vec<_>, Vec<_>), places: &std::ops::Range<usize>| {
            slab.fill(places.start, &words[..places.len() * width], &items[..places.len()])
        };
        let mut ready_places = 0..0;
        for places in ranges(items.len().next_multiple_of(PANEL), piece) {
            let tasks =
                next.0.chunks_mut(task * width).zip(next.1[..places.len()].chunks_mut(task));
            let tasks = tasks.zip(places.clone().step_by(task));
            let (sent, laid_out) = run.join(
                || send(&ready, &ready_places),
                || run.for_each(tasks, |((words, out), first)| lay_out(first, words, out)),
            );
            sent.and(Ok(laid_out?))?;
            (ready, next, ready_places) = (next, ready, places);
        }
        send(&ready, &ready_places)?;
        Ok(slab)
    }
}
