//! The bound for sums of squares: integer dot products of quantised vectors.
//!
//! Where it pays, a short *head* of each vector is tested first, and the whole only for the pairs
//! that pass.

mod basis;
mod head;
mod quantise;
mod sketch;
mod tile;

use fearless_simd::{Level, dispatch, prelude::*};
use fearless_simd_macros::simd;

use self::sketch::Sketch;
use self::tile::{Block, Limited};
use super::frame::Frame;
use super::{BLOCK, Bound, Side, Trial};
use crate::coordinates::Coordinates;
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
        let vectors =
            |rows: std::ops::Range<usize>| (frame.place(rows.clone()), vec![0.0; rows.len()]);
        let whole = Sketch::new(coordinates.rows(), coordinates.columns(), vectors, run)?;
        Ok(Self { level: run.level, norm, frame, whole, head: None })
    }

    /// Limits as Euclidean lengths in the frame, rounded up.
    #[inline(always)]
    fn reaches(&self, limits: &[f64]) -> Vec<f32> {
        let scale = self.frame.scale * f64::from(1.0 + quantise::MARGIN);
        let mut reaches = vec![0.0; limits.len()];
        for (reach, &limit) in reaches.iter_mut().zip(limits) {
            *reach = (self.norm.reduce(limit).sqrt() * scale).min(NO_LIMIT) as f32;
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

    fn sift(&self, rows: &Side<Block>, columns: &Side<Block>) -> Vec<(u32, u32)> {
        dispatch!(self.level, simd => sift(simd, self, rows, columns))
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
}

#[simd]
fn sift<S: Simd>(
    simd: S,
    dots: &Dots,
    rows: &Side<Block>,
    columns: &Side<Block>,
) -> Vec<(u32, u32)> {
    let reaches = [dots.reaches(rows.limits), dots.reaches(columns.limits)];
    let [rows, columns] = [(rows, &reaches[0]), (columns, &reaches[1])].map(|(side, reaches)| {
        let blocks = side.blocks.iter().zip(reaches.as_chunks().0);
        blocks.map(|(block, reaches)| Limited::new(block, reaches)).collect::<Vec<_>>()
    });
    let mut survivors = tile::sift(simd, &rows, &columns);
    if dots.head.is_some() {
        let mut kept = 0;
        for index in 0..survivors.len() {
            let (row, column) = (survivors[index].0 as usize, survivors[index].1 as usize);
            let a = rows[row / BLOCK].block.items[row % BLOCK];
            let b = columns[column / BLOCK].block.items[column % BLOCK];
            survivors[kept] = survivors[index];
            kept += usize::from(dots.whole.may_reach(
                simd,
                a,
                b,
                reaches[0][row].max(reaches[1][column]),
            ));
        }
        survivors.truncate(kept);
    }
    survivors
}
