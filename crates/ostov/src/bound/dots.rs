//! The bound for sums of squares: integer dot products of quantised vectors.
//!
//! If x and y are within eₓ and eᵧ of their quantised forms x̂ and ŷ, the triangle inequality gives
//! |x − y| ≥ |x̂ − ŷ| − eₓ − eᵧ, and |x̂ − ŷ|² = |x̂|² + |ŷ|² − 2 x̂·ŷ has an exact integer product.

use fearless_simd::{Level, dispatch, prelude::*};
use fearless_simd_macros::simd;

use super::frame::Frame;
use super::quantise::{Summary, quantise};
use super::{BLOCK, Bound, Side, push_marked, registers};
use crate::coordinates::Coordinates;
use crate::kernel::dot::{self, ROWS, Words};
use crate::metric::{Norm, Squares};
use crate::run::{Cancelled, Run};

const TASK_VALUES: usize = 1 << 15;
/// Covers the handful of float32 roundings in a test, each 2⁻²⁴ of |x̂|² + |ŷ|² or of the limit.
const MARGIN: f32 = 2e-6;
/// Farther than any two points of a frame, and finite when squared.
const NO_LIMIT: f64 = 1e18;

pub(crate) struct Dots {
    level: Level,
    norm: Squares,
    scale: f64,
    width: usize,
    /// `width` for each row.
    words: Vec<i32>,
    summaries: Vec<Summary>,
}

pub(crate) struct Block {
    words: Vec<Words>,
    steps: [f32; BLOCK],
    squares: [f32; BLOCK],
    errors: [f32; BLOCK],
    sums: [i32; BLOCK],
}

impl Dots {
    pub fn new(coordinates: &Coordinates, norm: Squares, run: &Run) -> Result<Self, Cancelled> {
        let (rows, columns) = (coordinates.rows(), coordinates.columns());
        let frame = Frame::new(coordinates);
        let width = columns.div_ceil(dot::per_word(run.level));
        let mut words = run.buffer(rows * width, |_| 0);
        let mut summaries = run.buffer(rows, |_| Summary::default());
        let task_rows = TASK_VALUES.div_ceil(columns);
        let tasks = words.chunks_mut(task_rows * width).zip(summaries.chunks_mut(task_rows));
        run.for_each(tasks.zip((0..).step_by(task_rows)), |((words, summaries), first)| {
            dispatch!(run.level, simd => quantise_rows(simd, coordinates, &frame, first, words, summaries));
        })?;
        Ok(Self { level: run.level, norm, scale: frame.scale, width, words, summaries })
    }

    /// Limits as Euclidean lengths in the frame, rounded up.
    #[inline(always)]
    fn reaches(&self, limits: &[f64]) -> Vec<f32> {
        let scale = self.scale * f64::from(1.0 + MARGIN);
        let mut reaches = vec![0.0; limits.len()];
        for (reach, &limit) in reaches.iter_mut().zip(limits) {
            *reach = (self.norm.reduce(limit).sqrt() * scale).min(NO_LIMIT) as f32;
        }
        reaches
    }
}

#[simd]
fn quantise_rows<S: Simd>(
    simd: S,
    coordinates: &Coordinates,
    frame: &Frame,
    first_row: usize,
    words: &mut [i32],
    summaries: &mut [Summary],
) {
    let (width, per_word) = (words.len() / summaries.len(), dot::per_word(simd.level()));
    let mut point = vec![0.0; coordinates.columns()];
    let mut values = vec![0.0; width * per_word];
    for ((words, summary), row) in words.chunks_mut(width).zip(summaries).zip(first_row..) {
        coordinates.load(row, &mut point);
        frame.place(&point, &mut values);
        *summary = match per_word {
            4 => quantise::<4>(&mut values, 0.0, words),
            _ => quantise::<2>(&mut values, 0.0, words),
        };
    }
}

impl Bound for Dots {
    type Block = Block;

    fn pack(&self, items: &[u32]) -> Block {
        let mut words = vec![Words([0; BLOCK]); self.width];
        let mut summaries = [Summary::default(); BLOCK];
        for ((&item, summary), place) in items.iter().zip(&mut summaries).zip(0..BLOCK) {
            *summary = self.summaries[item as usize];
            for (line, &word) in words.iter_mut().zip(&self.words[item as usize * self.width..]) {
                line.0[place] = word;
            }
        }
        Block {
            words,
            steps: summaries.map(|item| item.step),
            squares: summaries.map(|item| item.square * (1.0 - MARGIN)),
            errors: summaries.map(|item| item.error * (1.0 + MARGIN)),
            sums: summaries.map(|item| item.sum),
        }
    }

    fn estimate(&self, rows: &Block, columns: &[Block], out: &mut [f32]) {
        dispatch!(self.level, simd => estimate(simd, rows, columns, out));
    }

    fn sift(&self, rows: &Side<Block>, columns: &Side<Block>, survivors: &mut Vec<(u32, u32)>) {
        dispatch!(self.level, simd => sift(simd, self, rows, columns, survivors));
    }
}

/// |x̂ − ŷ|², a little low, for one row and some columns.
#[inline(always)]
fn squares<S: Simd>(
    simd: S,
    rows: &Block,
    row: usize,
    columns: &Block,
    products: &Words,
    lanes: std::ops::Range<usize>,
) -> S::f32s {
    let products: S::f32s = S::i32s::from_slice(simd, &products.0[lanes.clone()]).to_float();
    let steps = S::f32s::from_slice(simd, &columns.steps[lanes.clone()]) * -2.0;
    let squares = S::f32s::from_slice(simd, &columns.squares[lanes]) + rows.squares[row];
    (products * steps).mul_add(rows.steps[row], squares)
}

#[simd]
fn estimate<S: Simd>(simd: S, rows: &Block, columns: &[Block], out: &mut [f32]) {
    let lines = out.as_chunks_mut::<BLOCK>().0;
    for (index, block) in columns.iter().enumerate() {
        for first in (0..BLOCK).step_by(ROWS) {
            let products =
                dot::products(simd, &rows.words, first, &rows.sums[first..], &block.words);
            for (products, row) in products.iter().zip(first..) {
                let out = &mut lines[row * columns.len() + index];
                for lanes in registers::<S>() {
                    squares(simd, rows, row, block, products, lanes.clone())
                        .abs()
                        .store_slice(&mut out[lanes]);
                }
            }
        }
    }
}

#[simd]
fn sift<S: Simd>(
    simd: S,
    dots: &Dots,
    rows: &Side<Block>,
    columns: &Side<Block>,
    survivors: &mut Vec<(u32, u32)>,
) {
    let (row_reaches, column_reaches) = (dots.reaches(rows.limits), dots.reaches(columns.limits));
    for (column_index, (columns, column_reaches)) in
        columns.blocks.iter().zip(column_reaches.as_chunks::<BLOCK>().0).enumerate()
    {
        for (row_index, (rows, row_reaches)) in
            rows.blocks.iter().zip(row_reaches.as_chunks::<BLOCK>().0).enumerate()
        {
            for first in (0..BLOCK / ROWS).map(|strip| strip * ROWS) {
                let products =
                    dot::products(simd, &rows.words, first, &rows.sums[first..], &columns.words);
                let mut masks = [0; ROWS];
                for offset in 0..ROWS {
                    let row = first + offset;
                    for lanes in registers::<S>() {
                        let reach = S::f32s::from_slice(simd, &column_reaches[lanes.clone()])
                            .max(row_reaches[row])
                            + S::f32s::from_slice(simd, &columns.errors[lanes.clone()])
                            + rows.errors[row];
                        let squares =
                            squares(simd, rows, row, columns, &products[offset], lanes.clone());
                        masks[offset] |=
                            (squares.simd_le(reach * reach).to_bitmask() as u32) << lanes.start;
                    }
                }
                if masks != [0; ROWS] {
                    push_marked(&masks, row_index * BLOCK + first, column_index * BLOCK, survivors);
                }
            }
        }
    }
}
