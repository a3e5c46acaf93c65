//! The test of a [`Sketch`](super::sketch::Sketch) on whole blocks, in registers.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use crate::bound::{BLOCK, marked, push_marked, registers};
use crate::kernel::dot::{self, ROWS, Words};
use crate::kernel::lanes::largest_magnitude;

const STRIPS: usize = BLOCK / ROWS;

#[repr(C, align(64))]
pub(crate) struct Block {
    pub(super) steps: [f32; BLOCK],
    pub(super) squares: [f32; BLOCK],
    pub(super) errors: [f32; BLOCK],
    pub(super) starts: [i32; BLOCK],
    pub(super) items: [u32; BLOCK],
    pub(super) words: Vec<Words>,
}

/// The products of a strip of eight rows with a block of columns.
struct Strip<'a> {
    steps: &'a [f32; ROWS],
    squares: &'a [f32; ROWS],
    columns: &'a Block,
    products: [Words; ROWS],
}

impl<'a> Strip<'a> {
    #[inline(always)]
    fn new<S: Simd>(simd: S, rows: &'a Block, strip: usize, columns: &'a Block) -> Self {
        let starts = &rows.starts.as_chunks::<ROWS>().0[strip];
        Self {
            steps: &rows.steps.as_chunks().0[strip],
            squares: &rows.squares.as_chunks().0[strip],
            columns,
            products: dot::products(simd, &rows.words, strip * ROWS, starts, &columns.words),
        }
    }

    /// |x̂|² − 2 x̂·ŷ for one row x and some columns y.
    #[inline(always)]
    fn terms<S: Simd>(&self, simd: S, row: usize, lanes: Range<usize>) -> S::f32s {
        let products = S::i32s::from_slice(simd, &self.products[row].0[lanes.clone()]);
        let steps = S::f32s::from_slice(simd, &self.columns.steps[lanes]) * -2.0;
        (products.to_float::<S::f32s>() * steps).mul_add(self.steps[row], self.squares[row])
    }
}

#[simd]
pub(super) fn estimate<S: Simd>(simd: S, rows: &Block, columns: &[Block], out: &mut [f32]) {
    let lines = out.as_chunks_mut::<BLOCK>().0;
    for (index, block) in columns.iter().enumerate() {
        for number in 0..STRIPS {
            let strip = Strip::new(simd, rows, number, block);
            for row in 0..ROWS {
                let out = &mut lines[(number * ROWS + row) * columns.len() + index];
                for lanes in registers::<S>() {
                    let squares = S::f32s::from_slice(simd, &block.squares[lanes.clone()]);
                    (strip.terms(simd, row, lanes.clone()) + squares)
                        .abs()
                        .store_slice(&mut out[lanes]);
                }
            }
        }
    }
}

/// A block, with a Euclidean limit for each place.
pub(super) struct Limited<'a> {
    pub block: &'a Block,
    reaches: &'a [f32; BLOCK],
    /// The greatest reach and error in each strip.
    loosest: [(f32, f32); STRIPS],
}

impl<'a> Limited<'a> {
    #[inline(always)]
    pub fn all(blocks: &'a [Block], reaches: &'a [f32]) -> Vec<Self> {
        blocks
            .iter()
            .zip(reaches.as_chunks().0)
            .map(|(block, reaches)| Self::new(block, reaches))
            .collect()
    }

    #[inline(always)]
    fn new(block: &'a Block, reaches: &'a [f32; BLOCK]) -> Self {
        let greatest =
            |values: &[f32], strip: usize| largest_magnitude(&values[strip * ROWS..][..ROWS]);
        let loosest =
            std::array::from_fn(|strip| (greatest(reaches, strip), greatest(&block.errors, strip)));
        Self { block, reaches, loosest }
    }

    /// The greatest [`Strip::terms`] of a survivor, for some of these columns and such a row.
    #[inline(always)]
    fn ceilings<S: Simd>(
        &self,
        simd: S,
        (reach, error): (f32, f32),
        lanes: Range<usize>,
    ) -> S::f32s {
        let load = |values: &[f32; BLOCK]| S::f32s::from_slice(simd, &values[lanes.clone()]);
        let reaches = load(self.reaches).max(reach) + load(&self.block.errors) + error;
        reaches.mul_sub(reaches, load(&self.block.squares))
    }
}

#[simd]
pub(super) fn sift<S: Simd>(
    simd: S,
    rows: &[Limited],
    columns: &[Limited],
    near: &[u32],
) -> Vec<(u32, u32)> {
    let mut survivors = Vec::new();
    for (column_index, columns) in columns.iter().enumerate() {
        for (row_index, rows) in marked(rows, near[column_index]) {
            for number in 0..STRIPS {
                let strip = Strip::new(simd, rows.block, number, columns.block);
                // Nearly all strips fail this one test, which is made for their loosest row.
                let mut passed = S::mask32s::splat(simd, false);
                for lanes in registers::<S>() {
                    let mut least = strip.terms(simd, 0, lanes.clone());
                    for row in 1..ROWS {
                        least = least.min(strip.terms(simd, row, lanes.clone()));
                    }
                    passed |= least.simd_le(columns.ceilings(simd, rows.loosest[number], lanes));
                }
                if passed.any_true() {
                    let mut masks = [0; ROWS];
                    for (row, mask) in masks.iter_mut().enumerate() {
                        let place = number * ROWS + row;
                        let own = (rows.reaches[place], rows.block.errors[place]);
                        for lanes in registers::<S>() {
                            let ceilings = columns.ceilings(simd, own, lanes.clone());
                            let within = strip.terms(simd, row, lanes.clone()).simd_le(ceilings);
                            *mask |= within.to_bitmask() << lanes.start;
                        }
                    }
                    push_marked(
                        masks,
                        row_index * BLOCK + number * ROWS,
                        column_index * BLOCK,
                        &mut survivors,
                    );
                }
            }
        }
    }
    survivors
}
