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

/// The least and the greatest of the values that are not [`Lanes::EMPTY`].
#[inline(always)]
pub fn span<'a, S: Simd>(simd: S, lines: impl Iterator<Item = &'a [f64; LANES]>) -> (f64, f64) {
    let mut least = f64x8::splat(simd, f64::INFINITY);
    let mut greatest = -least;
    for line in lines {
        let line = f64x8::load_array_ref(simd, line);
        least = least.min(line);
        greatest = line.simd_lt(f64::INFINITY).select(greatest.max(line), greatest);
    }
    (least.reduce_min(), greatest.reduce_max())
}

/// Turns eight rows of eight values into their columns.
#[inline(always)]
pub fn transpose<S: Simd, V: SimdBase<S>>(mut rows: [V; LANES]) -> [V; LANES] {
    for _ in 0..LANES.ilog2() {
        let before = rows;
        for pair in 0..LANES / 2 {
            (rows[2 * pair], rows[2 * pair + 1]) =
                before[pair].interleave(before[pair + LANES / 2]);
        }
    }
    rows
}

/// Folds in sixteen interleaved strands: one fixed order, which the compiler can vectorise.
#[inline(always)]
pub fn fold_strands<T: Copy, A: Copy + Default>(
    values: &[T],
    step: impl Fn(A, T) -> A,
    join: impl Fn(A, A) -> A,
) -> A {
    let (chunks, rest) = values.as_chunks::<16>();
    let mut strands = [A::default(); 16];
    for chunk in chunks {
        for (strand, &value) in strands.iter_mut().zip(chunk) {
            *strand = step(*strand, value);
        }
    }
    let joined =
        if chunks.is_empty() { A::default() } else { strands.into_iter().fold(A::default(), join) };
    rest.iter().copied().fold(joined, step)
}

#[inline(always)]
pub fn largest_magnitude(values: &[f32]) -> f32 {
    // Magnitudes order like their bits, and a maximum of integers vectorises.
    f32::from_bits(values.iter().fold(0, |largest, value| largest.max(value.abs().to_bits())))
}
