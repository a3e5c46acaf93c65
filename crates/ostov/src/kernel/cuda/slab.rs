//! Quantised vectors in the GPU's memory.

use cudarc::driver::CudaSlice;

use super::{Gpu, PANEL, failure};
use crate::Error;

/// The number of items that a warp takes at a time.
pub const TILE: usize = 64;
/// The words of four coordinates that one product takes from each item.
pub const STEP_WORDS: usize = 8;

/// The bits of a vector's step, square and error, and then of its reach or its group.
pub type Item = [u32; 4];

/// Whole panels of items.
pub struct Slab {
    pub(super) words: CudaSlice<i32>,
    pub(super) items: CudaSlice<u32>,
    pub(super) steps: usize,
}

impl Slab {
    pub fn new(gpu: Gpu, len: usize, steps: usize) -> Result<Self, Error> {
        let (stream, len) = (&gpu.card.stream, len.next_multiple_of(PANEL));
        let words = stream.alloc_zeros(len * steps * STEP_WORDS).map_err(failure)?;
        Ok(Self { words, items: stream.alloc_zeros(4 * len).map_err(failure)?, steps })
    }

    pub fn len(&self) -> usize {
        self.items.len() / 4
    }

    /// Copies in whole tiles, from the place `first` on.
    pub fn fill(&mut self, first: usize, words: &[i32], items: &[Item]) -> Result<(), Error> {
        let (stream, first_word) = (self.words.stream().clone(), first * self.steps * STEP_WORDS);
        let (mut out_words, mut out_items) =
            (self.words.slice_mut(first_word..), self.items.slice_mut(4 * first..));
        stream.memcpy_htod(words, &mut out_words).map_err(failure)?;
        stream.memcpy_htod(items.as_flattened(), &mut out_items).map_err(failure)
    }
}

/// Writes the words of the item at a `place` of a `tile` where the lanes of a warp look for them:
/// in each step, those of items i and i + 8 take turns.
#[inline]
pub fn interleave(words: &[i32], place: usize, tile: &mut [i32]) {
    let first = (place / 16 * 8 + place % 8) * 2 * STEP_WORDS + place / 8 % 2;
    let (whole, rest) = words.as_chunks::<STEP_WORDS>();
    let last = std::array::from_fn(|index| rest.get(index).copied().unwrap_or(0));
    for (words, step) in whole.iter().chain([&last]).zip(tile.chunks_mut(TILE * STEP_WORDS)) {
        let out = &mut step[first..][..2 * STEP_WORDS - 1];
        words.iter().enumerate().for_each(|(index, &word)| out[2 * index] = word);
    }
}
