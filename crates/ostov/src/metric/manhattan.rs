//! The sum of absolute differences.

use fearless_simd::{f64x8, prelude::*};

use super::Norm;

#[derive(Clone, Copy)]
pub(crate) struct Manhattan;

impl Norm for Manhattan {
    #[inline(always)]
    fn fold(self, reduced: f64, difference: f64) -> f64 {
        reduced + difference.abs()
    }

    #[inline(always)]
    fn fold_lanes<S: Simd>(self, reduced: f64x8<S>, difference: f64x8<S>) -> f64x8<S> {
        reduced + difference.abs()
    }
}
