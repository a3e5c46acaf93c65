//! Cheap lower bounds on distances, a tile of pairs at a time.
//!
//! A bound only rules pairs out. Whatever it lets through is decided in float64.

mod balls;
mod counts;
mod differences;
mod dots;
mod edits;
mod exact;
mod frame;
mod patch;
#[cfg(test)]
mod tests;

pub(crate) use balls::Balls;
pub(crate) use counts::Counts;
pub(crate) use differences::Differences;
pub(crate) use dots::{Dots, Tensors};
pub(crate) use edits::Edits;
pub(crate) use exact::Exact;

use std::ops::Range;

use fearless_simd::prelude::*;

use crate::Error;
use crate::kernel::cuda::Gpu;
use crate::kernel::dot::ROWS;
use crate::kernel::lanes::set_bits;
use crate::run::{Cancelled, Run};

/// The number of items in a block.
pub(crate) const BLOCK: usize = crate::kernel::dot::COLUMNS;

/// Blocks of items, with a limit for each item and for each unused place in the last block.
pub(crate) struct Side<'a, B> {
    pub blocks: &'a [B],
    pub limits: &'a [f64],
}

/// A sample of items in the order of the pass, and a square table of the limit of each pair.
pub(crate) struct Trial {
    pub items: Vec<u32>,
    pub limits: Vec<f64>,
}

pub(crate) trait Bound: Sync {
    /// Up to [`BLOCK`] items, laid out for speed.
    type Block: Send + Sync;

    fn pack(&self, items: &[u32]) -> Self::Block;

    /// Writes, for each place in `rows`, a line of numbers that order roughly like its distances
    /// to the places in `columns`. They are never negative or NaN.
    fn estimate(&self, rows: &Self::Block, columns: &[Self::Block], out: &mut [f32]);

    /// Returns, as places in `rows` and in `columns`, at least every pair whose distance is no
    /// more than the greater of its two limits. Repeats and unused places may be among them.
    /// Only the pairs of blocks that are [`near`](Blocks::near) count.
    fn sift(
        &self,
        rows: &Side<Self::Block>,
        columns: &Side<Self::Block>,
        near: &[u32],
    ) -> Vec<(u32, u32)>;

    /// Gets ready for a pass over this many items, with limits like those of the `trial`. Blocks
    /// packed before no longer hold.
    fn adapt(
        &mut self,
        _items: usize,
        _trial: impl FnOnce() -> Trial,
        _run: &Run,
    ) -> Result<(), Cancelled> {
        Ok(())
    }

    /// The same bound on a GPU, if it has such a form.
    fn on_gpu(&self, _: Gpu, _: &Run) -> Result<Option<Tensors<'_>>, Error> {
        Ok(None)
    }
}

/// A bound on whole blocks, which are numbered from 0.
pub(crate) trait Blocks: Sync {
    /// For each block of `columns`, a bit for each of up to 32 blocks of `rows`. It is set if
    /// the two may hold a pair within the greater of its limits, which are as in a [`Side`].
    fn near(
        &self,
        rows: Range<usize>,
        row_limits: &[f64],
        columns: Range<usize>,
        column_limits: &[f64],
    ) -> Vec<u32>;
}

/// A block's items. Unused places repeat the last.
#[inline(always)]
fn padded(items: &[u32]) -> [u32; BLOCK] {
    std::array::from_fn(|place| items[place.min(items.len() - 1)])
}

/// The blocks whose bits are set, with their numbers.
#[inline(always)]
fn marked<B>(blocks: &[B], mask: u32) -> impl Iterator<Item = (usize, &B)> {
    set_bits(u64::from(mask) & ((1 << blocks.len()) - 1)).map(|index| (index, &blocks[index]))
}

/// Appends the pairs whose bits are set: for each of eight rows, a mask of a block's columns.
#[inline(always)]
fn push_marked(
    masks: [u64; ROWS],
    first_row: usize,
    first_column: usize,
    pairs: &mut Vec<(u32, u32)>,
) {
    let rows = masks.iter().rfold(0, |rows, &mask| rows << 1 | u64::from(mask != 0));
    for row in set_bits(rows) {
        for column in set_bits(masks[row % ROWS]) {
            pairs.push(((first_row + row) as u32, (first_column + column) as u32));
        }
    }
}

/// The stretches of a block's line that fill one SIMD register each.
#[inline(always)]
fn registers<S: Simd>() -> impl Iterator<Item = Range<usize>> {
    let lanes = S::f32s::LEN;
    (0..BLOCK / lanes).map(move |register| register * lanes..(register + 1) * lanes)
}
