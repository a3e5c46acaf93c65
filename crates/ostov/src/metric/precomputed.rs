//! Distances that are already in a matrix, square or condensed.

use std::ops::Range;

use super::build::Given;
use crate::items::Values;
use crate::mst::pairs::{Triangle, table};
use crate::mst::{Job, Plan};
use crate::run::{Cancelled, Run, ranges};
use crate::{Condensed, Edge, Error, Items, Points, Tree, ValueFault, Weighting};

/// The side of the tiles in which the two halves of a matrix are compared.
const TILE: usize = 128;
/// Up to here a matrix stays in the cache, and reading down its columns costs less than a filter.
const PRIM_ITEMS: usize = 2000;

/// How far two cells of a matrix that should be equal may differ by rounding alone.
#[derive(Clone, Copy, Debug)]
pub struct Rounding {
    /// What is allowed near 0, where a difference of large numbers leaves few digits.
    least: f64,
}

impl Rounding {
    /// For a matrix with this first row, from its diagonal on.
    pub fn of(first_row: &[f64]) -> Self {
        let sizes =
            first_row.iter().skip(1).filter(|value| value.is_normal()).map(|value| value.abs());
        let mut sizes: Vec<_> = sizes.collect();
        sizes.sort_unstable_by(f64::total_cmp);
        let median = sizes.get(sizes.len().saturating_sub(1) / 2).copied().unwrap_or(0.0);
        // The first row may be all outliers, or all codes for "no link".
        Self { least: 1e-6 * median.min(10.0) }
    }

    /// Whether two finite cells are equal up to rounding.
    #[inline(always)]
    pub fn allows(self, a: f64, b: f64) -> bool {
        let (apart, size) = ((a - b).abs(), a.abs().min(b.abs()));
        // Whole numbers that float32 holds exactly are counts, which have no rounding.
        let are_counts = || apart >= 1.0 && size < 16e6 && a.fract() == 0.0 && b.fract() == 0.0;
        apart <= 1e-5 * size + self.least && !are_counts()
    }
}

pub(super) fn build(given: Given, job: Job) -> Result<Tree, Error> {
    match given.items {
        Items::Condensed(matrix) => condensed(*matrix, job),
        _ => square(given.points()?, job),
    }
}

fn condensed(matrix: Condensed, job: Job) -> Result<Tree, Error> {
    if let Some(index) = matrix.values.first_inexact() {
        return Err(Error::InexactDistance { index });
    }
    let matrix = Matrix { values: matrix.values, items: matrix.items(), is_square: false };
    job.tree(matrix.len(), 4, |plan, run| matrix.solve(plan, run))
}

/// The cells above the diagonal count.
fn square(cells: Points, job: Job) -> Result<Tree, Error> {
    let (items, columns) = (cells.rows(), cells.columns());
    if items != columns {
        return Err(Error::NotSquare { rows: items, columns });
    }
    let matrix = Matrix { values: cells.values, items, is_square: true };
    job.tree(items, 8, |plan, run| {
        cells.check_exact()?;
        let rounding = Rounding::of(cells.values.floats(0..items, &mut Vec::new()));
        let diagonal = (0..items).map(|row| (row, cells.value(row, row)));
        let mut diagonal = diagonal.filter(|_| !plan.weighting.similarity);
        if let Some((row, value)) = diagonal.find(|&(_, value)| !rounding.allows(value, 0.0)) {
            return Err(Error::BadDiagonal { row, value });
        }
        check_symmetry(cells, rounding, run)?;
        matrix.solve(plan, run)
    })
}

fn check_symmetry(cells: Points, rounding: Rounding, run: &Run) -> Result<(), Error> {
    let items = cells.rows();
    let faults = run.map(ranges(items, TILE), |rows| {
        // The extra line keeps the mirrored cells of a row from sharing a few cache sets.
        let (mut mirror, scratch) =
            (vec![[0.0; TILE + 8]; rows.len().max(TILE.min(items))], &mut Vec::new());
        ranges(items, TILE).skip(rows.start / TILE).find_map(|columns| {
            for (column, line) in columns.clone().zip(&mut mirror) {
                cells.values.widen(column * items + rows.start, &mut line[..rows.len()]);
            }
            rows.clone().find_map(|row| {
                let own = cells
                    .values
                    .floats(row * items + columns.start..row * items + columns.end, scratch);
                let mut pairs = own.iter().zip(&mirror).zip(columns.clone());
                let is_bad = |&((&own, mirror), column): &((&f64, &[f64; TILE + 8]), usize)| {
                    !rounding.allows(own, mirror[row % TILE]) && column > row
                };
                pairs.find(is_bad).map(|(_, column)| (row, column))
            })
        })
    })?;
    let Some((row, column)) = faults.into_iter().flatten().next() else { return Ok(()) };
    Err(match (cells.value(row, column), cells.value(column, row)) {
        (value, _) if !value.is_finite() => cells.bad_value(row, column, ValueFault::NotFinite),
        (_, value) if !value.is_finite() => cells.bad_value(column, row, ValueFault::NotFinite),
        values => Error::Asymmetric { rows: (row, column), values },
    })
}

struct Matrix<'a> {
    values: Values<'a>,
    items: usize,
    is_square: bool,
}

impl Matrix<'_> {
    fn solve(&self, plan: &Plan, run: &Run) -> Result<Vec<Edge>, Error> {
        let is_small = table::suits(plan) && self.items <= PRIM_ITEMS;
        // The other engine names the cell that is not finite.
        let edges = if is_small { self.by_prim(plan.weighting, run)? } else { None };
        edges.map_or_else(|| <dyn Triangle>::solve(self, plan, run), Ok)
    }

    fn by_prim(&self, weighting: Weighting, run: &Run) -> Result<Option<Vec<Edge>>, Cancelled> {
        let last = self.items - 1;
        let row_ends = Vec::from_iter((0..last).map(|row| self.place(row, last)));
        let look_up = |item: u32, others: &[u32], out: &mut [f64]| {
            let place = |low: u32, high: u32| row_ends[low as usize] + high as usize - last;
            let (earlier, later) = others.split_at(others.partition_point(|&other| other < item));
            self.values.pick(earlier.iter().map(|&other| place(other, item)), out);
            self.values
                .pick(later.iter().map(|&other| place(item, other)), &mut out[earlier.len()..]);
            out.iter_mut().fold(true, |are_finite, weight| {
                *weight = weighting.distance(*weight);
                are_finite & weight.is_finite()
            })
        };
        table::tree(self.items, &look_up, run)
    }

    #[inline]
    fn place(&self, row: usize, column: usize) -> usize {
        let left_out = if self.is_square { 0 } else { (row + 1) * (row + 2) / 2 };
        row * self.items + column - left_out
    }
}

impl Triangle for Matrix<'_> {
    fn len(&self) -> usize {
        self.items
    }

    fn stretch(&self) -> usize {
        1 << 11
    }

    fn weights<'a>(
        &'a self,
        row: usize,
        columns: Range<usize>,
        scratch: &'a mut Vec<f64>,
    ) -> &'a [f64] {
        let start = self.place(row, columns.start);
        self.values.floats(start..start + columns.len(), scratch)
    }

    fn gather(&self, edges: &mut [Edge]) {
        for edge in edges {
            edge.weight = self.values.get(self.place(edge.low as usize, edge.high as usize));
        }
    }
}
