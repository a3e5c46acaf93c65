//! The input's rows, kept to be written back beside their labels.

use super::{Ids, Texts};

pub struct Listing {
    pub rows: usize,
    pub columns: Vec<Listed>,
    /// The rows that are not items, in order.
    pub skipped: Vec<usize>,
}

pub struct Listed {
    pub name: String,
    pub cells: Texts,
    /// The cells are quantities, which a format with types may store as numbers.
    pub is_numeric: bool,
}

impl Listing {
    /// A column of ids, or of row numbers.
    pub fn of_ids(ids: Option<Ids>, rows: usize) -> Self {
        let is_numeric = ids.is_none();
        let Ids { name, texts: cells } = ids.unwrap_or_else(|| Ids::numbers(0..rows));
        let name = name.unwrap_or_else(|| "id".into());
        Self { rows, columns: vec![Listed { name, cells, is_numeric }], skipped: Vec::new() }
    }

    /// The item that a row became, unless it was skipped.
    pub fn item(&self, row: usize) -> Option<usize> {
        self.skipped.binary_search(&row).err().map(|skipped_before| row - skipped_before)
    }
}
