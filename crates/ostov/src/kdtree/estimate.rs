//! Estimates of the reduced distances from eight points to eight points or boxes.

use fearless_simd::{f64x8, prelude::*};

use crate::kernel::lanes::{LANES, Lanes};
use crate::metric::Norm;

/// For each of `points`, its distances to the `others`.
#[inline(always)]
pub(crate) fn to_points<S: Simd>(
    simd: S,
    norm: impl Norm,
    points: &[Lanes],
    others: &[Lanes],
) -> [f64x8<S>; LANES] {
    let mut distances = [f64x8::splat(simd, 0.0); LANES];
    for (points, others) in points.iter().zip(others) {
        let others = others.load(simd);
        for (distances, &value) in distances.iter_mut().zip(&points.0) {
            *distances = norm.estimate_lanes(*distances, others - value);
        }
    }
    distances
}

/// For each of `points`, its distances to the `boxes`.
#[inline(always)]
pub(crate) fn to_boxes<S: Simd>(
    simd: S,
    norm: impl Norm,
    points: &[Lanes],
    boxes: &[[Lanes; 2]],
) -> [f64x8<S>; LANES] {
    let mut distances = [f64x8::splat(simd, 0.0); LANES];
    for (points, [low, high]) in points.iter().zip(boxes) {
        let (low, high) = (low.load(simd), high.load(simd));
        for (distances, &value) in distances.iter_mut().zip(&points.0) {
            *distances = norm.estimate_lanes(*distances, high.min(low.max(value)) - value);
        }
    }
    distances
}
