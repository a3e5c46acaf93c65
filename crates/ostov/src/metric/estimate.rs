//! Estimates of reduced distances, mostly from eight points to eight points or boxes.

use fearless_simd::{f64x8, prelude::*};

use super::Norm;
use crate::kernel::lanes::{LANES, Lanes};

/// For each of `points`, its distances to the `others`.
#[inline(always)]
pub(crate) fn to_points<S: Simd>(
    simd: S,
    norm: impl Norm,
    points: &[Lanes],
    others: &[Lanes],
) -> [f64x8<S>; LANES] {
    fold_points::<S, false>(simd, norm, points, others)
}

/// The same, but the deciding reduced distances themselves.
#[inline(always)]
pub(crate) fn exactly_to_points<S: Simd>(
    simd: S,
    norm: impl Norm,
    points: &[Lanes],
    others: &[Lanes],
) -> [f64x8<S>; LANES] {
    fold_points::<S, true>(simd, norm, points, others)
}

#[inline(always)]
fn fold_points<S: Simd, const EXACTLY: bool>(
    simd: S,
    norm: impl Norm,
    points: &[Lanes],
    others: &[Lanes],
) -> [f64x8<S>; LANES] {
    let mut distances = [f64x8::splat(simd, 0.0); LANES];
    for (column, (points, others)) in points.iter().zip(others).enumerate() {
        let others = others.load(simd);
        for (distances, &value) in distances.iter_mut().zip(&points.0) {
            let difference = norm.wrap_lanes(column, others - value);
            *distances = match EXACTLY {
                true => norm.fold_lanes(*distances, difference),
                false => norm.estimate_lanes(*distances, difference),
            };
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
    for (column, (points, [low, high])) in points.iter().zip(boxes).enumerate() {
        let (low, high) = (low.load(simd), high.load(simd));
        for (distances, &value) in distances.iter_mut().zip(&points.0) {
            let (least, greatest) =
                (high.min(low.max(value)) - value, (high - value).max(-low + value));
            *distances = norm.estimate_lanes(*distances, norm.wrap_gaps(column, least, greatest));
        }
    }
    distances
}

/// The distance between two points that are padded with zeros to whole lines.
#[inline(always)]
pub(crate) fn between<S: Simd>(
    simd: S,
    norm: impl Norm,
    a: &[[f64; LANES]],
    b: &[[f64; LANES]],
) -> f64 {
    let mut strands = f64x8::splat(simd, 0.0);
    for (a, b) in a.iter().zip(b) {
        strands = norm.estimate_lanes(
            strands,
            f64x8::load_array_ref(simd, a) - f64x8::load_array_ref(simd, b),
        );
    }
    strands.to_array().into_iter().fold(0.0, |a, b| norm.join(a, b))
}
