//! Distances that are folded over the columns of two vectors, eight pairs at a time.

use fearless_simd::{Level, dispatch, f64x8, prelude::*};
use fearless_simd_macros::simd;

use super::Norm;
use crate::coordinates::Coordinates;
use crate::kernel::lanes::{LANES, Lanes};
use crate::mst::Job;
use crate::mst::pairs::{self, Pairs, Repeats, table};
use crate::run::{Cancelled, Run};
use crate::{Edge, Error, Points, Tree, ValueFault};

/// A table of all pairs is filled on one thread, so only up to this size.
const TABLE_ROWS: usize = 256;
const TABLE_COLUMNS: usize = 512;

/// Two sums for each of eight pairs. They start at 0.
pub(crate) type Sums<S> = [f64x8<S>; 2];

/// A symmetric distance that is 0 for equal vectors. Each lane holds a pair.
pub(crate) trait Formula: Copy + Send + Sync {
    fn step<S: Simd>(self, sums: Sums<S>, column: usize, a: f64x8<S>, b: f64x8<S>) -> Sums<S>;

    fn finish<S: Simd>(self, sums: Sums<S>) -> f64x8<S>;
}

impl<N: Norm> Formula for N {
    #[inline(always)]
    fn step<S: Simd>(self, sums: Sums<S>, column: usize, a: f64x8<S>, b: f64x8<S>) -> Sums<S> {
        [self.fold_lanes(sums[0], self.wrap_lanes(column, a - b)), sums[1]]
    }

    #[inline(always)]
    fn finish<S: Simd>(self, [reduced, _]: Sums<S>) -> f64x8<S> {
        self.distance_lanes(reduced)
    }
}

pub(super) fn build(points: Points, formula: impl Formula, job: Job) -> Result<Tree, Error> {
    job.tree(points.rows(), points.columns(), |plan, run| {
        points.check_exact()?;
        points.check_finite(run)?;
        let greatest = f64::MAX / 4.0 / points.columns() as f64;
        points.check(|value| value.abs() <= greatest, ValueFault::TooLarge, run)?;
        let coordinates = &Coordinates::checked(points);
        let max_distance = plan.weighting.reach();
        let measured = Measured { formula, coordinates, max_distance, level: run.level };
        let len = points.rows();
        if table::suits(plan) && len <= TABLE_ROWS && points.columns() <= TABLE_COLUMNS {
            let rows = Vec::from_iter(0..len as u32);
            let distances = measured.weigh_all(&rows, &rows);
            let look_up = |item: u32, others: &[u32], out: &mut [f64]| {
                let row = &distances[item as usize * len..];
                out.iter_mut().zip(others).for_each(|(out, &other)| *out = row[other as usize]);
                true
            };
            return Ok(table::tree(len, &look_up, run)?.expect("no look-up gives up"));
        }
        pairs::solve(&measured, || Ok(pairs::exact(&measured)), plan, run)
    })
}

/// Points under a formula.
pub(crate) struct Measured<'a, F> {
    pub formula: F,
    pub coordinates: &'a Coordinates<'a>,
    pub max_distance: f64,
    pub level: Level,
}

impl<F: Formula> Pairs for Measured<'_, F> {
    fn len(&self) -> usize {
        self.coordinates.rows()
    }

    fn max_distance(&self) -> f64 {
        self.max_distance
    }

    fn weigh(&self, edges: &mut [Edge]) {
        dispatch!(self.level, simd => weigh(simd, self, edges));
    }

    fn weigh_all(&self, rows: &[u32], columns: &[u32]) -> Vec<f64> {
        dispatch!(self.level, simd => weigh_all(simd, self, rows, columns))
    }

    fn below(&self, distance: f64) -> Option<f64> {
        Some(distance.next_down())
    }

    fn repeats(&self, run: &Run) -> Result<Repeats, Cancelled> {
        Repeats::of_points(self, self.coordinates, run)
    }
}

/// Puts up to eight `items` in the lanes of one line per column.
#[inline(always)]
fn transpose(
    coordinates: &Coordinates,
    items: impl Iterator<Item = u32>,
    point: &mut [f64],
    lines: &mut [Lanes],
) {
    for (item, lane) in items.zip(0..LANES) {
        coordinates.load(item as usize, point);
        lines.iter_mut().zip(&*point).for_each(|(line, &value)| line.0[lane] = value);
    }
}

#[simd]
fn weigh<S: Simd, F: Formula>(simd: S, measured: &Measured<F>, edges: &mut [Edge]) {
    let &Measured { formula, coordinates, .. } = measured;
    let point = &mut vec![0.0; coordinates.columns()];
    let [lows, highs] = &mut [(); 2].map(|()| vec![Lanes::EMPTY; point.len()]);
    for edges in edges.chunks_mut(LANES) {
        transpose(coordinates, edges.iter().map(|edge| edge.low), point, lows);
        transpose(coordinates, edges.iter().map(|edge| edge.high), point, highs);
        let mut sums = [f64x8::splat(simd, 0.0); 2];
        for (column, (low, high)) in lows.iter().zip(&*highs).enumerate() {
            sums = formula.step(sums, column, low.load(simd), high.load(simd));
        }
        for (edge, weight) in edges.iter_mut().zip(formula.finish(sums).to_array()) {
            edge.weight = weight;
        }
    }
}

#[simd]
fn weigh_all<S: Simd, F: Formula>(
    simd: S,
    measured: &Measured<F>,
    rows: &[u32],
    columns: &[u32],
) -> Vec<f64> {
    let &Measured { formula, coordinates, .. } = measured;
    let width = coordinates.columns();
    let mut points = vec![0.0; LANES * width];
    let mut lines = vec![Lanes::EMPTY; columns.len().div_ceil(LANES) * width];
    for (items, lines) in columns.chunks(LANES).zip(lines.chunks_mut(width)) {
        transpose(coordinates, items.iter().copied(), &mut points[..width], lines);
    }
    let mut weights = vec![0.0; rows.len() * columns.len()];
    for (rows, weights) in rows.chunks(LANES).zip(weights.chunks_mut(LANES * columns.len())) {
        for (&item, point) in rows.iter().zip(points.chunks_mut(width)) {
            coordinates.load(item as usize, point);
        }
        let points: [_; LANES] = std::array::from_fn(|row| &points[row * width..][..width]);
        for (lines, first) in lines.chunks_exact(width).zip((0..).step_by(LANES)) {
            let mut sums = [[f64x8::splat(simd, 0.0); 2]; LANES];
            for (column, line) in lines.iter().enumerate() {
                for (sums, point) in sums.iter_mut().zip(points) {
                    let own = f64x8::splat(simd, point[column]);
                    *sums = formula.step(*sums, column, line.load(simd), own);
                }
            }
            for (&sums, weights) in sums.iter().zip(weights.chunks_mut(columns.len())) {
                let (line, out) = (formula.finish(sums), &mut weights[first..]);
                match out.first_chunk_mut() {
                    Some(out) => line.store_array(out),
                    None => out.copy_from_slice(&line.as_slice()[..out.len()]),
                }
            }
        }
    }
    weights
}
