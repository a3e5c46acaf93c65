//! Cosine and correlation, as half the squared distance between unit vectors.
//!
//! Unlike one minus a dot product, that is exactly 0 for duplicates, keeps its digits for
//! near-duplicates, and suits every engine that knows Euclidean distance.

use crate::RowFault;
use crate::kernel::lanes::fold_strands;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Projection {
    Unit,
    CentredUnit,
}

/// The map from one row to its unit vector.
#[derive(Clone, Copy)]
pub(crate) struct Direction {
    /// A power of two that keeps the squares of any finite row in range.
    scale: f64,
    /// Subtracted ahead of the mean, so that an offset costs no digits.
    shift: f64,
    mean: f64,
    inverse_length: f64,
}

impl Projection {
    /// Finds the direction of a row of finite values, which it uses as scratch space.
    #[inline(always)]
    pub fn direction(self, values: &mut [f64]) -> Result<Direction, RowFault> {
        let centred = self == Self::CentredUnit;
        if centred && values.iter().all(|&value| value == values[0]) {
            return Err(RowFault::Constant);
        }
        let largest = values.iter().fold(0, |largest, value| value.abs().to_bits().max(largest));
        if largest == 0 {
            return Err(RowFault::Zero);
        }
        let exponent = f64::from_bits(largest & f64::INFINITY.to_bits());
        let scale = exponent.max(f64::MIN_POSITIVE).recip();
        let shift = if centred { values[0] * scale } else { 0.0 };
        values.iter_mut().for_each(|value| *value = *value * scale - shift);

        let add = |a, b| a + b;
        let mean = if centred { fold_strands(values, add, add) / values.len() as f64 } else { 0.0 };
        let squares: f64 =
            fold_strands(values, |sum, value| sum + (value - mean) * (value - mean), add);
        Ok(Direction { scale, shift, mean, inverse_length: squares.sqrt().recip() })
    }
}

impl Direction {
    #[inline(always)]
    pub fn apply(&self, values: &mut [f64]) {
        for value in values {
            *value = (*value * self.scale - self.shift - self.mean) * self.inverse_length;
        }
    }
}
