//! The bound for any norm: the distance itself, in float32.
//!
//! With u = 2⁻²³, rounding makes the difference Δ of two coordinates x and y at most
//! (1 + 3u)·|Δ| + 3u·|x|, since |y| ≤ |x| + |Δ|. So a pair within a limit has a float32 distance
//! within that limit, slightly raised, plus 3u of the length of either point.

use fearless_simd::{Level, dispatch, prelude::*};
use fearless_simd_macros::simd;

use super::frame::Frame;
use super::patch::{limits_of, retest_patches};
use super::{BLOCK, Bound, Side, marked, padded, push_marked, registers};
use crate::coordinates::Coordinates;
use crate::kernel::dot::ROWS;
use crate::kernel::lanes::largest_magnitude;
use crate::metric::NarrowNorm;

const UNIT_ROUNDING: f64 = f32::EPSILON as f64;

pub(crate) struct Differences<'a, N> {
    level: Level,
    norm: N,
    frame: Frame<'a>,
}

/// One coordinate of each item of a block.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Line([f32; BLOCK]);

pub(crate) struct Block {
    items: [u32; BLOCK],
    lines: Vec<Line>,
    /// At least 3u of each item's length.
    errors: [f64; BLOCK],
}

impl<'a, N: NarrowNorm> Differences<'a, N> {
    pub fn new(coordinates: &'a Coordinates<'a>, norm: N, level: Level) -> Self {
        Self { level, norm, frame: Frame::new(coordinates, level) }
    }

    /// For each item, the float32 reduced distance that no pair within its limit exceeds.
    #[inline(always)]
    fn ceilings(&self, side: &Side<Block>) -> Vec<[f32; BLOCK]> {
        // Each term of the sum is rounded, after a power of up to 1000 has grown its error.
        let summing = (UNIT_ROUNDING * (self.frame.columns() + 1000) as f64).exp();
        let mut ceilings = vec![[0.0; BLOCK]; side.blocks.len()];
        for ((ceilings, block), limits) in
            ceilings.iter_mut().zip(side.blocks).zip(side.limits.chunks(BLOCK))
        {
            for ((ceiling, limit), &error) in ceilings.iter_mut().zip(limits).zip(&block.errors) {
                let limit = limit * self.frame.scale * (1.0 + 4.0 * UNIT_ROUNDING);
                // Lengths add up for p ≥ 1, and reduced distances do for p < 1.
                let reduced = self
                    .norm
                    .reduce(limit + error)
                    .max(self.norm.reduce(limit) + self.norm.reduce(error));
                *ceiling = (reduced * summing + 1e-36) as f32;
            }
        }
        ceilings
    }
}

impl<N: NarrowNorm> Bound for Differences<'_, N> {
    type Block = Block;

    fn pack(&self, items: &[u32]) -> Block {
        dispatch!(self.level, simd => pack(simd, self, items))
    }

    fn estimate(&self, rows: &Block, columns: &[Block], out: &mut [f32]) {
        let lines = out.as_chunks_mut::<BLOCK>().0;
        for (index, block) in columns.iter().enumerate() {
            for first in (0..BLOCK).step_by(ROWS) {
                let strip =
                    dispatch!(self.level, simd => strip(simd, self.norm, rows, first, block));
                for (line, row) in strip.iter().zip(first..) {
                    lines[row * columns.len() + index] = line.0;
                }
            }
        }
    }

    fn sift(&self, rows: &Side<Block>, columns: &Side<Block>, near: &[u32]) -> Vec<(u32, u32)> {
        let mut survivors = dispatch!(self.level, simd => sift(simd, self, rows, columns, near));
        let mut retested = retest_patches(&mut survivors, |patch| {
            let item =
                |side: &Side<Block>, place: usize| side.blocks[place / BLOCK].items[place % BLOCK];
            let close = Self {
                frame: self.frame.centred_on(item(rows, patch.middle_row()) as usize),
                ..*self
            };
            let [rows, columns] =
                [(rows, &patch.rows), (columns, &patch.columns)].map(|(side, places)| {
                    let items: Vec<_> = places.clone().map(|place| item(side, place)).collect();
                    let blocks: Vec<_> =
                        items.chunks(BLOCK).map(|items| close.pack(items)).collect();
                    (blocks, limits_of(side.limits, places))
                });
            let [rows, columns] = [&rows, &columns].map(|(blocks, limits)| Side { blocks, limits });
            dispatch!(self.level, simd => sift(simd, &close, &rows, &columns, &patch.all_near()))
        });
        survivors.append(&mut retested);
        survivors
    }
}

#[simd]
fn pack<S: Simd, N: NarrowNorm>(_: S, bound: &Differences<N>, items: &[u32]) -> Block {
    let columns = bound.frame.columns();
    let mut block = Block {
        items: padded(items),
        lines: vec![Line([0.0; BLOCK]); columns],
        errors: [0.0; BLOCK],
    };
    let points = bound.frame.place(block.items.iter().map(|&item| item as usize));
    // No point is longer than one with its largest coordinate in every column.
    let diagonal = bound.norm.distance(bound.norm.reduced(std::iter::repeat_n(1.0, columns)));
    for (point, place) in points.chunks(columns).zip(0..BLOCK) {
        for (line, &value) in block.lines.iter_mut().zip(point) {
            line.0[place] = value;
        }
        let largest = f64::from(largest_magnitude(point));
        block.errors[place] = (4.0 * UNIT_ROUNDING * largest + 1e-37) * diagonal;
    }
    block
}

/// The reduced distances from eight of the `rows`, from `first` on, to all `columns`.
#[inline(always)]
fn strip<S: Simd>(
    simd: S,
    norm: impl NarrowNorm,
    rows: &Block,
    first: usize,
    columns: &Block,
) -> [Line; ROWS] {
    assert!(first + ROWS <= BLOCK);
    let mut strip = [Line([0.0; BLOCK]); ROWS];
    for lanes in registers::<S>() {
        let mut totals = [S::f32s::splat(simd, 0.0); ROWS];
        for (rows, columns) in rows.lines.iter().zip(&columns.lines) {
            let columns = S::f32s::from_slice(simd, &columns.0[lanes.clone()]);
            for (total, &value) in totals.iter_mut().zip(&rows.0[first..][..ROWS]) {
                *total = norm.fold_narrow::<S>(*total, columns - value);
            }
        }
        for (total, line) in totals.iter().zip(&mut strip) {
            total.store_slice(&mut line.0[lanes.clone()]);
        }
    }
    strip
}

#[simd]
fn sift<S: Simd, N: NarrowNorm>(
    simd: S,
    bound: &Differences<N>,
    rows: &Side<Block>,
    columns: &Side<Block>,
    near: &[u32],
) -> Vec<(u32, u32)> {
    let (row_ceilings, column_ceilings) = (bound.ceilings(rows), bound.ceilings(columns));
    let mut survivors = Vec::new();
    for (column_index, columns) in columns.blocks.iter().enumerate() {
        for (row_index, rows) in marked(rows.blocks, near[column_index]) {
            for first in (0..BLOCK / ROWS).map(|strip| strip * ROWS) {
                let strip = strip(simd, bound.norm, rows, first, columns);
                let mut masks = [0; ROWS];
                for (row, mask) in masks.iter_mut().enumerate() {
                    for lanes in registers::<S>() {
                        let load =
                            |line: &[f32; BLOCK]| S::f32s::from_slice(simd, &line[lanes.clone()]);
                        let own = row_ceilings[row_index][first + row];
                        let ceilings = load(&column_ceilings[column_index]).max(own);
                        *mask |= load(&strip[row].0).simd_le(ceilings).to_bitmask() << lanes.start;
                    }
                }
                push_marked(masks, row_index * BLOCK + first, column_index * BLOCK, &mut survivors);
            }
        }
    }
    survivors
}
