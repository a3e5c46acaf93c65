//! Eight float64 values in a cache line: the unit in which the engines store and compare points.

use fearless_simd::{f64x8, prelude::*};

pub const LANES: usize = 8;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Lanes(pub [f64; LANES]);

impl Lanes {
    /// Unused lanes hold infinity, which is never near anything.
    pub const EMPTY: Self = Self([f64::INFINITY; LANES]);

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> f64x8<S> {
        f64x8::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, values: f64x8<S>) {
        values.store_array(&mut self.0);
    }
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub fn set_bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        (mask != 0).then(|| {
            let bit = mask.trailing_zeros();
            mask &= mask - 1;
            bit as usize
        })
    })
}
