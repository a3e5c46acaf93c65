//! Checks a distance matrix row by row, whatever its format, and streams its edges.

use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};
use ostov::Rounding;

use super::links::Links;
use super::mirror::{Mirror, Mismatch};
use super::names::Names;
use crate::console::{count, excerpt};
use crate::dataset::{Dataset, Ids, Place};
use crate::read::Request;
use crate::read::cell::SKIP_INVALID;

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Square,
    Lower { diagonal: bool },
    Upper { diagonal: bool },
}

impl Shape {
    /// The columns that a row has values for.
    pub fn columns(self, row: usize, size: usize) -> Range<usize> {
        match self {
            Self::Square => 0..size,
            Self::Lower { diagonal } => 0..row + usize::from(diagonal),
            Self::Upper { diagonal } => row + usize::from(!diagonal)..size,
        }
    }

    /// A row's values without the blanks, as NaN, that may pad a triangle. `None` if they are too
    /// few or too many.
    pub fn trim(self, row: usize, size: usize, values: &[f64]) -> Option<&[f64]> {
        let columns = self.columns(row, size);
        let is_blank = |values: &[f64]| values.iter().all(|value| value.is_nan());
        let is_padded = values.len() >= size && values.get(..columns.start).is_some_and(is_blank);
        let values = &values[if is_padded { columns.start } else { 0 }..];
        values
            .split_at_checked(columns.len())
            .filter(|(_, rest)| is_blank(rest))
            .map(|(own, _)| own)
    }
}

pub struct Matrix<'a> {
    shape: Shape,
    /// A lower triangle need not say.
    size: Option<usize>,
    request: &'a Request,
    links: Links,
    names: Names,
    /// For items with no names.
    first_number: usize,
    is_by_columns: bool,
    /// Of the rows so far.
    places: Vec<Place>,
    rounding: Rounding,
    mirror: Option<Mirror>,
}

impl<'a> Matrix<'a> {
    pub fn new(shape: Shape, size: Option<usize>, request: &'a Request, links: Links) -> Self {
        Self {
            shape,
            size,
            request,
            links,
            names: Names::new(),
            first_number: 0,
            is_by_columns: false,
            places: Vec::new(),
            rounding: Rounding::of(&[]),
            mirror: size.filter(|_| shape == Shape::Square).map(Mirror::new),
        }
    }

    /// Columns will be pushed in place of rows. The upper triangle still counts.
    pub fn by_columns(self) -> Self {
        Self { is_by_columns: self.shape == Shape::Square, ..self }
    }

    pub fn numbered_from(self, first_number: usize) -> Self {
        Self { first_number, ..self }
    }

    /// Names the next item.
    pub fn add_name(&mut self, name: &str) -> Result<()> {
        let item = self.names.len();
        ensure!(!name.is_empty(), "item {} of the matrix has no name", item + 1);
        ensure!(
            self.names.item(name) as usize == item,
            "{} is used twice as a name",
            excerpt(name)
        );
        Ok(())
    }

    pub fn push(&mut self, place: Place, label: Option<&str>, values: &[f64]) -> Result<()> {
        let (row, size) = (self.places.len(), self.size.unwrap_or(usize::MAX));
        self.places.push(place);
        ensure!(
            row < size,
            "{place}{} is past the end of a matrix of {}; drop a footer with --skip-lines, or add \
             --header if the first row holds names",
            label.map_or(String::new(), |label| format!(", {},", excerpt(label))),
            count(size, "item")
        );
        match label {
            Some(label) if row < self.names.len() => ensure!(
                label == self.names.ids.get(row),
                "{place} is the row of {}, but the header has {} in its place; rows and columns \
                 must name the same items in the same order",
                excerpt(label),
                self.name(row)
            ),
            Some(label) => self.add_name(label).context(place)?,
            None => {}
        }
        let columns = self.shape.columns(row, size);
        let Some(values) = self.shape.trim(row, size, values) else {
            let found = count(values.iter().filter(|value| !value.is_nan()).count(), "value");
            bail!("{place}: the row of {} has {found}, not {}", self.name(row), columns.len());
        };
        if row == 0 {
            self.rounding = Rounding::of(values);
            ensure!(
                self.names.len() > 0 || !self.links.is_continued(),
                "a matrix must name its items to be added; if these are edges, add --kind edges"
            );
        }
        self.links.name(&self.names.ids)?;
        for (column, &value) in columns.zip(values) {
            if column == row || !value.is_finite() {
                self.check_odd_value(row, column, value)?;
            }
            let counts = self.shape != Shape::Square || (column < row) == self.is_by_columns;
            if counts && column != row {
                self.links.push(row as u32, column as u32, value)?;
            }
        }
        self.check_mirror(values)
    }

    /// A value that is on the diagonal, or not finite.
    fn check_odd_value(&self, row: usize, column: usize, value: f64) -> Result<()> {
        let (place, Request { similarity, skip_invalid, .. }) = (self.places[row], self.request);
        if value.is_finite() {
            ensure!(
                *similarity || self.rounding.allows(value, 0.0),
                "{place}: {} is {value:?} from itself, not 0; add --similarity if higher is \
                 closer, --header if the first row holds names, or --kind points if rows are points",
                self.name(row)
            );
        } else if !(*skip_invalid || (*similarity && row == column)) {
            let fault = if value.is_nan() { "blank or NaN" } else { "infinite" };
            let (a, b) = (self.name(row), self.name(column));
            bail!("{place}, items {a} and {b}: the value is {fault}; {SKIP_INVALID}");
        }
        Ok(())
    }

    fn check_mirror(&mut self, values: &[f64]) -> Result<()> {
        let Some(mirror) = &mut self.mirror else { return Ok(()) };
        let agree = |a: f64, b: f64| match (a.is_finite(), b.is_finite()) {
            (true, true) => self.rounding.allows(a, b),
            (a, b) => a == b,
        };
        let found = mirror.push(values, agree).context(
            "a temporary file, needed to check that the matrix is symmetric, could not be written; \
             set TMPDIR to a folder with room, or give one triangle",
        )?;
        let Some(Mismatch { row, earlier_row, value, earlier_value }) = found else {
            return Ok(());
        };
        bail!(
            "{}: the matrix is not symmetric; items {} and {} have {value:?} here but \
             {earlier_value:?} at {}",
            self.places[row],
            self.name(earlier_row),
            self.name(row),
            self.places[earlier_row],
        )
    }

    pub fn finish(self, mut notes: Vec<String>) -> Result<Dataset> {
        let (rows, last) = (self.places.len(), self.places.last().context("there is no data")?);
        if let Some(size) = self.size.filter(|&size| size > rows) {
            bail!(
                "the matrix ends at {last} with {rows} of its {size} rows, so it may be truncated; \
                 the row of {} is missing",
                self.name(rows)
            );
        }
        let shape = match self.shape {
            Shape::Square => "square",
            _ => "triangular",
        };
        notes.insert(0, format!("Read a {shape} matrix of {}", count(rows, "item")));
        let ids = match (self.names.len(), self.first_number) {
            (0, 0) => None,
            (0, first) => Some(Ids::numbers(first..first + rows)),
            _ => Some(self.names.ids),
        };
        self.links.finish(rows, ids, notes)
    }

    fn name(&self, item: usize) -> String {
        match self.names.len() {
            0 => (self.first_number + item).to_string(),
            named if item < named => excerpt(self.names.ids.get(item)),
            _ => format!("the one in place {}", item + 1),
        }
    }
}
