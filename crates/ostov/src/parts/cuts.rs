//! Dealing points to cells in space.

use std::ops::Range;

use fearless_simd::Level;
use serde::{Deserialize, Serialize};

use super::check_count;
use crate::run::Run;
use crate::{Error, Metric, Points};

/// Planes that part space into cells with about as many points each. Copies of a point always
/// share a cell, so some may be fuller and some empty. Only speed depends on where the planes lie.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Cuts {
    columns: usize,
    /// Before each cell but the first, a column and the value from which points go to later cells.
    planes: Vec<(usize, f64)>,
}

impl Cuts {
    /// Cuts a `sample` of the points into `cells`, or into one if that is 0.
    ///
    /// # Errors
    /// If the metric [has no cells](super::has_cells), or a value is bad under it.
    pub fn new(sample: Points, metric: Metric, cells: usize) -> Result<Self, Error> {
        metric.in_space(sample, &Run::serial(Level::new()), |space| {
            let (columns, values) =
                (space.coordinates.columns(), space.coordinates.sample(usize::MAX));
            let mut cuts = Self { columns, planes: vec![(0, f64::INFINITY); cells.max(1) - 1] };
            cuts.divide(&mut Vec::from_iter(values.chunks(columns)), 0..cells);
            cuts
        })
    }

    fn divide(&mut self, points: &mut [&[f64]], cells: Range<usize>) {
        if cells.len() < 2 || points.is_empty() {
            return;
        }
        let spreads = (0..self.columns).map(|column| {
            let values = || points.iter().map(move |point| point[column]);
            (values().fold(f64::MIN, f64::max) - values().fold(f64::MAX, f64::min), column)
        });
        let column = spreads.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |widest| widest.1);
        points.sort_unstable_by(|a, b| a[column].total_cmp(&b[column]));

        let middle = cells.start.midpoint(cells.end);
        let wanted = points.len() * (middle - cells.start) / cells.len();
        let value = points[wanted][column];
        // Equal values stay together, on the side that leaves the shares more even.
        let below = points.partition_point(|point| point[column] < value);
        let up_to = points.partition_point(|point| point[column] <= value);
        let (split, plane) = match wanted - below <= up_to - wanted {
            true => (below, value),
            false => (up_to, value.next_up()),
        };
        self.planes[middle - 1] = (column, plane);
        let (before, after) = points.split_at_mut(split);
        self.divide(before, cells.start..middle);
        self.divide(after, middle..cells.end);
    }

    /// The rows of `points` that lie in each run of cells, given the rising `ends` of those runs.
    ///
    /// # Errors
    /// If a value is bad under the metric, or the points have other columns than the sample.
    pub fn deal(
        &self,
        points: Points,
        metric: Metric,
        ends: &[usize],
    ) -> Result<Vec<Vec<u32>>, Error> {
        let cells = self.planes.len() + 1;
        let runs = Vec::from_iter((0..cells).map(|cell| ends.partition_point(|&end| end <= cell)));
        metric.in_space(points, &Run::serial(Level::new()), |space| {
            check_count("columns", space.coordinates.columns(), self.columns)?;
            let (mut point, mut dealt) =
                (vec![0.0; self.columns], vec![Vec::new(); ends.len() + 1]);
            for row in 0..points.rows() {
                space.coordinates.load(row, &mut point);
                dealt[runs[self.cell(&point)]].push(row as u32);
            }
            dealt.truncate(ends.len());
            Ok(dealt)
        })?
    }

    #[inline]
    fn cell(&self, point: &[f64]) -> usize {
        let (mut start, mut end) = (0, self.planes.len() + 1);
        while end - start > 1 {
            let middle = start.midpoint(end);
            let (column, plane) = self.planes[middle - 1];
            (start, end) = std::hint::select_unpredictable(
                point[column] < plane,
                (start, middle),
                (middle, end),
            );
        }
        start
    }
}
