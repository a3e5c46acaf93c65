//! One row of a table.

use std::borrow::Cow;
use std::ops::Range;

use anyhow::Result;

use super::notation::Notation;
use crate::dataset::Place;

pub type Visit<'a> = dyn FnMut(&Record) -> Result<()> + 'a;

#[derive(Default)]
pub struct Record<'a> {
    /// The line on which it starts or, in Parquet, its row.
    pub line: usize,
    /// It has cells in quotes.
    pub quoted: bool,
    /// It starts with `#`, so it may be a comment.
    pub hashed: bool,
    /// It holds nothing but delimiters.
    pub blank: bool,
    /// The line as written, unless it is quoted.
    pub text: Cow<'a, str>,
    pub cells: Vec<Range<usize>>,
    /// Parquet only: the cells stored as floats, and NaN for the others.
    pub floats: Vec<f64>,
}

impl Record<'_> {
    pub fn to_static(&self) -> Record<'static> {
        let (cells, floats) = (self.cells.clone(), self.floats.clone());
        Record { text: self.text.to_string().into(), cells, floats, ..*self }
    }

    pub fn place(&self) -> Place {
        Place::new(self.floats.is_empty(), self.line)
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// A cell as it was written, or nothing beyond the last.
    #[inline(always)]
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |range| &self.text[range.clone()])
    }

    /// A cell without the spaces around it.
    #[inline(always)]
    pub fn word(&self, column: usize) -> &str {
        self.cell(column).trim_ascii()
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.len()).map(|column| self.cell(column))
    }

    #[inline(always)]
    pub fn number(&self, column: usize, notation: Notation) -> Option<f64> {
        match self.floats.get(column) {
            Some(&value) if !value.is_nan() => Some(value),
            _ => notation.number(self.cell(column)),
        }
    }

    /// The cell as a count or an item's number.
    pub fn whole(&self, column: usize) -> Option<usize> {
        self.word(column).parse().ok()
    }

    /// The number of cells, leaving out blank ones at the end.
    #[inline(always)]
    pub fn width(&self) -> usize {
        (0..self.len()).rfind(|&column| !self.word(column).is_empty()).map_or(0, |last| last + 1)
    }

    /// The number of cells that are not blank.
    pub fn filled(&self) -> usize {
        self.cells().filter(|cell| !cell.trim_ascii().is_empty()).count()
    }

    /// Only the first cell is blank, as in the header that pandas and R put above an index.
    pub fn has_blank_corner(&self) -> bool {
        self.len() > 1 && self.word(0).is_empty() && self.filled() + 1 == self.len()
    }

    pub fn is_remark(&self) -> bool {
        self.hashed && is_remark(&self.text)
    }
}

/// Whether a line starts as comments do, and as ids such as `#12` do not.
pub fn is_remark(line: &str) -> bool {
    line.starts_with('#') && line.trim_start_matches('#').starts_with(' ')
}
