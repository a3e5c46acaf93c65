//! An origin and a unit that bring any data into the range of float32.

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

use crate::coordinates::Coordinates;

const SAMPLE: usize = 31;
/// Coordinates are clamped to this many units, which moves no two points farther apart.
const FARTHEST: f64 = 1e12;

/// The origin and the unit are medians of a sample, so outliers move neither.
pub(super) struct Frame<'a> {
    level: Level,
    coordinates: &'a Coordinates<'a>,
    origin: Vec<f64>,
    /// Units of the frame per unit of the data.
    pub scale: f64,
}

impl<'a> Frame<'a> {
    pub fn new(coordinates: &'a Coordinates<'a>, level: Level) -> Self {
        let columns = coordinates.columns();
        let sample = coordinates.sample(SAMPLE);
        let column = |column: usize| sample[column..].iter().step_by(columns).copied();
        let origin: Vec<_> = (0..columns).map(|index| median(column(index))).collect();
        let sizes = sample.chunks(columns).map(|row| {
            row.iter()
                .zip(&origin)
                .map(|(value, origin)| (value - origin).abs())
                .fold(0.0, f64::max)
        });
        let size = median(sizes.filter(|size| size.is_normal()));
        Self { level, coordinates, origin, scale: if size > 0.0 { size.recip() } else { 1.0 } }
    }

    /// The same unit, with the origin at one of the rows.
    pub fn centred_on(&self, row: usize) -> Self {
        let mut origin = vec![0.0; self.columns()];
        self.coordinates.load(row, &mut origin);
        Self { origin, ..*self }
    }

    pub fn rows(&self) -> usize {
        self.coordinates.rows()
    }

    pub fn columns(&self) -> usize {
        self.origin.len()
    }

    /// Some rows in this frame, one after another. Each coordinate is off by at most 2⁻²³ of its
    /// size, or 1e-45.
    pub fn place(&self, rows: impl ExactSizeIterator<Item = usize>) -> Vec<f32> {
        dispatch!(self.level, simd => place(simd, self, rows))
    }
}

#[simd]
fn place<S: Simd>(_: S, frame: &Frame, rows: impl ExactSizeIterator<Item = usize>) -> Vec<f32> {
    let mut point = vec![0.0; frame.columns()];
    let mut placed = vec![0.0; rows.len() * point.len()];
    for (row, out) in rows.zip(placed.chunks_mut(point.len())) {
        frame.coordinates.load(row, &mut point);
        for ((out, value), origin) in out.iter_mut().zip(&point).zip(&frame.origin) {
            *out = ((value - origin) * frame.scale).clamp(-FARTHEST, FARTHEST) as f32;
        }
    }
    placed
}

/// 0 if there are no values.
fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    match values.len() {
        0 => 0.0,
        len => *values.select_nth_unstable_by(len / 2, f64::total_cmp).1,
    }
}
