//! How many coordinates differ by more than a tolerance, as between the pixels of video frames.

use fearless_simd::{Level, dispatch, f64x8, prelude::*};
use fearless_simd_macros::simd;

use super::formula::{self, Formula, Sums};
use crate::items::Values;
use crate::mst::Job;
use crate::mst::pairs::{self, Pairs, Repeats};
use crate::run::{Cancelled, Run, ranges};
use crate::{Edge, Error, Points, Tree};

/// This much of a block's frames stays in the cache, and no lane's count passes a byte.
const STRETCH: usize = 1 << 10;

/// The counts are divided by `whole`.
pub(super) fn build(points: Points, tolerance: f64, whole: f64, job: Job) -> Result<Tree, Error> {
    let least_width = if let Values::U8(_) = points.values { 64 } else { 2 * STRETCH };
    if points.columns() < least_width {
        return formula::build(points, Beyond { tolerance, whole }, job);
    }
    job.tree(points.rows(), points.columns() / 8, |plan, run| {
        points.check_exact()?;
        points.check_finite(run)?;
        let (max_distance, level) = (plan.weighting.reach(), run.level);
        let frames = Frames { points, tolerance, whole, max_distance, level };
        pairs::solve(&frames, || Ok(pairs::exact(&frames)), plan, run)
    })
}

#[derive(Clone, Copy)]
struct Beyond {
    tolerance: f64,
    /// What the count is divided by.
    whole: f64,
}

impl Formula for Beyond {
    #[inline(always)]
    fn step<S: Simd>(
        self,
        [count, unused]: Sums<S>,
        _: usize,
        a: f64x8<S>,
        b: f64x8<S>,
    ) -> Sums<S> {
        [(a - b).abs().simd_gt(self.tolerance).select(count + 1.0, count), unused]
    }

    #[inline(always)]
    fn finish<S: Simd>(self, [count, _]: Sums<S>) -> f64x8<S> {
        count / self.whole
    }
}

/// The same along the rows, for long ones and for bytes, of which a register holds many more.
struct Frames<'a> {
    points: Points<'a>,
    tolerance: f64,
    whole: f64,
    max_distance: f64,
    level: Level,
}

impl Pairs for Frames<'_> {
    fn len(&self) -> usize {
        self.points.rows()
    }

    fn max_distance(&self) -> f64 {
        self.max_distance
    }

    fn weigh(&self, edges: &mut [Edge]) {
        dispatch!(self.level, simd => weigh(simd, self, edges));
    }

    fn below(&self, distance: f64) -> Option<f64> {
        Some(distance.next_down())
    }

    fn repeats(&self, run: &Run) -> Result<Repeats, Cancelled> {
        let bytes = self.points.values.bytes();
        let width = bytes.len() / self.len();
        Repeats::by_content(self, |row| &bytes[row * width..][..width], run)
    }
}

#[simd]
fn weigh<S: Simd>(simd: S, frames: &Frames, edges: &mut [Edge]) {
    edges.iter_mut().for_each(|edge| edge.weight = 0.0);
    let &Frames { points, tolerance, .. } = frames;
    let (low, high) = (&mut Vec::new(), &mut Vec::new());
    for stretch in ranges(points.columns(), STRETCH) {
        for edge in &mut *edges {
            let starts = [edge.low, edge.high].map(|row| row as usize * points.columns());
            let [a, b] = starts.map(|start| start + stretch.start..start + stretch.end);
            edge.weight += match points.values {
                Values::U8(bytes) => f64::from(count(simd, &bytes[a], &bytes[b], tolerance as u8)),
                values => {
                    let pairs = values.floats(a, low).iter().zip(values.floats(b, high));
                    pairs.filter(|&(a, b)| (a - b).abs() > tolerance).count() as f64
                }
            };
        }
    }
    edges.iter_mut().for_each(|edge| edge.weight /= frames.whole);
}

#[inline(always)]
fn count<S: Simd>(simd: S, a: &[u8], b: &[u8], tolerance: u8) -> u16 {
    let (a, b) = (a.chunks_exact(S::u8s::LEN), b.chunks_exact(S::u8s::LEN));
    let rest = a.remainder().iter().zip(b.remainder());
    let rest: u16 = rest.map(|(a, b)| u16::from(a.abs_diff(*b) > tolerance)).sum();
    let mut counts = S::u8s::splat(simd, 0);
    for (a, b) in a.zip(b) {
        let (a, b) = (S::u8s::from_slice(simd, a), S::u8s::from_slice(simd, b));
        counts = (a.max(b) - a.min(b)).simd_gt(tolerance).select(counts + 1, counts);
    }
    counts.as_slice().iter().map(|&count| u16::from(count)).sum::<u16>() + rest
}
