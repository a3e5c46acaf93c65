//! Points as the engines see them: checked, in float64, and on the unit sphere if the metric asks.

use std::ops::Range;
use std::sync::OnceLock;

use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

use crate::kernel::memory;
use crate::metric::{Direction, Norm, Projection};
use crate::run::Run;
use crate::sample::spread;
use crate::{Edge, Error, Points, ValueFault};

/// How many values one task of a pass over the input reads. Its buffer stays under 128 kB, from
/// which glibc maps fresh pages for every allocation in a Dask worker.
const TASK_VALUES: usize = 1 << 13;

/// Below this, a reduced distance may have lost digits to terms that underflowed.
const LEAST_REDUCED: f64 = 1e-290;
/// No distance, reduced or not, is greater.
const GREATEST: f64 = 1e305;

pub(crate) struct Coordinates<'a> {
    points: Points<'a>,
    /// One per row, or none if the points are used as they are.
    directions: Vec<Direction>,
    /// Whether distinct points might be closer than [`Self::least_distance`].
    pub may_vanish: bool,
    are_whole: OnceLock<bool>,
}

impl<'a> Coordinates<'a> {
    /// Checks that no distance between these points is NaN or overflows.
    pub fn new(
        points: Points<'a>,
        projection: Option<Projection>,
        norm: impl Norm,
        run: &Run,
    ) -> Result<Self, Error> {
        points.check_exact()?;
        let columns = points.columns();
        let least_difference =
            norm.greatest_difference(LEAST_REDUCED, 1).max(Self::least_distance(norm));
        let check = Check {
            points,
            projection,
            spread: norm.greatest_difference(norm.reduce(GREATEST).min(GREATEST), columns) / 2.0,
            // Two floats differ by more than 2⁻⁵⁴ of the larger.
            tiny: least_difference * 4.0 / f64::EPSILON,
        };
        let task_rows = TASK_VALUES.div_ceil(columns);
        let findings = run.map((0..points.rows()).step_by(task_rows), |first| {
            let rows = first..points.rows().min(first + task_rows);
            dispatch!(run.level, simd => check_rows(simd, &check, rows))
        })?;
        let mut coordinates = Self::checked(points);
        coordinates.directions = memory::with_capacity(projection.map_or(0, |_| points.rows()));
        for finding in findings {
            let (directions, may_vanish) = finding?;
            coordinates.directions.extend(directions);
            coordinates.may_vanish |= may_vanish;
        }
        Ok(coordinates)
    }

    /// Points that are known to be in range, as they are.
    pub fn checked(points: Points<'a>) -> Self {
        Self { points, directions: Vec::new(), may_vanish: false, are_whole: OnceLock::new() }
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

    #[inline(always)]
    pub fn prefetch(&self, row: usize) {
        self.points.prefetch(row);
        self.directions.get(row).inspect(|direction| memory::prefetch_one(*direction));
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

    /// Whether every coordinate is a whole number. The first call finds out.
    pub fn are_whole(&self) -> bool {
        *self.are_whole.get_or_init(|| {
            let mut point = vec![0.0; self.columns()];
            (0..self.rows()).all(|row| {
                self.load(row, &mut point);
                point.iter().all(|&value| value as i64 as f64 == value)
            })
        })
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
        for edge in sorted_edges.iter().take_while(|edge| self.may_vanish && edge.weight < least) {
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

struct Check<'a> {
    points: Points<'a>,
    projection: Option<Projection>,
    /// How far a value may be from the first row's.
    spread: f64,
    /// Values that are 0 or at least this large never differ by too little.
    tiny: f64,
}

/// The directions of some rows, and whether distances to them might vanish.
#[simd]
fn check_rows<S: Simd>(
    _: S,
    check: &Check,
    rows: Range<usize>,
) -> Result<(Vec<Direction>, bool), Error> {
    let Check { points, projection, spread, tiny } = *check;
    let mut values = vec![0.0; rows.len() * points.columns()];
    points.load(rows.start, &mut values);
    // Magnitudes order like their bits, with NaN last, and 0 wraps round to the end.
    let (mut largest, mut least) = (0, u64::MAX);
    for bits in values.iter().map(|value| value.abs().to_bits()) {
        (largest, least) = (largest.max(bits), least.min(bits.wrapping_sub(1)));
    }
    let rows = values.chunks_mut(points.columns()).zip(rows);
    let largest = f64::from_bits(largest);
    if let Some(projection) = projection.filter(|_| largest.is_finite()) {
        let mut directions = Vec::with_capacity(rows.len());
        for (values, row) in rows {
            directions
                .push(projection.direction(values).map_err(|fault| Error::BadRow { row, fault })?);
        }
        // Only values of wildly different sizes give unit vectors tiny coordinates.
        return Ok((directions, least < (largest * 1e-100).to_bits()));
    }
    let origin = |column| points.value(0, column);
    if !(0..points.columns()).all(|column| largest + origin(column).abs() <= spread) {
        for (values, row) in rows {
            for (column, value) in values.iter().enumerate() {
                if !value.is_finite() {
                    return Err(points.bad_value(row, column, ValueFault::NotFinite));
                } else if projection.is_none() && (value - origin(column)).abs() > spread {
                    let row = if origin(column).abs() > value.abs() { 0 } else { row };
                    return Err(points.bad_value(row, column, ValueFault::TooLarge));
                }
            }
        }
    }
    Ok((Vec::new(), least < tiny.to_bits()))
}
