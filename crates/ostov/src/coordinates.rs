//! Points as the engines see them: checked, in float64, and on the unit sphere if the metric asks.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::metric::{Direction, Norm, Projection};
use crate::run::Run;
use crate::sample::spread;
use crate::{Edge, Error, Points, ValueFault};

/// How many values one task of a pass over the input reads.
const TASK_VALUES: usize = 1 << 14;

/// Below this, a reduced distance may have lost digits to terms that underflowed.
const LEAST_REDUCED: f64 = 1e-290;
const GREATEST_REDUCED: f64 = 1e305;

pub(crate) struct Coordinates<'a> {
    points: Points<'a>,
    /// One per row, or none if the points are used as they are.
    directions: Vec<Direction>,
    /// Whether distinct points might be closer than [`Self::least_distance`].
    may_vanish: bool,
}

impl<'a> Coordinates<'a> {
    /// Checks that no distance between these points is NaN or overflows.
    pub fn new(
        points: Points<'a>,
        projection: Option<Projection>,
        norm: impl Norm,
        run: &Run,
    ) -> Result<Self, Error> {
        if let Some((row, column)) = points.first_inexact() {
            return Err(bad_value(points, row, column, ValueFault::InexactInteger));
        }
        let columns = points.columns();
        let spread = norm.greatest_difference(GREATEST_REDUCED, columns) / 2.0;
        // Two floats differ by more than 2⁻⁵⁴ of the larger.
        let tiny = Self::least_distance(norm).max(norm.greatest_difference(LEAST_REDUCED, 1)) * 4.0
            / f64::EPSILON;
        let may_vanish = AtomicBool::new(projection.is_some());
        let task_rows = TASK_VALUES.div_ceil(columns);
        let tasks = run.map((0..points.rows()).step_by(task_rows), |first| {
            let mut values = vec![0.0; task_rows.min(points.rows() - first) * columns];
            points.load(first, &mut values);
            let Some(projection) = projection else {
                if values.iter().fold(false, |any, v| any | (*v != 0.0) & (v.abs() < tiny)) {
                    may_vanish.store(true, Relaxed);
                }
                return check_spread(points, first, &values, spread).map(|()| Vec::new());
            };
            check_finite(points, first, &values)?;
            (values.chunks_mut(columns).zip(first..))
                .map(|(values, row)| {
                    projection.direction(values).map_err(|fault| Error::BadRow { row, fault })
                })
                .collect()
        })?;
        let mut directions = Vec::new();
        for task in tasks {
            directions.extend(task?);
        }
        Ok(Self { points, directions, may_vanish: may_vanish.into_inner() })
    }

    pub fn rows(&self) -> usize {
        self.points.rows()
    }

    pub fn columns(&self) -> usize {
        self.points.columns()
    }

    /// Fills `out` with whole rows, from `first_row` on.
    #[inline(always)]
    pub fn load(&self, first_row: usize, out: &mut [f64]) {
        self.points.load(first_row, out);
        if !self.directions.is_empty() {
            let rows = out.chunks_mut(self.columns());
            for (values, direction) in rows.zip(&self.directions[first_row..]) {
                direction.apply(values);
            }
        }
    }

    /// Up to `count` rows from all over the table, one after another.
    pub fn sample(&self, count: usize) -> Vec<f64> {
        let count = count.min(self.rows());
        let mut values = vec![0.0; count * self.columns()];
        for (row, out) in spread(count, self.rows(), 0).zip(values.chunks_mut(self.columns())) {
            self.load(row, out);
        }
        values
    }

    /// The least distance above 0 that float64 computes to full precision.
    pub fn least_distance(norm: impl Norm) -> f64 {
        norm.distance(LEAST_REDUCED).max(LEAST_REDUCED)
    }

    /// Refuses a tree that joins distinct points at a distance float64 cannot resolve.
    ///
    /// The lightest pair of distinct points is always a tree edge, so no such pair goes unseen.
    pub fn check_resolved(&self, sorted_edges: &[Edge], norm: impl Norm) -> Result<(), Error> {
        let least = Self::least_distance(norm);
        let (mut a, mut b) = (Vec::new(), Vec::new());
        let light = sorted_edges.iter().take_while(|edge| self.may_vanish && edge.weight < least);
        for edge in light.chain(sorted_edges.last().filter(|edge| edge.weight.is_infinite())) {
            let rows = edge.rows();
            for (row, values) in [(rows.0, &mut a), (rows.1, &mut b)] {
                values.resize(self.columns(), 0.0);
                self.load(row, values);
            }
            if let Some(column) = a.iter().zip(&b).position(|(a, b)| a != b) {
                return Err(Error::OutOfRange { rows, column });
            }
        }
        Ok(())
    }
}

fn check_finite(points: Points, first_row: usize, values: &[f64]) -> Result<(), Error> {
    let columns = points.columns();
    values.iter().position(|value| !value.is_finite()).map_or(Ok(()), |index| {
        let (row, column) = (first_row + index / columns, index % columns);
        Err(bad_value(points, row, column, ValueFault::NotFinite))
    })
}

/// Checks that every value is within `spread` of the first row's.
fn check_spread(
    points: Points,
    first_row: usize,
    values: &[f64],
    spread: f64,
) -> Result<(), Error> {
    // Usual data passes this one branch-free scan.
    let small = |value: f64| value.abs() <= spread / 2.0;
    let mut origin = (0..points.columns()).map(|column| points.value(0, column));
    if values.iter().fold(true, |all, &value| all & small(value)) && origin.all(small) {
        return Ok(());
    }
    check_finite(points, first_row, values)?;
    for (values, row) in values.chunks(points.columns()).zip(first_row..) {
        for (column, value) in values.iter().enumerate() {
            let origin = points.value(0, column);
            if (value - origin).abs() > spread {
                let row = if origin.abs() > value.abs() { 0 } else { row };
                return Err(bad_value(points, row, column, ValueFault::TooLarge));
            }
        }
    }
    Ok(())
}

fn bad_value(points: Points, row: usize, column: usize, fault: ValueFault) -> Error {
    Error::BadValue { row, column, value: points.value(row, column), fault }
}
