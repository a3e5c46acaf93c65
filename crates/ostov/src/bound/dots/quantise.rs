//! Vectors as small integers, each with a step of its own, and how far that moved them.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use crate::kernel::lanes::{fold_strands, largest_magnitude};

/// The longest that a vector may be, in steps. Rounding at most doubles a coordinate, so any dot
/// product stays below (2 · 23,000)², which fits in 32 bits.
const LONGEST: f32 = 23_000.0;
/// No step is smaller, so that products of steps do not underflow.
const LEAST_STEP: f32 = 1e-15;
/// Covers the handful of float32 roundings in a test, each 2⁻²⁴ of |x̂|² + |ŷ|² or of the limit.
pub(super) const MARGIN: f32 = 2e-6;

/// What is known of a quantised vector besides its integers.
#[derive(Clone, Copy, Default)]
pub(super) struct Summary {
    pub step: f32,
    /// Its squared length, less the margin.
    pub square: f32,
    /// Its distance from the true vector, plus the margin.
    pub error: f32,
    pub sum: i32,
}

/// Quantises vectors that are themselves within `errors` of the true ones.
#[simd]
pub(super) fn quantise_rows<S: Simd>(
    _: S,
    vectors: &[f32],
    errors: &[f32],
    per_word: usize,
    words: &mut [i32],
    summaries: &mut [Summary],
) {
    let (columns, width) = (vectors.len() / errors.len(), words.len() / errors.len());
    let mut padded = vec![0.0; width * per_word];
    let outputs = words.chunks_mut(width).zip(summaries);
    for ((vector, &error), (words, summary)) in vectors.chunks(columns).zip(errors).zip(outputs) {
        padded[..columns].copy_from_slice(vector);
        *summary = match per_word {
            4 => quantise::<4>(&mut padded, error, words),
            _ => quantise::<2>(&mut padded, error, words),
        };
    }
}

/// Leaves the residuals in `values`.
#[inline(always)]
fn quantise<const PER_WORD: usize>(values: &mut [f32], error: f32, words: &mut [i32]) -> Summary {
    let bits = 32 / PER_WORD;
    let largest = largest_magnitude(values);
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
    Summary {
        step,
        square: square as f32 * step * step * (1.0 - MARGIN),
        error: error * (1.0 + MARGIN),
        sum,
    }
}

/// At least the Euclidean length, despite the rounding and underflow of a float32 sum.
#[inline(always)]
pub(super) fn length_bound(values: &[f32]) -> f32 {
    let add = |a: f32, b| a + b;
    let parts =
        values.chunks(1 << 10).map(|part| f64::from(fold_strands(part, |a, b| a + b * b, add)));
    (parts.sum::<f64>() * (1.0 + 1e-5) + 1e-37 * values.len() as f64).sqrt() as f32
}
