//! Taking the spread out of columns, by a map that is fitted once and can then be applied to any rows.

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

use crate::run::Run;
use crate::{ColumnFault, Error, Metric, Points, Tree, ValueFault, sample};

/// A column that keeps less of its variance than this has only rounding errors left.
const LEAST_OWN_VARIANCE: f64 = 1e-12;
const SAMPLE: usize = 31;
const TASK_ROWS: usize = 256;

/// What is taken out.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Spread {
    /// Variances over n. A constant column is only shifted.
    Standard,
    /// Variances over n − 1, as in SciPy.
    Variances,
    /// The covariance, likewise.
    Covariance,
}

impl Spread {
    /// What a metric takes out before it is Euclidean.
    pub fn of(metric: Metric) -> Option<Self> {
        match metric {
            Metric::StandardEuclidean => Some(Self::Variances),
            Metric::Mahalanobis => Some(Self::Covariance),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Scaling {
    /// For each column: a power of two that keeps squares in range, a typical value as the
    /// origin, the mean, and the standard deviation.
    steps: Vec<[f64; 4]>,
    /// The Cholesky factor of the correlations, if they are taken out.
    factor: Vec<Vec<f64>>,
}

#[inline(always)]
fn scale(value: f64, [size, origin, mean, deviation]: [f64; 4]) -> f64 {
    (value / size - origin - mean) / deviation
}

impl Points<'_> {
    /// The values, with each column scaled to a mean of 0 and a standard deviation, over n, of 1.
    /// A constant column becomes 0.
    ///
    /// # Errors
    /// If a value is not finite, or is an integer that float64 would round.
    pub fn standardized(&self) -> Result<Vec<f64>, Error> {
        let run = &Run::serial(Level::new());
        Scaling::fit(*self, Spread::Standard, run)?.apply(*self, run)
    }
}

impl Scaling {
    pub fn fit(points: Points, spread: Spread, run: &Run) -> Result<Self, Error> {
        points.check_exact()?;
        points.check_finite(run)?;
        let (rows, columns) = (points.rows() as f64, points.columns());
        let mut steps = vec![[1.0, 0.0, 0.0, 1.0]; columns];
        // Each number is fitted to the values as the steps before it leave them.
        let spread_rows =
            Vec::from_iter(sample::spread(points.rows().min(SAMPLE), points.rows(), 0));
        let sizes = fold(points, &steps, |most, value| most.max(value.abs()));
        for (column, (step, size)) in steps.iter_mut().zip(sizes).enumerate() {
            step[0] =
                f64::from_bits(size.to_bits() & f64::INFINITY.to_bits()).max(f64::MIN_POSITIVE);
            let mut sample =
                Vec::from_iter(spread_rows.iter().map(|&row| points.value(row, column)));
            step[1] = *sample.select_nth_unstable_by((spread_rows.len() - 1) / 2, f64::total_cmp).1
                / step[0];
        }
        let sums = fold(points, &steps, |sum, value| sum + value);
        steps.iter_mut().zip(sums).for_each(|(step, sum)| step[2] = sum / rows);
        let squares = fold(points, &steps, |sum, value| sum + value * value);
        for (column, (step, squares)) in steps.iter_mut().zip(squares).enumerate() {
            match (spread, squares) {
                (Spread::Standard, 0.0) => *step = [1.0, points.value(0, column), 0.0, 1.0],
                (Spread::Standard, _) => step[3] = (squares / rows).sqrt(),
                (_, 0.0) => return Err(Error::BadColumn { column, fault: ColumnFault::Constant }),
                _ => step[3] = (squares / (rows - 1.0)).sqrt(),
            }
        }
        let mut scaling = Self { steps, factor: Vec::new() };
        if spread == Spread::Covariance {
            scaling.factor = cholesky(correlations(&scaling.apply(points, run)?, columns, run)?)?;
        }
        // Distances need no mean, and one that an outlier has moved would cost the rest their digits.
        if spread != Spread::Standard {
            scaling.steps.iter_mut().for_each(|step| step[2] = 0.0);
        }
        Ok(scaling)
    }

    pub fn apply(&self, points: Points, run: &Run) -> Result<Vec<f64>, Error> {
        points.check_exact()?;
        points.check_finite(run)?;
        let columns = points.columns();
        let mut values = run.buffer(points.rows() * columns, |_| 0.0);
        let tasks = values.chunks_mut(TASK_ROWS * columns).zip((0..).step_by(TASK_ROWS));
        run.for_each(tasks, |(rows, first)| {
            points.load(first, rows);
            for row in rows.chunks_mut(columns) {
                row.iter_mut()
                    .zip(&self.steps)
                    .for_each(|(value, &step)| *value = scale(*value, step));
            }
            dispatch!(run.level, simd => solve(simd, &self.factor, rows));
        })?;
        match values.iter().position(|value| !value.is_finite()) {
            Some(at) => Err(points.bad_value(at / columns, at % columns, ValueFault::TooLarge)),
            None => Ok(values),
        }
    }

    /// The steps of each column, and then the factor's columns.
    pub fn to_numbers(&self) -> Vec<f64> {
        self.steps.iter().flatten().chain(self.factor.iter().flatten()).copied().collect()
    }

    pub fn from_numbers(numbers: &[f64], columns: usize) -> Option<Self> {
        let (steps, mut rest) = numbers.split_at_checked(columns.checked_mul(4)?)?;
        let lengths = (1..=if rest.is_empty() { 0 } else { columns }).rev();
        let factor = lengths
            .map(|length| rest.split_off(..length).map(<[f64]>::to_vec))
            .collect::<Option<_>>()?;
        rest.is_empty().then(|| Self { steps: steps.as_chunks().0.to_vec(), factor })
    }
}

/// Refuses a tree that has distinct `points` at 0, where scaling rounded them together.
pub(crate) fn check_resolved(points: Points, tree: Tree) -> Result<Tree, Error> {
    for rows in tree.edges.iter().take_while(|edge| edge.weight == 0.0).map(|edge| edge.rows()) {
        let differs =
            |&column: &usize| points.value(rows.0, column) != points.value(rows.1, column);
        if let Some(column) = (0..points.columns()).find(differs) {
            return Err(Error::OutOfRange { rows, column });
        }
    }
    Ok(tree)
}

/// Folds each column's scaled values, in order of row.
fn fold(points: Points, steps: &[[f64; 4]], next: impl Fn(f64, f64) -> f64) -> Vec<f64> {
    let (mut totals, mut point) = (vec![0.0; steps.len()], vec![0.0; steps.len()]);
    for row in 0..points.rows() {
        points.load(row, &mut point);
        for ((total, &value), &step) in totals.iter_mut().zip(&point).zip(steps) {
            *total = next(*total, scale(value, step));
        }
    }
    totals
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
