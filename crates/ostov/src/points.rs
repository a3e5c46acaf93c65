//! A borrowed table of numbers, of any element type.

use std::ops::Range;

use half::f16;
use half::slice::HalfFloatSliceExt;

use crate::kernel::memory;
use crate::{Error, MAX_ITEMS};

/// A number type that [`Points`] can borrow: `f64`, `f32`, `half::f16` or an integer of 8 to 64 bits.
pub trait Element: Sized {
    #[doc(hidden)]
    fn wrap(values: &[Self]) -> Values<'_>;
}

macro_rules! elements {
    ($($variant:ident $type:ty),*) => {
        #[derive(Clone, Copy, Debug)]
        pub enum Values<'a> {
            F16(&'a [f16]),
            $($variant(&'a [$type]),)*
        }

        $(impl Element for $type {
            fn wrap(values: &[Self]) -> Values<'_> {
                Values::$variant(values)
            }
        })*

        impl Values<'_> {
            #[inline(always)]
            fn prefetch(self, range: Range<usize>) {
                match self {
                    Self::F16(values) => memory::prefetch(&values[range]),
                    $(Self::$variant(values) => memory::prefetch(&values[range]),)*
                }
            }

            #[inline(always)]
            fn widen(self, start: usize, out: &mut [f64]) {
                match self {
                    Self::F16(values) => values[start..][..out.len()].convert_to_f64_slice(out),
                    $(Self::$variant(values) => {
                        for (out, &value) in out.iter_mut().zip(&values[start..]) {
                            *out = value as f64;
                        }
                    })*
                }
            }
        }
    };
}

elements!(F64 f64, F32 f32, I8 i8, U8 u8, I16 i16, U16 u16, I32 i32, U32 u32, I64 i64, U64 u64);

impl Element for f16 {
    fn wrap(values: &[Self]) -> Values<'_> {
        Values::F16(values)
    }
}

/// Vectors of one length, borrowed from a row-major slice.
#[derive(Clone, Copy, Debug)]
pub struct Points<'a> {
    values: Values<'a>,
    rows: usize,
    columns: usize,
}

impl<'a> Points<'a> {
    /// Borrows `values` as rows of `columns` numbers.
    ///
    /// # Errors
    /// If there is no row or no column, the last row is short, or there are more than
    /// [`MAX_ITEMS`] rows. The values themselves are checked when a tree is built.
    pub fn new<T: Element>(values: &'a [T], columns: usize) -> Result<Self, Error> {
        let rows = values.len().checked_div(columns).ok_or(Error::NoColumns)?;
        if rows * columns != values.len() {
            return Err(Error::Ragged { values: values.len(), columns });
        }
        check_item_count(rows)?;
        Ok(Self { values: T::wrap(values), rows, columns })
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
        let mut value = [0.0];
        self.values.widen(row * self.columns + column, &mut value);
        value[0]
    }

    /// The row and column of the first integer that float64 would round.
    pub(crate) fn first_inexact(&self) -> Option<(usize, usize)> {
        let inexact = |size: u64| size.leading_zeros() + size.trailing_zeros() < 11;
        let index = match self.values {
            Values::I64(values) => values.iter().position(|v| inexact(v.unsigned_abs())),
            Values::U64(values) => values.iter().position(|&v| inexact(v)),
            _ => None,
        }?;
        Some((index / self.columns, index % self.columns))
    }
}

pub(crate) fn check_item_count(items: usize) -> Result<(), Error> {
    match items {
        0 => Err(Error::NoItems),
        1..=MAX_ITEMS => Ok(()),
        _ => Err(Error::TooManyItems { items }),
    }
}
