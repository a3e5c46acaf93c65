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

/// A number as a category. Python spells it alike, since either may add to the same saved file.
pub fn spell(value: f64, buffer: &mut zmij::Buffer) -> &str {
    buffer.format(value + 0.0).trim_end_matches(".0")
}
