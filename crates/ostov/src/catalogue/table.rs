//! Rows of numbers, owned, in the type that they came in.

use crate::items::{Number, Values};
use crate::{Error, Points};

/// A copy of some [`Points`], for a [`Catalogue`](crate::Catalogue) to keep.
#[derive(Clone, Debug)]
pub struct Table {
    pub(super) number: Number,
    pub(super) columns: usize,
    /// Whole words, so that any type is aligned in them.
    words: Vec<u64>,
    bytes: usize,
}

impl From<Points<'_>> for Table {
    fn from(points: Points) -> Self {
        let mut table = Self::zeroed(points.values.number(), points.columns(), 0);
        table.push(points.values.bytes());
        table
    }
}

impl Table {
    pub(super) fn zeroed(number: Number, columns: usize, bytes: usize) -> Self {
        let mut table = Self { number, columns, words: Vec::new(), bytes: 0 };
        table.resize(bytes);
        table
    }

    /// The rows.
    pub fn points(&self) -> Points<'_> {
        Points::of(self.values(), self.rows(), self.columns)
    }

    pub(super) fn rows(&self) -> usize {
        self.bytes / self.number.size() / self.columns
    }

    pub(super) fn bytes_mut(&mut self) -> &mut [u8] {
        &mut bytemuck::cast_slice_mut(&mut self.words)[..self.bytes]
    }

    pub(super) fn values(&self) -> Values<'_> {
        self.number.view(&bytemuck::cast_slice(&self.words)[..self.bytes])
    }

    pub(super) fn truncate(&mut self, rows: usize, number: Number) {
        self.resize(rows * self.columns * self.number.size());
        if number != self.number
            && let Some(narrower) = self.converted(number)
        {
            *self = narrower;
        }
    }

    /// Appends the rows of `new`, whose columns are taken in this `order`. If the types differ,
    /// both go over to the first that holds every value.
    pub(super) fn append(&mut self, new: &Self, order: &[usize]) -> Result<(), Error> {
        let new = match new.converted(self.number) {
            Some(converted) => converted,
            None => {
                let both = |number| self.converted(number).zip(new.converted(number));
                let (old, new) = [new.number, Number::F64]
                    .into_iter()
                    .find_map(both)
                    .ok_or(Error::MixedNumbers)?;
                *self = old;
                new
            }
        };
        let size = self.number.size();
        let rows = new.values().bytes().chunks(size * new.columns);
        let cells =
            rows.flat_map(|row| order.iter().map(move |column| &row[column * size..][..size]));
        if order.is_sorted() {
            self.push(new.values().bytes())
        } else {
            cells.for_each(|cell| self.push(cell))
        }
        Ok(())
    }

    /// The same numbers in another type, unless that would round one.
    fn converted(&self, number: Number) -> Option<Self> {
        if number == self.number {
            return Some(self.clone());
        }
        let mut table =
            Self::zeroed(number, self.columns, self.bytes / self.number.size() * number.size());
        number.convert(self.values(), table.bytes_mut()).then_some(table)
    }

    fn push(&mut self, bytes: &[u8]) {
        let start = self.bytes;
        self.resize(start + bytes.len());
        self.bytes_mut()[start..].copy_from_slice(bytes);
    }

    fn resize(&mut self, bytes: usize) {
        let words = bytes.div_ceil(size_of::<u64>());
        if words > self.words.capacity() {
            // Room that is never touched costs nothing, and spares the next batch a copy.
            let mut roomy = crate::kernel::memory::with_capacity(words + words / 2);
            roomy.append(&mut self.words);
            self.words = roomy;
        }
        self.words.resize(words, 0);
        self.bytes = bytes;
    }
}
