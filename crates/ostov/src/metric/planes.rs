//! Rows of symbols as bit planes, so that a few instructions compare 512 coordinates.
//!
//! Plane k holds one bit of each symbol, 32 coordinates to a word. Two rows differ at a coordinate
//! if they do in any plane. Columns and planes that never vary are left out.

use std::ops::{BitAnd, BitOr, BitXor};

use fearless_simd::{dispatch, prelude::*, u16x32, u32x16};
use fearless_simd_macros::simd;

use crate::Points;
use crate::kernel::lanes::set_bits;
use crate::run::{Cancelled, Run};

pub(crate) const WORD: usize = 32;
/// The words in the widest register.
const LINE: usize = 16;
const TASK_ROWS: usize = 1 << 10;

#[derive(Clone, Copy)]
pub(crate) struct Shape {
    /// The words that each plane uses.
    pub words: usize,
    /// Their number, with the mask.
    pub planes: usize,
    /// Whether the first plane is a mask of the coordinates that are called. No others count.
    pub is_masked: bool,
}

impl Shape {
    /// The words that each plane takes: whole registers, unless that would be mostly waste.
    #[inline(always)]
    pub fn stride(&self) -> usize {
        if self.words < LINE / 2 { self.words } else { self.words.next_multiple_of(LINE) }
    }
}

pub(crate) struct Planes {
    pub shape: Shape,
    pub rows: usize,
    /// The coordinates that are kept.
    pub columns: usize,
    words: Vec<u32>,
}

impl Planes {
    /// Planes whose rows are filled, a task's worth at a time, given the first of them.
    pub fn filled(
        rows: usize,
        columns: usize,
        (planes, is_masked): (usize, bool),
        fill: impl Fn(usize, std::slice::ChunksMut<u32>) + Sync,
        run: &Run,
    ) -> Result<Self, Cancelled> {
        let shape = Shape { words: columns.div_ceil(WORD).max(1), planes, is_masked };
        let width = planes * shape.stride();
        let (mut words, task_rows) =
            (run.buffer(rows * width, |_| 0), TASK_ROWS.min((1usize << 14).div_ceil(width)));
        run.for_each(
            words.chunks_mut(task_rows * width).zip((0..).step_by(task_rows)),
            |(words, first)| {
                fill(first, words.chunks_mut(width));
            },
        )?;
        Ok(Self { shape, rows, columns, words })
    }

    /// The planes of a table's symbols, given the bits that vary in each column. If `is_masked`,
    /// 0 is a missing call.
    pub fn of(
        table: Points,
        varying: &[u64],
        is_masked: bool,
        run: &Run,
    ) -> Result<Self, Cancelled> {
        let kept: Vec<_> = (0..table.columns()).filter(|&column| varying[column] != 0).collect();
        let bits = varying.iter().fold(0, |all, bits| all | bits).max(1);
        let planes = usize::from(is_masked) + bits.count_ones() as usize;
        let fill = |first: usize, rows: std::slice::ChunksMut<u32>| {
            for (out, row) in rows.zip(first..) {
                dispatch!(run.level, simd => slice(simd, table, row, &kept, (bits, is_masked), out));
            }
        };
        Self::filled(table.rows(), kept.len(), (planes, is_masked), fill, run)
    }

    /// A row's planes, one after another.
    #[inline(always)]
    pub fn row(&self, row: usize) -> &[u32] {
        let width = self.shape.planes * self.shape.stride();
        &self.words[row * width..][..width]
    }

    /// How many coordinates of two rows differ.
    #[inline(always)]
    pub fn mismatches<S: Simd>(&self, simd: S, (a, b): (usize, usize)) -> u32 {
        let (a, b, stride) = (self.row(a), self.row(b), self.shape.stride());
        if stride % LINE != 0 {
            let at = |word| self.differences(word, |place| (a[place], b[place]));
            return (0..stride).map(|word| at(word).count_ones()).sum();
        }
        let mut counts = u32x16::splat(simd, 0);
        for word in (0..stride / LINE).map(|line| line * LINE) {
            let load = |row: &[u32], place: usize| u32x16::from_slice(simd, &row[place..][..LINE]);
            counts += self
                .differences(
                    word,
                    #[inline(always)]
                    |place| (load(a, place), load(b, place)),
                )
                .count_ones();
        }
        counts.reduce_sum()
    }

    /// The coordinates that differ, from a `word` on, given the words of two rows at a place.
    #[inline(always)]
    fn differences<W>(&self, word: usize, words: impl Fn(usize) -> (W, W)) -> W
    where
        W: Copy + BitAnd<Output = W> + BitOr<Output = W> + BitXor<Output = W>,
    {
        let Shape { planes, is_masked, .. } = self.shape;
        let (a, b) = words((planes - 1) * self.shape.stride() + word);
        let mut differ = a ^ b;
        for plane in usize::from(is_masked)..planes - 1 {
            let (a, b) = words(plane * self.shape.stride() + word);
            differ = differ | (a ^ b);
        }
        let (a, b) = words(word);
        if is_masked { differ & a & b } else { differ }
    }
}

/// Writes a row's planes: the mask if it has one, and then these `bits` of its `kept` symbols.
#[simd]
fn slice<S: Simd>(
    simd: S,
    table: Points,
    row: usize,
    kept: &[usize],
    (bits, is_masked): (u64, bool),
    out: &mut [u32],
) {
    let start = row * table.columns();
    let stride = out.len() / (usize::from(is_masked) + bits.count_ones() as usize);
    for (word, columns) in kept.chunks(WORD).enumerate() {
        let mut symbols = [0; WORD];
        if columns.last() == Some(&(columns[0] + WORD - 1)) && columns.len() == WORD {
            table.values.symbols(start + columns[0], &mut symbols);
        } else {
            for (symbol, column) in symbols.chunks_mut(1).zip(columns) {
                table.values.symbols(start + column, symbol);
            }
        }
        let mut place = word;
        if is_masked {
            let called = u16x32::from_fn(simd, |lane| symbols[lane].min(1) as u16);
            out[place] = called.simd_ne(0).to_bitmask() as u32;
            place += stride;
        }
        // Sixteen bits of all the symbols fit in one register.
        for shift in [0, 16, 32, 48].into_iter().filter(|shift| (bits >> shift) as u16 != 0) {
            let part = u16x32::from_fn(simd, |lane| (symbols[lane] >> shift) as u16);
            for bit in set_bits(bits >> shift & 0xFFFF) {
                out[place] = (part & 1 << bit).simd_ne(0).to_bitmask() as u32;
                place += stride;
            }
        }
    }
}
