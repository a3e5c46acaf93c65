//! Orthonormal axes that hold much of the data's variance, roughly the most first.

use fearless_simd::{dispatch, f64x8, prelude::*};
use fearless_simd_macros::simd;

use crate::bound::frame::Frame;
use crate::kernel::lanes::{LANES, Lanes};
use crate::kernel::matrix::Matrix;
use crate::run::{Cancelled, Run};
use crate::sample::spread;

const TASK_ROWS: usize = 256;
/// Independent sums in a dot product.
const STRANDS: usize = 4;

/// `count` axes, one after another, by subspace iteration on a sample of `sample` rows. Where the
/// sample has too few dimensions, the rest are zero.
pub(super) fn leading_axes(
    frame: &Frame,
    count: usize,
    sample: usize,
    run: &Run,
) -> Result<Vec<f32>, Cancelled> {
    let columns = frame.columns();
    let rows: Vec<_> = spread(sample, frame.rows(), 1).collect();
    // Directions only, so that no outlier takes over.
    let directions = |rows: &[usize]| {
        let mut points = frame.place(rows.iter().copied());
        for point in points.chunks_mut(columns) {
            let scale = super::quantise::length_bound(point).recip();
            point.iter_mut().for_each(|value| *value *= scale);
        }
        points
    };
    let mut axes = directions(&spread(count, frame.rows(), 2).collect::<Vec<_>>());
    // Two iterations, of which only the last has to be exactly orthonormal.
    for passes in [1, 2] {
        let mut sums = vec![0.0; axes.len()];
        // A few tasks at a time, since each returns a whole matrix.
        for rows in rows.chunks(TASK_ROWS * run.threads().min(8)) {
            let parts = run.map(rows.chunks(TASK_ROWS), |rows| {
                let points = directions(rows);
                let points = Matrix::new(&points, columns);
                let weights = Matrix::new(&axes, columns).times(points.transposed());
                Matrix::new(&weights, rows.len()).times(points)
            })?;
            for part in parts {
                sums.iter_mut().zip(part).for_each(|(sum, value)| *sum += value);
            }
        }
        axes = dispatch!(run.level, simd => orthonormal(simd, &sums, columns, passes, run))?;
    }
    Ok(axes)
}

/// Gram–Schmidt in float64. A vector that loses nearly all its length is dropped, so two `passes`
/// leave the rest orthonormal to far below the rounding of float32.
#[simd]
fn orthonormal<S: Simd>(
    simd: S,
    vectors: &[f32],
    columns: usize,
    passes: usize,
    run: &Run,
) -> Result<Vec<f32>, Cancelled> {
    let lines = columns.div_ceil(LANES).next_multiple_of(STRANDS);
    let mut axes = vec![Lanes([0.0; LANES]); vectors.len() / columns * lines];
    let mut result = vec![0.0; vectors.len()];
    for (index, (vector, out)) in
        vectors.chunks(columns).zip(result.chunks_mut(columns)).enumerate()
    {
        run.check()?;
        let (earlier, axis) = axes[..(index + 1) * lines].split_at_mut(index * lines);
        for (line, values) in axis.iter_mut().zip(vector.chunks(LANES)) {
            line.0.iter_mut().zip(values).for_each(|(lane, &value)| *lane = value.into());
        }
        let original = dot(simd, axis, axis);
        for _ in 0..passes {
            for earlier in earlier.chunks(lines) {
                let share = -dot(simd, axis, earlier);
                for (line, earlier) in axis.iter_mut().zip(earlier) {
                    line.store(earlier.load(simd).mul_add(share, line.load(simd)));
                }
            }
        }
        let left = dot(simd, axis, axis);
        let scale = if left > 1e-12 * original { left.sqrt().recip() } else { 0.0 };
        for (line, out) in axis.iter_mut().zip(out.chunks_mut(LANES)) {
            line.store(line.load(simd) * scale);
            out.iter_mut().zip(line.0).for_each(|(out, value)| *out = value as f32);
        }
    }
    Ok(result)
}

#[inline(always)]
fn dot<S: Simd>(simd: S, a: &[Lanes], b: &[Lanes]) -> f64 {
    let mut sums = [f64x8::splat(simd, 0.0); STRANDS];
    for (a, b) in a.as_chunks::<STRANDS>().0.iter().zip(b.as_chunks::<STRANDS>().0) {
        for strand in 0..STRANDS {
            sums[strand] = a[strand].load(simd).mul_add(b[strand].load(simd), sums[strand]);
        }
    }
    (sums[0] + sums[1] + (sums[2] + sums[3])).reduce_sum()
}
