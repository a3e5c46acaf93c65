//! Distances that are already made. They stream into their forest, so memory follows the items.

pub mod dimacs;
pub mod edges;
mod floats;
pub mod grid;
mod links;
pub mod market;
pub mod matrix;
mod mirror;
mod names;
mod numbered;
mod renumbering;
mod roles;
pub mod saved;
mod signs;
pub mod triples;

use anyhow::{Result, bail};

use crate::console::excerpt;
use crate::read::cell::{self, Content};
use crate::read::notation::Notation;
use crate::read::record::Record;
pub use links::Links;

/// Where a record keeps an edge, and how it is written.
#[derive(Clone, Copy)]
struct EdgeCells {
    ends: [usize; 2],
    /// Without one, every edge weighs 1.
    weight: Option<usize>,
    notation: Notation,
    skip_invalid: bool,
}

impl EdgeCells {
    /// Two ends from column `first` on, and then perhaps a weight.
    fn in_order(first: usize, is_weighted: bool, skip_invalid: bool) -> Self {
        let (ends, weight) = ([first, first + 1], is_weighted.then_some(first + 2));
        Self { ends, weight, notation: Notation::default(), skip_invalid }
    }

    /// NaN if the record only declares its items.
    #[inline(always)]
    fn weight(&self, row: &Record) -> Result<f64> {
        let Some(column) = self.weight else { return Ok(1.0) };
        match row.number(column, self.notation) {
            Some(weight) if weight.is_finite() => Ok(weight),
            weight => self.skip_or_refuse(row, row.cell(column), weight).map(|()| f64::NAN),
        }
    }

    #[cold]
    fn skip_or_refuse(&self, row: &Record, text: &str, weight: Option<f64>) -> Result<()> {
        let [a, b] = self.ends.map(|end| row.word(end));
        let is_missing = weight.is_some() || cell::content(text) == Content::Missing;
        if is_missing && (self.skip_invalid || a == b) {
            return Ok(());
        }
        let fault = cell::fault(text, weight, self.notation);
        bail!("{}, items {} and {}: {fault}", row.place(), excerpt(a), excerpt(b))
    }
}
