//! Tables of numbers, each kept in a type no wider than it needs.

use anyhow::{Result, ensure};
use num_traits::NumCast;
use ostov::{Element, Points};

/// Row-major numbers.
pub trait Values {
    fn points(&self, columns: usize) -> Result<Points<'_>, ostov::Error>;

    /// The same numbers as float64, or an error if one would be rounded.
    fn widen(&self) -> Result<Vec<f64>>;

    /// Puts numbers that were stored column by column in order.
    fn transpose(&mut self, rows: usize);

    /// Removes the rows that hold NaN or infinity, and returns their numbers.
    fn remove_invalid(&mut self, columns: usize) -> Vec<usize>;
}

impl<T: Element + NumCast + Copy + PartialEq> Values for Vec<T> {
    fn points(&self, columns: usize) -> Result<Points<'_>, ostov::Error> {
        Points::new(self, columns)
    }

    fn widen(&self) -> Result<Vec<f64>> {
        let wide: Vec<_> = self.iter().map(|value| value.to_f64().unwrap_or(f64::NAN)).collect();
        let is_exact = |(&value, &wide): (&T, &f64)| wide.is_nan() || T::from(wide) == Some(value);
        ensure!(
            self.iter().zip(&wide).all(is_exact),
            "an integer is too large for float64; subtract an offset, or convert to floats"
        );
        Ok(wide)
    }

    fn transpose(&mut self, rows: usize) {
        let mut by_row = Self::with_capacity(self.len());
        for row in 0..rows {
            by_row.extend(self[row..].iter().step_by(rows));
        }
        *self = by_row;
    }

    fn remove_invalid(&mut self, columns: usize) -> Vec<usize> {
        let mut removed = Vec::new();
        for row in 0..self.len() / columns {
            let cells = row * columns..(row + 1) * columns;
            if self[cells.clone()].iter().all(|value| value.to_f64().is_some_and(f64::is_finite)) {
                self.copy_within(cells, (row - removed.len()) * columns);
            } else {
                removed.push(row);
            }
        }
        self.truncate(self.len() - removed.len() * columns);
        removed
    }
}

/// Gathers numbers in the narrowest type that holds them all exactly: bits and pixels take a byte.
pub enum Numbers {
    Bytes(Vec<u8>),
    Singles(Vec<f32>),
    Doubles(Vec<f64>),
}

impl Default for Numbers {
    fn default() -> Self {
        Self::Bytes(Vec::new())
    }
}

impl Numbers {
    pub fn extend(&mut self, new: &[f64]) {
        if let Self::Bytes(old) = self {
            if new.iter().all(|&value| value as u8 as f64 == value) {
                return old.extend(new.iter().map(|&value| value as u8));
            }
            *self = Self::Singles(old.iter().map(|&value| value.into()).collect());
        }
        if let Self::Singles(old) = self {
            if new.iter().all(|&value| value as f32 as f64 == value) {
                return old.extend(new.iter().map(|&value| value as f32));
            }
            *self = Self::Doubles(old.iter().map(|&value| value.into()).collect());
        }
        if let Self::Doubles(old) = self {
            old.extend_from_slice(new);
        }
    }

    pub fn finish(self) -> Box<dyn Values> {
        match self {
            Self::Bytes(values) => Box::new(values),
            Self::Singles(values) => Box::new(values),
            Self::Doubles(values) => Box::new(values),
        }
    }
}

/// Scales each column to a mean of 0 and a standard deviation of 1. A constant column becomes 0.
/// What is not finite stays, to be reported.
pub fn standardize(values: &mut [f64], columns: usize) {
    let rows = (values.len() / columns) as f64;
    let fold = |values: &[f64], step: &dyn Fn(f64, f64, usize) -> f64| {
        let mut totals = vec![0.0; columns];
        for (at, &value) in (0..columns).cycle().zip(values).filter(|(_, value)| value.is_finite())
        {
            totals[at] = step(totals[at], value, at);
        }
        totals
    };
    // Taking the first row off leaves a constant column at exactly 0, and dividing by the greatest
    // size keeps the squares in range. The halves keep the differences in range.
    let origins: Vec<_> = values[..columns]
        .iter()
        .map(|&value| if value.is_finite() { value } else { 0.0 })
        .collect();
    let shift = |value: f64, at: usize| value / 2.0 - origins[at] / 2.0;
    let sizes = fold(values, &|size, value, at| size.max(shift(value, at).abs()));
    for (at, value) in (0..columns).cycle().zip(&mut *values) {
        *value = shift(*value, at) / sizes[at].max(f64::MIN_POSITIVE);
    }
    let means = fold(values, &|sum, value, _| sum + value / rows);
    let variances = fold(values, &|sum, value, at| sum + (value - means[at]).powi(2) / rows);
    let deviations: Vec<_> = variances.iter().map(|variance| variance.sqrt()).collect();
    for (at, value) in (0..columns).cycle().zip(values) {
        *value = (*value - means[at]) / deviations[at].max(f64::MIN_POSITIVE);
    }
}
