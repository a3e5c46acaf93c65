//! The bound for sums of squares: integer dot products of quantised vectors.
//!
//! Where it pays, a short *head* of each vector is tested first, and the whole only for the pairs
//! that pass. Pairs in tight clusters get a second, finer test.

mod basis;
mod head;
mod quantise;
mod sketch;
mod tensors;
mod tile;

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};
use fearless_simd_macros::simd;

use self::sketch::Sketch;
pub(crate) use self::tensors::Tensors;
use self::tile::{Block, Limited};
use super::frame::Frame;
use super::patch::{limits_of, retest_patches};
use super::{BLOCK, Bound, Side, Trial};
use crate::Error;
use crate::coordinates::Coordinates;
use crate::kernel::cuda::Gpu;
use crate::kernel::dot;
use crate::metric::{Norm, Squares};
use crate::run::{Cancelled, Run};

/// Farther than any two points of a frame, and finite when squared.
const NO_LIMIT: f64 = 1e18;

pub(crate) struct Dots<'a> {
    level: Level,
    norm: Squares,
    frame: Frame<'a>,
    whole: Sketch,
    head: Option<Sketch>,
}

impl<'a> Dots<'a> {
    pub fn new(
        coordinates: &'a Coordinates<'a>,
        norm: Squares,
        run: &Run,
    ) -> Result<Self, Cancelled> {
        let frame = Frame::new(coordinates, run.level);
        let whole = Sketch::whole(&frame, dot::per_word(run.level), run)?;
        Ok(Self { level: run.level, norm, frame, whole, head: None })
    }

    #[cfg(test)]
    pub(super) fn force_head(&mut self, length: usize, run: &Run) {
        let axes = basis::leading_axes(&self.frame, length - 1, self.frame.rows(), run).unwrap();
        self.head = Some(head::sketch(&self.frame, &axes, run).unwrap());
    }

    /// A limit as a Euclidean length in the frame, rounded up.
    #[inline(always)]
    fn reach(&self, limit: f64) -> f32 {
        let scale = self.frame.scale * f64::from(1.0 + quantise::MARGIN);
        (self.norm.reduce(limit).sqrt() * scale).min(NO_LIMIT) as f32
    }

    #[inline(always)]
    fn reaches(&self, limits: &[f64]) -> Vec<f32> {
        let mut reaches = vec![0.0; limits.len()];
        for (reach, &limit) in reaches.iter_mut().zip(limits) {
            *reach = self.reach(limit);
        }
        reaches
    }
}

impl Bound for Dots<'_> {
    type Block = Block;

    fn pack(&self, items: &[u32]) -> Block {
        let sketch = self.head.as_ref().unwrap_or(&self.whole);
        dispatch!(self.level, simd => sketch.pack(simd, items))
    }

    fn estimate(&self, rows: &Block, columns: &[Block], out: &mut [f32]) {
        dispatch!(self.level, simd => tile::estimate(simd, rows, columns, out));
    }

    fn sift(&self, rows: &Side<Block>, columns: &Side<Block>, near: &[u32]) -> Vec<(u32, u32)> {
        dispatch!(self.level, simd => sift(simd, self, rows, columns, near))
    }

    fn adapt(
        &mut self,
        items: usize,
        trial: impl FnOnce() -> Trial,
        run: &Run,
    ) -> Result<(), Cancelled> {
        if head::may_pay(items, self.frame.columns()) {
            let trial = trial();
            self.head =
                head::choose(&self.frame, items, &trial.items, &self.reaches(&trial.limits), run)?;
        }
        Ok(())
    }

    fn on_gpu(&self, gpu: Gpu, run: &Run) -> Result<Option<Tensors<'_>>, Error> {
        Tensors::new(self, gpu, run).map(Some)
    }
}

#[simd]
fn sift<S: Simd>(
    simd: S,
    dots: &Dots,
    rows: &Side<Block>,
    columns: &Side<Block>,
    near: &[u32],
) -> Vec<(u32, u32)> {
    let (row_reaches, column_reaches) = (dots.reaches(rows.limits), dots.reaches(columns.limits));
    let (rows, columns) =
        (Limited::all(rows.blocks, &row_reaches), Limited::all(columns.blocks, &column_reaches));
    let mut survivors = tile::sift(simd, &rows, &columns, near);

    let mut retested = retest_patches(&mut survivors, |patch| {
        let frame = dots.frame.centred_on(item(&rows, patch.middle_row()));
        let row_blocks = close_up(simd, &frame, &rows, &patch.rows);
        let column_blocks = close_up(simd, &frame, &columns, &patch.columns);
        tile::sift(
            simd,
            &Limited::all(&row_blocks, &limits_of(&row_reaches, &patch.rows)),
            &Limited::all(&column_blocks, &limits_of(&column_reaches, &patch.columns)),
            &patch.all_near(),
        )
    });
    if dots.head.is_some() {
        let mut kept = 0;
        for index in 0..survivors.len() {
            let (row, column) = (survivors[index].0 as usize, survivors[index].1 as usize);
            let reach = row_reaches[row].max(column_reaches[column]);
            survivors[kept] = survivors[index];
            kept += usize::from(dots.whole.may_reach(
                simd,
                item(&rows, row),
                item(&columns, column),
                reach,
            ));
        }
        survivors.truncate(kept);
    }
    survivors.append(&mut retested);
    survivors
}

#[inline(always)]
fn item(blocks: &[Limited], place: usize) -> usize {
    blocks[place / BLOCK].block.items[place % BLOCK] as usize
}

/// The blocks of some places, quantised anew in another frame.
#[simd]
fn close_up<S: Simd>(
    simd: S,
    frame: &Frame,
    side: &[Limited],
    places: &Range<usize>,
) -> Vec<Block> {
    let numbers: [u32; BLOCK] = std::array::from_fn(|number| number as u32);
    let mut blocks = Vec::new();
    for first in places.clone().step_by(BLOCK) {
        let places = first..places.end.min(first + BLOCK);
        let vectors = frame.place(places.clone().map(|place| item(side, place)));
        blocks.push(Sketch::of(simd, &vectors, places.len()).pack(simd, &numbers[..places.len()]));
    }
    blocks
}
