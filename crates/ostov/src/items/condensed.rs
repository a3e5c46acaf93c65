//! A distance matrix in SciPy's condensed form.

use super::{Element, Values, check_item_count};
use crate::Error;

/// The cells above a matrix's diagonal, row after row, for
/// [`Metric::Precomputed`](crate::Metric::Precomputed).
#[derive(Clone, Copy, Debug)]
pub struct Condensed<'a> {
    pub(crate) values: Values<'a>,
    items: usize,
}

impl<'a> Condensed<'a> {
    /// Borrows the n (n − 1) / 2 distances of n items.
    ///
    /// # Errors
    /// If no number of items has that many pairs.
    pub fn new<T: Element>(values: &'a [T]) -> Result<Self, Error> {
        let items = (2 * values.len()).isqrt() + 1;
        if items * (items - 1) / 2 != values.len() {
            return Err(Error::NotCondensed { values: values.len() });
        }
        check_item_count(items)?;
        Ok(Self { values: T::wrap(values), items })
    }

    /// The number of items.
    pub fn items(&self) -> usize {
        self.items
    }
}
