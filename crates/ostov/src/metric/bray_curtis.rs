//! The sum of |x − y| over the sum of |x + y|. Two zero vectors are at 0, and opposite vectors,
//! which are infinitely far apart, have no edge.

use fearless_simd::{f64x8, prelude::*};

use super::formula::{Formula, Sums};

#[derive(Clone, Copy)]
pub(super) struct BrayCurtis;

impl Formula for BrayCurtis {
    #[inline(always)]
    fn step<S: Simd>(self, [apart, size]: Sums<S>, _: usize, a: f64x8<S>, b: f64x8<S>) -> Sums<S> {
        [apart + (a - b).abs(), size + (a + b).abs()]
    }

    #[inline(always)]
    fn finish<S: Simd>(self, [apart, size]: Sums<S>) -> f64x8<S> {
        apart.simd_eq(0.0).select(apart, apart / size)
    }
}
