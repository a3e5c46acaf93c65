//! The sum of |x − y| / (|x| + |y|), where 0 / 0 is 0.

use fearless_simd::{f64x8, prelude::*};

use super::formula::{Formula, Sums};

#[derive(Clone, Copy)]
pub(super) struct Canberra;

impl Formula for Canberra {
    #[inline(always)]
    fn step<S: Simd>(self, [sum, unused]: Sums<S>, _: usize, a: f64x8<S>, b: f64x8<S>) -> Sums<S> {
        let size = a.abs() + b.abs();
        [size.simd_eq(0.0).select(sum, sum + (a - b).abs() / size), unused]
    }

    #[inline(always)]
    fn finish<S: Simd>(self, [sum, _]: Sums<S>) -> f64x8<S> {
        sum
    }
}
