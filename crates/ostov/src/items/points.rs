//! A borrowed table of numbers, of any element type.

use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

use super::{Element, Values, check_item_count};
use crate::run::Run;
use crate::{Error, ValueFault};

const TASK_VALUES: usize = 1 << 14;

/// Vectors of one length, borrowed from a row-major slice.
#[derive(Clone, Copy, Debug)]
pub struct Points<'a> {
    pub(crate) values: Values<'a>,
    rows: usize,
    columns: usize,
    /// Of the periodic box; none in open space.
    pub(crate) sides: &'a [f64],
}

impl<'a> Points<'a> {
    /// Borrows `values` as rows of `columns` numbers.
    ///
    /// # Errors
    /// If there is no row or no column, the last row is short, or there are more than
    /// [`MAX_ITEMS`](crate::MAX_ITEMS) rows. The values themselves are checked when a tree is built.
    pub fn new<T: Element>(values: &'a [T], columns: usize) -> Result<Self, Error> {
        let rows = values.len().checked_div(columns).ok_or(Error::NoColumns)?;
        if rows * columns != values.len() {
            return Err(Error::Ragged { values: values.len(), columns });
        }
        check_item_count(rows)?;
        Ok(Self { values: T::wrap(values), rows, columns, sides: &[] })
    }

    pub(crate) fn of(values: Values<'a>, rows: usize, columns: usize) -> Self {
        Self { values, rows, columns, sides: &[] }
    }

    /// Puts the points in a periodic box, with one side for all columns or one for each. Points
    /// outside it wrap round, but not along a side of infinity.
    ///
    /// # Errors
    /// If a side is not positive, or their number is wrong.
    pub fn in_box(self, sides: &'a [f64]) -> Result<Self, Error> {
        if sides.len() != 1 && sides.len() != self.columns {
            return Err(Error::BoxSides { sides: sides.len(), columns: self.columns });
        }
        match sides.iter().find(|side| side.is_nan() || **side <= 0.0) {
            Some(&value) => Err(Error::BadParameter { name: "box", value, expected: "positive" }),
            None => Ok(Self { sides, ..self }),
        }
    }

    /// The number of items.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of coordinates of each item.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Guards against taking a distance matrix for points when a user has not said which it is.
    ///
    /// # Errors
    /// [`Error::DistanceMatrix`] if the table is square, symmetric up to rounding and not all
    /// zero, with a zero diagonal.
    pub fn refuse_distance_matrix(&self) -> Result<(), Error> {
        let n = self.rows;
        let below_diagonal = || (0..n).flat_map(|i| (0..i).map(move |j| (i, j)));
        let mirrored = |(i, j)| {
            let (a, b) = (self.value(i, j), self.value(j, i));
            (a - b).abs() <= 1e-5 * a.abs()
        };
        let is_matrix = n == self.columns
            && (0..n).all(|i| self.value(i, i) == 0.0)
            && below_diagonal().all(mirrored)
            && below_diagonal().any(|(i, j)| self.value(i, j) != 0.0);
        if is_matrix { Err(Error::DistanceMatrix) } else { Ok(()) }
    }

    /// Copies a row into `out` as float64.
    ///
    /// # Panics
    /// If there is no such row, or `out` is shorter than a row.
    pub fn copy_row(&self, row: usize, out: &mut [f64]) {
        self.load(row, &mut out[..self.columns]);
    }

    /// Fills `out` with whole rows as float64, from `first_row` on.
    #[inline(always)]
    pub(crate) fn load(&self, first_row: usize, out: &mut [f64]) {
        self.values.widen(first_row * self.columns, out);
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, row: usize) {
        self.values.prefetch(row * self.columns..(row + 1) * self.columns);
    }

    pub(crate) fn value(&self, row: usize, column: usize) -> f64 {
        self.values.get(row * self.columns + column)
    }

    pub(crate) fn bad_value(&self, row: usize, column: usize, fault: ValueFault) -> Error {
        Error::BadValue { row, column, value: self.value(row, column), fault }
    }

    /// Refuses an integer that float64 would round.
    pub(crate) fn check_exact(&self) -> Result<(), Error> {
        self.refuse(self.values.first_inexact(), ValueFault::InexactInteger)
    }

    pub(crate) fn check_finite(&self, run: &Run) -> Result<(), Error> {
        if self.values.is_unsigned() {
            return Ok(());
        }
        self.check(f64::is_finite, ValueFault::NotFinite, run)
    }

    pub(crate) fn check_alleles(&self, run: &Run) -> Result<(), Error> {
        if self.values.is_unsigned() {
            return Ok(());
        }
        self.check(|value| value >= 0.0 && value - value.trunc() == 0.0, ValueFault::NotAllele, run)
    }

    /// Refuses the first value that is not good.
    pub(crate) fn check(
        &self,
        is_good: impl Fn(f64) -> bool + Sync,
        fault: ValueFault,
        run: &Run,
    ) -> Result<(), Error> {
        let len = self.rows * self.columns;
        let faults = run.map((0..len).step_by(TASK_VALUES), |start| {
            let scratch = &mut Vec::new();
            let values = self.values.floats(start..len.min(start + TASK_VALUES), scratch);
            dispatch!(run.level, simd => first_bad(simd, values, &is_good)).map(|at| start + at)
        })?;
        self.refuse(faults.into_iter().flatten().next(), fault)
    }

    fn refuse(&self, index: Option<usize>, fault: ValueFault) -> Result<(), Error> {
        index.map_or(Ok(()), |at| Err(self.bad_value(at / self.columns, at % self.columns, fault)))
    }
}

#[simd]
fn first_bad<S: Simd>(_: S, values: &[f64], is_good: impl Fn(f64) -> bool) -> Option<usize> {
    // A pass with no early exit vectorises.
    let all_good = values.iter().fold(true, |all, &value| all & is_good(value));
    if all_good { None } else { values.iter().position(|&value| !is_good(value)) }
}
