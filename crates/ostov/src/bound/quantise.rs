//! Vectors as small integers, each with a step of its own, and how far that moved them.

use crate::kernel::lanes::fold_strands;

/// The longest that a vector may be, in steps. Rounding at most doubles a coordinate, so any dot
/// product stays below (2 · 23,000)², which fits in 32 bits.
const LONGEST: f32 = 23_000.0;
/// No step is smaller, so that products of steps do not underflow.
const LEAST_STEP: f32 = 1e-15;

/// What is known of a quantised vector besides its integers.
#[derive(Clone, Copy, Default)]
pub(super) struct Summary {
    pub step: f32,
    /// Its squared length.
    pub square: f32,
    /// At least its distance from the true vector.
    pub error: f32,
    pub sum: i32,
}

/// Fills `words` with the integers of a vector that is itself within `error` of the true one. It
/// must be padded with zeros to `PER_WORD` values for each word, and is used as scratch space.
#[inline(always)]
pub(super) fn quantise<const PER_WORD: usize>(
    values: &mut [f32],
    error: f32,
    words: &mut [i32],
) -> Summary {
    let bits = 32 / PER_WORD;
    let largest = fold_strands(values, |a, b| if b.abs() > a { b.abs() } else { a }, f32::max);
    let length = length_bound(values);
    let step = (largest / ((1 << (bits - 1)) - 1) as f32).max(length / LONGEST).max(LEAST_STEP);

    // Adding this leaves the nearest integer in a float's low bits.
    const ROUNDER: f32 = (3 << 22) as f32;
    let (mut sum, mut square) = (0i32, 0);
    for (word, values) in words.iter_mut().zip(values.as_chunks_mut::<PER_WORD>().0) {
        *word = 0;
        for (place, value) in values.iter_mut().enumerate() {
            let rounded = *value * step.recip() + ROUNDER;
            let integer = rounded.to_bits() as i32 - ROUNDER.to_bits() as i32;
            *value -= (rounded - ROUNDER) * step;
            *word |= (integer & ((1 << bits) - 1)) << (place * bits);
            sum = sum.wrapping_add(integer);
            square += integer * integer;
        }
    }
    // The last term covers the rounding of the input to float32, and of the residuals above.
    let error = error + length_bound(values) + 1e-6 * length;
    Summary { step, square: square as f32 * step * step, error, sum }
}

/// At least the Euclidean length, despite the rounding and underflow of a float32 sum.
#[inline(always)]
pub(super) fn length_bound(values: &[f32]) -> f32 {
    let add = |a, b| a + b;
    let parts =
        values.chunks(1 << 10).map(|part| f64::from(fold_strands(part, |a, b| a + b * b, add)));
    (parts.sum::<f64>() * (1.0 + 1e-5) + 1e-37 * values.len() as f64).sqrt() as f32
}
