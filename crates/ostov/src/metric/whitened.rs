//! Standardised Euclidean and Mahalanobis distance: Euclidean, once the spread of the columns is
//! taken out. Variances divide by n − 1, as SciPy's do.

use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

use super::Squares;
use crate::mst::{self, Job};
use crate::run::Run;
use crate::{ColumnFault, Error, Points, Tree};

/// A column that keeps less of its variance than this has only rounding errors left.
const LEAST_OWN_VARIANCE: f64 = 1e-12;
const TASK_ROWS: usize = 256;

pub(super) fn build(points: Points, decorrelate: bool, job: Job) -> Result<Tree, Error> {
    let (plan, rows, columns) = (job.plan, points.rows(), points.columns());
    job.run(mst::is_brief(rows, columns, Squares::Root, &plan), |run| {
        points.check_exact()?;
        points.check_finite(run)?;
        let mut values = run.buffer(rows * columns, |index| points.values.get(index));
        if rows > 1 {
            standardise(&mut values, columns)?;
        }
        if rows > 1 && decorrelate {
            let factor = cholesky(correlations(&values, columns, run)?)?;
            run.for_each(values.chunks_mut(TASK_ROWS * columns), |rows| {
                dispatch!(run.level, simd => solve(simd, &factor, rows));
            })?;
        }
        mst::span(Points::new(&values, columns)?, Squares::Root, None, &plan, run)
    })
}

/// Gives each column a mean of 0 and a variance of 1.
fn standardise(values: &mut [f64], columns: usize) -> Result<(), Error> {
    let rows = (values.len() / columns) as f64;
    // Each step changes every value by a number of its column, and folds the column into the next.
    let mut step = |numbers: &[f64], change: fn(f64, f64) -> f64, fold: fn(f64, f64) -> f64| {
        let mut totals = vec![0.0; columns];
        for row in values.chunks_mut(columns) {
            for ((value, &number), total) in row.iter_mut().zip(numbers).zip(&mut totals) {
                *value = change(*value, number);
                *total = fold(*total, *value);
            }
        }
        totals
    };
    let mut sizes =
        step(&vec![0.0; columns], |value, _| value, |most, value| most.max(value.abs()));
    // Dividing by a power of two is exact, and keeps the squares in range.
    for size in &mut sizes {
        *size = f64::from_bits(size.to_bits() & f64::INFINITY.to_bits()).max(f64::MIN_POSITIVE);
    }
    let lasts = step(&sizes, |value, size| value / size, |_, value| value);
    let sums = step(&lasts, |value, last| value - last, |sum, value| sum + value);
    let means: Vec<_> = sums.iter().map(|sum| sum / rows).collect();
    let squares = step(&means, |value, mean| value - mean, |sum, value| sum + value * value);
    if let Some(column) = squares.iter().position(|&sum| sum == 0.0) {
        return Err(Error::BadColumn { column, fault: ColumnFault::Constant });
    }
    let deviations: Vec<_> = squares.iter().map(|sum| (sum / (rows - 1.0)).sqrt()).collect();
    step(&deviations, |value, deviation| value / deviation, |_, _| 0.0);
    Ok(())
}

/// For each standardised column, its correlation with itself and each later one.
fn correlations(values: &[f64], columns: usize, run: &Run) -> Result<Vec<Vec<f64>>, Error> {
    let rows = values.len() / columns;
    if rows <= columns {
        return Err(Error::BadColumn { column: rows - 1, fault: ColumnFault::Dependent });
    }
    let mut sums: Vec<_> = (0..columns).map(|column| vec![0.0; columns - column]).collect();
    // A band of rows stays in the cache for all columns.
    for band in values.chunks((1usize << 16).div_ceil(columns) * columns) {
        run.for_each(
            &mut sums,
            |sums| dispatch!(run.level, simd => add_products(simd, band, columns, sums)),
        )?;
    }
    sums.iter_mut().flatten().for_each(|sum| *sum /= (rows - 1) as f64);
    Ok(sums)
}

#[simd]
fn add_products<S: Simd>(_: S, rows: &[f64], columns: usize, sums: &mut [f64]) {
    for row in rows.chunks(columns) {
        let later = &row[columns - sums.len()..];
        add_multiple(sums, later[0], later);
    }
}

/// The columns of the lower factor, each from its diagonal on.
fn cholesky(mut matrix: Vec<Vec<f64>>) -> Result<Vec<Vec<f64>>, Error> {
    for column in 0..matrix.len() {
        let (own, later) = matrix[column..].split_first_mut().expect("the column is there");
        if own[0] < LEAST_OWN_VARIANCE {
            return Err(Error::BadColumn { column, fault: ColumnFault::Dependent });
        }
        let root = own[0].sqrt();
        own.iter_mut().for_each(|value| *value /= root);
        for (other, at) in later.iter_mut().zip(1..) {
            add_multiple(other, -own[at], &own[at..]);
        }
    }
    Ok(matrix)
}

/// Divides each row by the factor.
#[simd]
fn solve<S: Simd>(_: S, factor: &[Vec<f64>], rows: &mut [f64]) {
    for (column, own) in factor.iter().enumerate() {
        for row in rows.chunks_mut(factor.len()) {
            row[column] /= own[0];
            let solved = row[column];
            add_multiple(&mut row[column + 1..], -solved, &own[1..]);
        }
    }
}

/// A matrix library would fuse this on some processors only, and so change the tree.
#[inline(always)]
fn add_multiple(sums: &mut [f64], factor: f64, values: &[f64]) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += factor * value);
}
