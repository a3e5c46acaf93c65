//! What can be clustered. Each kind borrows the user's data as it is.

mod categories;
mod condensed;
mod graph;
pub mod names;
mod points;
mod spelling;
mod strings;
mod values;

pub use categories::Categories;
pub use condensed::Condensed;
pub use graph::{Graph, ItemNumber};
pub use points::Points;
pub use strings::Strings;
pub use values::Element;
pub(crate) use values::{Number, Values};

use crate::{Error, MAX_ITEMS};

/// Anything that a [`Metric`](crate::Metric) can measure. Each kind converts with `into`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Items<'a> {
    /// Rows of numbers.
    Points(Points<'a>),
    /// The upper triangle of a distance matrix.
    Condensed(Condensed<'a>),
    /// Words, codes or sequences.
    Strings(Strings<'a>),
}

impl Items<'_> {
    /// The number of items.
    pub fn count(&self) -> usize {
        match self {
            Self::Points(points) => points.rows(),
            Self::Condensed(condensed) => condensed.items(),
            Self::Strings(strings) => strings.rows().len(),
        }
    }

    /// What errors call them.
    pub(crate) fn kind(&self) -> &'static str {
        match self {
            Self::Points(_) => "rows of numbers",
            Self::Condensed(_) => "a condensed matrix",
            Self::Strings(_) => "strings",
        }
    }
}

impl<'a> From<Points<'a>> for Items<'a> {
    fn from(points: Points<'a>) -> Self {
        Self::Points(points)
    }
}

impl<'a> From<Condensed<'a>> for Items<'a> {
    fn from(condensed: Condensed<'a>) -> Self {
        Self::Condensed(condensed)
    }
}

impl<'a> From<Strings<'a>> for Items<'a> {
    fn from(strings: Strings<'a>) -> Self {
        Self::Strings(strings)
    }
}

pub(crate) fn check_item_count(items: usize) -> Result<(), Error> {
    match items {
        0 => Err(Error::NoItems),
        1..=MAX_ITEMS => Ok(()),
        _ => Err(Error::TooManyItems { items }),
    }
}
