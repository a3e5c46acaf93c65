//! The largest absolute difference.

use fearless_simd::{f64x8, prelude::*};

use super::Norm;

#[derive(Clone, Copy)]
pub(crate) struct Chebyshev;

impl Norm for Chebyshev {
    #[inline(always)]
    fn fold(self, reduced: f64, difference: f64) -> f64 {
        reduced.max(difference.abs())
    }

    #[inline(always)]
    fn fold_lanes<S: Simd>(self, reduced: f64x8<S>, difference: f64x8<S>) -> f64x8<S> {
        reduced.max(difference.abs())
    }
}
