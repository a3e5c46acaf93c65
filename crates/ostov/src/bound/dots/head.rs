//! The head of a vector: its coordinates on a few leading axes, and the length of the rest.
//!
//! For orthonormal axes P, |x − y|² = |Px − Py|² + |rest of x − rest of y|², and the last term is
//! at least the squared difference of the two lengths. So heads are no farther apart than their
//! vectors and, for correlated data, not much nearer.

use fearless_simd::{dispatch, prelude::*};
use fearless_simd_macros::simd;

use super::basis::leading_axes;
use super::sketch::Sketch;
use crate::bound::frame::Frame;
use crate::kernel::dot;
use crate::kernel::lanes::fold_strands;
use crate::kernel::matrix::Matrix;
use crate::run::{Cancelled, Run};

/// Heads are a multiple of this long.
const STEP: usize = 32;
/// Enough for an efficient matrix product.
const TASK_VALUES: usize = 1 << 17;

fn longest(items: usize, columns: usize) -> usize {
    // The last limit keeps the search for axes to a few percent of the pass, and to 16 MB.
    (columns * 5 / 8).min(items / 80).min((1 << 21) / columns) / STEP * STEP
}

pub(super) fn may_pay(items: usize, columns: usize) -> bool {
    columns >= 3 * STEP && longest(items, columns) >= STEP && items >= 5000
}

/// The heads that make the pass fastest, if any, going by the pairs among some `trial` items.
pub(super) fn choose(
    frame: &Frame,
    items: usize,
    trial: &[u32],
    reaches: &[f32],
    run: &Run,
) -> Result<Option<Sketch>, Cancelled> {
    let (columns, longest) = (frame.columns(), longest(items, frame.columns()));
    let axes = leading_axes(frame, longest, (items / 16).min(16 * longest), run)?;
    let points = frame.place(trial.iter().map(|&item| item as usize));
    let passing =
        dispatch!(run.level, simd => passing_shares(simd, &points, &axes, columns, reaches));

    // Costs per pair, in coordinates of a tile: its own and its projection's, and those of
    // retesting the whole, for a pair on its own and for one in a patch.
    let projection = (2 * dot::per_word(run.level) * columns) as f64 / items as f64;
    let (alone, in_patch) = ((12 * columns + 4000) as f64, (2 * columns + 1000) as f64);
    let costs = passing.iter().zip((STEP..).step_by(STEP)).map(|(shares, length)| {
        (length as f64 * (1.0 + projection) + shares[0] * alone + shares[1] * in_patch, length)
    });
    let cheapest = costs.min_by(|a, b| a.0.total_cmp(&b.0));
    let Some((_, length)) = cheapest.filter(|&(cost, _)| cost < 0.9 * columns as f64) else {
        return Ok(None);
    };
    sketch(frame, &axes[..(length - 1) * columns], run).map(Some)
}

pub(super) fn sketch(frame: &Frame, axes: &[f32], run: &Run) -> Result<Sketch, Cancelled> {
    let columns = frame.columns();
    let vectors =
        |rows| dispatch!(run.level, simd => heads(simd, &frame.place(rows), axes, columns));
    let per_word = dot::per_word(run.level);
    Sketch::new(frame.rows(), axes.len() / columns + 1, per_word, TASK_VALUES, vectors, run)
}

/// The heads of some points, and how far each may be from its true head.
#[simd]
fn heads<S: Simd>(_: S, points: &[f32], axes: &[f32], columns: usize) -> (Vec<f32>, Vec<f32>) {
    let count = axes.len() / columns;
    let projected = Matrix::new(points, columns).times(Matrix::new(axes, columns).transposed());
    // In any order of summing, a coordinate is off by at most this many roundings of the point's
    // length. The spare ones cover the rounding of the point, of the axes, and of the steps below.
    let relative = (columns + 32) as f64 * 0.6 * f64::from(f32::EPSILON) * (count as f64).sqrt();
    let mut heads = Vec::with_capacity(projected.len() + projected.len() / count);
    let mut errors = Vec::with_capacity(projected.len() / count);
    for (point, projected) in points.chunks(columns).zip(projected.chunks(count)) {
        let (whole, kept) = (square(point), square(projected));
        let error = relative * whole.sqrt() + 1e-30;
        let doubt = error * (2.0 * kept.sqrt() + error);
        let (least, most) =
            ((whole - kept - doubt).max(0.0).sqrt(), (whole - kept + doubt).max(0.0).sqrt());
        heads.push(least.midpoint(most) as f32);
        heads.extend(projected);
        let start = heads.len() - count - 1;
        even_out(heads[start..].first_chunk_mut().expect("a head is at least one step"));
        errors.push((error + (most - least) / 2.0) as f32);
    }
    (heads, errors)
}

#[inline(always)]
fn square(values: &[f32]) -> f64 {
    fold_strands(values, |sum, value| sum + f64::from(value) * f64::from(value), |a, b| a + b)
}

/// A Walsh–Hadamard rotation. It spreads the largest coordinates, which makes quantising finer.
#[inline(always)]
fn even_out(values: &mut [f32; STEP]) {
    for _ in 0..STEP.ilog2() {
        let before = *values;
        for pair in 0..STEP / 2 {
            let (a, b) = (before[pair], before[pair + STEP / 2]);
            (values[2 * pair], values[2 * pair + 1]) = (a + b, a - b);
        }
    }
    values.iter_mut().for_each(|value| *value *= (STEP as f32).sqrt().recip());
}

/// For each length of head, about what share of the pairs of `points` it would let through: those
/// on their own, and those with only such pairs between them in the lineup.
#[simd]
fn passing_shares<S: Simd>(
    _: S,
    points: &[f32],
    axes: &[f32],
    columns: usize,
    reaches: &[f32],
) -> Vec<[f64; 2]> {
    let count = points.len() / columns;
    let projected = Matrix::new(axes, columns).times(Matrix::new(points, columns).transposed());
    let mut rests: Vec<_> = points.chunks(columns).map(|point| square(point) as f32).collect();
    // About the error of quantising.
    let errors: Vec<_> = rests.iter().map(|square| 0.01 * square.sqrt()).collect();
    let mut squares = vec![0.0; count * count];
    let mut shares = Vec::new();
    for axes in projected.chunks(STEP * count) {
        for axis in axes.chunks(count) {
            rests.iter_mut().zip(axis).for_each(|(rest, value)| *rest -= value * value);
        }
        let lengths: Vec<_> = rests.iter().map(|rest| rest.max(0.0).sqrt()).collect();
        let mut passing = [0; 2];
        for (a, squares) in squares.chunks_mut(count).enumerate() {
            for axis in axes.chunks(count) {
                squares[..a]
                    .iter_mut()
                    .zip(axis)
                    .for_each(|(sum, value)| *sum += (value - axis[a]).powi(2));
            }
            let mut unbroken = true;
            for b in (0..a).rev() {
                let reach = reaches[a * count + b] + errors[a] + errors[b];
                let passes = squares[b] + (lengths[a] - lengths[b]).powi(2) <= reach * reach;
                unbroken &= passes;
                passing[usize::from(unbroken)] += u32::from(passes);
            }
        }
        shares.push(passing.map(|pairs| f64::from(pairs) / (count * (count - 1) / 2) as f64));
    }
    shares
}
