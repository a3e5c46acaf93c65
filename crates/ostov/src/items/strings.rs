//! Borrowed words, codes or sequences.

use super::check_item_count;
use crate::Error;

/// Strings, compared by Unicode character.
#[derive(Clone, Debug)]
pub struct Strings<'a>(Vec<&'a str>);

impl<'a> Strings<'a> {
    /// Borrows one string per item.
    ///
    /// # Errors
    /// If there are none, or more than [`MAX_ITEMS`](crate::MAX_ITEMS).
    pub fn new(strings: &'a [impl AsRef<str>]) -> Result<Self, Error> {
        check_item_count(strings.len())?;
        Ok(Self(strings.iter().map(AsRef::as_ref).collect()))
    }

    pub(crate) fn rows(&self) -> &[&'a str] {
        &self.0
    }
}
