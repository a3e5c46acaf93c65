//! Distances that are already in a matrix, square or condensed.

use std::ops::Range;

use super::build::Given;
use crate::items::Values;
use crate::mst::Job;
use crate::mst::pairs::Triangle;
use crate::run::{Run, ranges};
use crate::{Condensed, Edge, Error, Items, Points, Tree, ValueFault};

/// The side of the tiles in which the two halves of a matrix are compared.
const TILE: usize = 128;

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
    let matrix: &dyn Triangle =
        &Matrix { values: matrix.values, items: matrix.items(), is_square: false };
    job.tree(matrix.len(), 4, |plan, run| matrix.solve(plan, run))
}

/// The cells above the diagonal count.
fn square(cells: Points, job: Job) -> Result<Tree, Error> {
    let (items, columns) = (cells.rows(), cells.columns());
    if items != columns {
        return Err(Error::NotSquare { rows: items, columns });
    }
    let matrix: &dyn Triangle = &Matrix { values: cells.values, items, is_square: true };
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
