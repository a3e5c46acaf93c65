//! A ball around each block. Two blocks are at least as far apart as their centres, less their
//! radii, so in clustered data most pairs of blocks need no further look.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};
use fearless_simd_macros::simd;

use super::{BLOCK, Blocks};
use crate::coordinates::Coordinates;
use crate::kernel::lanes::{LANES, Lanes};
use crate::metric::{Norm, estimate};
use crate::run::{Cancelled, Run};

/// Covers the error of the estimates and of the deciding distance.
const MARGIN: f64 = 1e-6;

pub(crate) struct Balls<N> {
    level: Level,
    norm: N,
    /// For every eight blocks, a line per column.
    centres: Vec<Vec<Lanes>>,
    /// As lengths, which obey the triangle inequality.
    radii: Vec<f64>,
}

impl<N: Norm> Balls<N> {
    pub fn new(
        coordinates: &Coordinates,
        norm: N,
        items: &[u32],
        run: &Run,
    ) -> Result<Self, Cancelled> {
        let groups = run.map(
            items.chunks(LANES * BLOCK),
            |items| dispatch!(run.level, simd => enclose(simd, coordinates, norm, items)),
        )?;
        let (centres, radii): (Vec<_>, Vec<_>) = groups.into_iter().unzip();
        Ok(Self { level: run.level, norm, centres, radii: radii.concat() })
    }
}

/// The centres and radii of up to eight blocks.
#[simd]
fn enclose<S: Simd, N: Norm>(
    simd: S,
    coordinates: &Coordinates,
    norm: N,
    items: &[u32],
) -> (Vec<Lanes>, [f64; LANES]) {
    let columns = coordinates.columns();
    let mut centres = vec![Lanes::EMPTY; columns];
    let mut radii = [0.0; LANES];
    // Zeros pad each point to whole lines.
    let lines = columns.div_ceil(LANES);
    let mut points = vec![[0.0; LANES]; BLOCK * lines];
    for ((items, radius), lane) in items.chunks(BLOCK).zip(&mut radii).zip(0..LANES) {
        let mut centre = vec![[0.0; LANES]; lines];
        for (&item, point) in items.iter().zip(points.chunks_mut(lines)) {
            let point = &mut point.as_flattened_mut()[..columns];
            coordinates.load(item as usize, point);
            let share = (items.len() as f64).recip();
            centre
                .as_flattened_mut()
                .iter_mut()
                .zip(point)
                .for_each(|(sum, value)| *sum += *value * share);
        }
        for (line, &value) in centres.iter_mut().zip(centre.as_flattened()) {
            line.0[lane] = value;
        }
        let farthest = points.chunks(lines).take(items.len()).fold(
            0.0,
            #[inline(always)]
            |farthest: f64, point| farthest.max(estimate::between(simd, norm, point, &centre)),
        );
        // The least distance covers terms that underflowed.
        *radius =
            norm.length(farthest + norm.reduce(Coordinates::least_distance(norm))) * (1.0 + MARGIN);
    }
    (centres, radii)
}

impl<N: Norm> Blocks for Balls<N> {
    fn near(
        &self,
        rows: Range<usize>,
        row_limits: &[f64],
        columns: Range<usize>,
        column_limits: &[f64],
    ) -> Vec<u32> {
        dispatch!(self.level, simd => near(simd, self, (rows, row_limits), (columns, column_limits)))
    }
}

#[simd]
fn near<S: Simd, N: Norm>(
    simd: S,
    balls: &Balls<N>,
    (rows, row_limits): (Range<usize>, &[f64]),
    (columns, column_limits): (Range<usize>, &[f64]),
) -> Vec<u32> {
    let Balls { norm, centres, radii, .. } = balls;
    let reaches = |limits: &[f64]| -> Vec<_> {
        let greatest = limits
            .chunks(BLOCK)
            .map(|limits| limits.iter().fold(0, |most, limit| most.max(limit.to_bits())));
        greatest
            .map(|limit| norm.length(norm.reduce(f64::from_bits(limit))) * (1.0 + MARGIN))
            .collect()
    };
    let (row_reaches, column_reaches) = (reaches(row_limits), reaches(column_limits));
    let mut masks = vec![0; columns.len()];
    for row_group in rows.start / LANES..rows.end.div_ceil(LANES) {
        for column_group in columns.start / LANES..columns.end.div_ceil(LANES) {
            let reduced =
                estimate::to_points(simd, *norm, &centres[row_group], &centres[column_group]);
            let within = |blocks: &Range<usize>, group: usize| {
                blocks.start.max(group * LANES)..blocks.end.min((group + 1) * LANES)
            };
            for row in within(&rows, row_group) {
                for column in within(&columns, column_group) {
                    let reach =
                        row_reaches[row - rows.start].max(column_reaches[column - columns.start]);
                    let apart = norm.length(reduced[row % LANES][column % LANES]) * (1.0 - MARGIN);
                    let is_far = apart.is_finite() & (apart > reach + radii[row] + radii[column]);
                    masks[column - columns.start] |= u32::from(!is_far) << (row - rows.start);
                }
            }
        }
    }
    masks
}
