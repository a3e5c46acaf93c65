//! Rows of symbols as bit planes, so that a few instructions compare 512 coordinates.
//!
//! Plane k holds one bit of each symbol, 32 coordinates to a word. Two rows differ at a coordinate
//! if they do in any plane. Columns and planes that never vary are left out.

use std::ops::{BitAnd, BitOr, BitXor};

use fearless_simd::{dispatch, prelude::*, u32x16, u64x8};
use fearless_simd_macros::simd;

use crate::Points;
use crate::kernel::lanes::{LANES, set_bits};
use crate::run::{Cancelled, Run, ranges};

pub(crate) const WORD: usize = 32;
/// The words in the widest register.
const LINE: usize = 16;
const TASK_ROWS: usize = 1 << 10;
const STRETCH: usize = 1 << 9;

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

    /// The planes of a table's symbols. If `is_masked`, 0 is a missing call.
    pub fn of(table: Points, is_masked: bool, run: &Run) -> Result<Self, Cancelled> {
        let varying = varying_bits(table, is_masked, run)?;
        let kept: Vec<_> = (0..table.columns()).filter(|&column| varying[column] != 0).collect();
        let bits: Vec<_> =
            set_bits(varying.into_iter().fold(0, |all, bits| all | bits).max(1)).collect();
        let masks =
            is_masked.then_some(u64::MAX).into_iter().chain(bits.iter().map(|bit| 1 << bit));
        let masks: Vec<_> = masks.collect();
        let fill = |first: usize, rows: std::slice::ChunksMut<u32>| {
            for (out, row) in rows.zip(first..) {
                dispatch!(run.level, simd => slice(simd, table, row, &kept, &masks, out));
            }
        };
        Self::filled(table.rows(), kept.len(), (masks.len(), is_masked), fill, run)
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

/// For each column, the bits in which its symbols are not all alike.
fn varying_bits(table: Points, is_masked: bool, run: &Run) -> Result<Vec<u64>, Cancelled> {
    let tasks = ranges(table.columns(), STRETCH).flat_map(|columns| {
        ranges(table.rows(), TASK_ROWS).map(move |rows| (rows, columns.clone()))
    });
    let seen = run.map(tasks, |(rows, columns)| {
        (columns.start, dispatch!(run.level, simd => survey(simd, table, is_masked, rows, columns)))
    })?;
    let (mut ones, mut zeros) = (vec![0; table.columns()], vec![0; table.columns()]);
    for (start, seen) in seen {
        for (all, seen) in [&mut ones, &mut zeros].into_iter().zip(seen) {
            all[start..].iter_mut().zip(seen).for_each(|(all, seen)| *all |= seen);
        }
    }
    Ok(ones.into_iter().zip(zeros).map(|(ones, zeros)| ones & zeros).collect())
}

/// The bits that are ever 1, and those that are ever 0, in each column of a part of the table.
#[simd]
fn survey<S: Simd>(
    _: S,
    table: Points,
    is_masked: bool,
    rows: std::ops::Range<usize>,
    columns: std::ops::Range<usize>,
) -> [Vec<u64>; 2] {
    let [mut symbols, mut ones, mut zeros] = [(); 3].map(|()| vec![0; columns.len()]);
    for row in rows {
        table.values.symbols(row * table.columns() + columns.start, &mut symbols);
        for ((ones, zeros), &symbol) in ones.iter_mut().zip(&mut zeros).zip(&symbols) {
            *ones |= symbol;
            *zeros |= if is_masked && symbol == 0 { 0 } else { !symbol };
        }
    }
    [ones, zeros]
}

/// Writes a row's planes: for each of the `masks`, whether each `kept` symbol has a bit of it.
#[simd]
fn slice<S: Simd>(
    simd: S,
    table: Points,
    row: usize,
    kept: &[usize],
    masks: &[u64],
    out: &mut [u32],
) {
    let (start, stride) = (row * table.columns(), out.len() / masks.len());
    for (word, columns) in kept.chunks(WORD).enumerate() {
        let mut symbols = [0; WORD];
        if columns.last() == Some(&(columns[0] + WORD - 1)) && columns.len() == WORD {
            table.values.symbols(start + columns[0], &mut symbols);
        } else {
            for (symbol, column) in symbols.chunks_mut(1).zip(columns) {
                table.values.symbols(start + column, symbol);
            }
        }
        for (plane, &mask) in masks.iter().enumerate() {
            let mut bits = 0;
            for (line, symbols) in symbols.as_chunks::<LANES>().0.iter().enumerate() {
                let set = (u64x8::load_array_ref(simd, symbols) & mask).simd_ne(0);
                bits |= set.to_bitmask() << (line * LANES);
            }
            out[plane * stride + word] = bits as u32;
        }
    }
}
