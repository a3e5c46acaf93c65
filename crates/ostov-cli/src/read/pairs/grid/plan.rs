//! What surrounds a matrix's numbers: a count or a header above, and names on the left.

use anyhow::{Result, bail};

use super::{Row, Shape, best_shape, join_wrapped};
use crate::console::excerpt;
use crate::dataset::Place;
use crate::flags::Layout;
use crate::read::cell::{self, Content, content};
use crate::read::notation::Notation;
use crate::read::record::Record;
use crate::read::table::Sheet;
use crate::read::text::LEAST_PREVIEW_LINES;
use crate::read::text::delimiter::SPACES;

/// Strict PHYLIP gives a name this many letters, which may include spaces or touch the numbers.
const STRICT_NAME: usize = 10;

pub struct Plan {
    /// The first record.
    pub top: Place,
    /// How many records of the sample stand above the rows.
    pub start: usize,
    pub size: Option<usize>,
    /// From the header.
    pub names: Option<Vec<String>>,
    pub corner: String,
    pub is_labelled: bool,
    /// The first, or else the last.
    pub label_column: usize,
    /// The count could also be the first cell of a triangle.
    pub is_count_in_doubt: bool,
    /// The line above the first row is blank, as that of a padded triangle with no diagonal is.
    pub follows_blank: bool,
    /// An indented line goes on with the row above.
    may_wrap: bool,
    is_strict: bool,
    notation: Notation,
}

impl Plan {
    pub fn of(sheet: &Sheet, layout: &Layout) -> Option<Self> {
        let at = sheet.sample.iter().position(|record| !is_comment(record))?;
        let rows: Vec<_> = sheet.sample[at..].iter().filter(|row| !is_comment(row)).collect();
        let (first, second) = (rows[0], rows.get(1).copied());
        let mut plan = Self {
            top: first.place(),
            start: at + 1,
            size: None,
            names: None,
            corner: String::new(),
            is_labelled: false,
            label_column: 0,
            is_count_in_doubt: false,
            follows_blank: false,
            may_wrap: false,
            is_strict: false,
            notation: Notation::default(),
        };
        let is_word = |cell: &str| content(cell) == Content::Word;
        // A lone 1 could also start a triangle of similarities.
        let count = first.whole(first.width().saturating_sub(1)).filter(|&size| {
            first.filled() == 1 && !layout.header && (size > 1 || (size == 1 && rows.len() == 2))
        });
        let mut steps = rows.iter().enumerate();
        let is_triangle =
            steps.clone().all(|(at, row)| row.width() == at + 1 && !is_word(row.cell(0)));
        let starts_diagonal =
            steps.all(|(at, row)| row.number(at, plan.notation) == count.map(|size| size as f64));
        let is_cell = is_triangle && (layout.header() == Some(false) || starts_diagonal);
        let count = count.filter(|_| !is_cell);
        if let Some(schema) = sheet.schema() {
            plan.start = 0;
            let mut names = schema.names();
            if ends_with_names(&names, &sheet.sample) {
                names.pop();
                (plan.is_labelled, plan.label_column) = (true, names.len());
                (plan.size, plan.names) = (Some(names.len()), Some(names));
            } else {
                plan.take_names(names, first);
            }
        } else if let (Some(size), Some(row)) = (count, second) {
            let is_full = |row: &&Record| row.width() == size && !is_word(row.cell(0));
            (plan.size, plan.is_count_in_doubt) = (Some(size), is_triangle);
            plan.is_labelled = !rows[1..].iter().take(2).all(is_full);
            let is_phylip = plan.is_labelled && sheet.delimiter() == Some(SPACES);
            plan.may_wrap = is_phylip && !row.text.starts_with(' ');
        } else if let Some(row) = second.filter(|row| layout.header().unwrap_or(heads(first, row)))
        {
            plan.take_names((0..first.width()).map(|at| first.word(at).to_owned()).collect(), row);
        } else {
            let is_zero = |row: &Record, column| row.number(column, plan.notation) == Some(0.0);
            plan.start = at;
            plan.is_labelled = rows.iter().any(|row| is_word(row.cell(0)))
                && is_word(rows[rows.len() - 1].cell(0))
                || (rows.len() > 1 && rows.iter().zip(1..).all(|(row, at)| is_zero(row, at)))
                    && !is_zero(first, 0);
        }
        let above = plan.start.checked_sub(1).map_or(0, |above| sheet.sample[above].line);
        plan.follows_blank = sheet.sample.get(plan.start).is_some_and(|row| row.line == above + 2);
        let body = sheet.sample[plan.start..].iter().take(super::FIRST_ROWS);
        let cells = body.flat_map(|row| row.cells().skip(plan.is_labelled.into()));
        plan.notation = Notation::detect(cells, layout.decimal);
        if plan.may_wrap && plan.sample_shape(sheet).is_none() {
            plan.is_strict = true;
            plan.is_strict = plan.sample_shape(sheet).is_some();
        }
        Some(plan)
    }

    /// The header may or may not have a cell above the rows' names, if they have any.
    fn take_names(&mut self, mut names: Vec<String>, first_row: &Record) {
        let label = first_row.word(0);
        let is_at = |at: usize| names.get(at).is_some_and(|name| name == label);
        let is_narrower = first_row.width() == names.len() + 1;
        let has_blank_corner = names.first().is_some_and(String::is_empty);
        let is_numbered_from_zero = is_at(0) && label == "0" && !is_narrower;
        self.is_labelled = content(label) == Content::Word
            || has_blank_corner
            || is_narrower
            || is_at(1)
            || (is_at(0) && !is_numbered_from_zero);
        let has_corner = self.is_labelled && (is_at(1) || !(is_at(0) || is_narrower));
        if has_corner && !names.is_empty() {
            self.corner = names.remove(0).to_lowercase();
        }
        (self.size, self.names) = (Some(names.len()), Some(names));
    }

    /// The shape of the sample's rows, if they all have one, and those rows.
    pub(super) fn sample_shape(&self, sheet: &Sheet) -> Option<(Shape, Vec<Row>)> {
        let mut rows = Vec::new();
        for record in &sheet.sample[self.start..] {
            join_wrapped(&mut rows, Vec::from_iter(self.parse(record).ok()?));
        }
        if self.may_wrap && sheet.sample.len() >= LEAST_PREVIEW_LINES {
            // The sample may end in the middle of a row.
            rows.pop();
        }
        let (shape, size, fitting) = best_shape(&rows, self.size);
        (fitting == rows.len() && size.is_none_or(|size| size >= fitting)).then_some((shape, rows))
    }

    pub(super) fn parse(&self, record: &Record) -> Result<Option<Row>> {
        if is_comment(record) {
            return Ok(None);
        }
        let is_wrapped = self.may_wrap && record.text.starts_with(' ');
        let has_label = self.is_labelled && !is_wrapped;
        let value = |text: &str, number: Option<f64>| match number {
            Some(value) => Ok(value),
            None if content(text) == Content::Missing => Ok(f64::NAN),
            None => {
                let row = has_label
                    .then(|| format!(", the row of {}", excerpt(record.word(self.label_column))));
                let fault = cell::fault(text, None, self.notation);
                bail!("{}{}: {fault}", record.place(), row.unwrap_or_default())
            }
        };
        let (label, values): (_, Result<_>) = if self.is_strict && has_label {
            let end = record.text.char_indices().nth(STRICT_NAME);
            let (name, rest) = record.text.split_at(end.map_or(record.text.len(), |(at, _)| at));
            let values =
                rest.split_whitespace().map(|text| value(text, self.notation.number(text)));
            (name.trim(), values.collect())
        } else {
            let columns = (0..record.len()).filter(|&at| !has_label || at != self.label_column);
            let values = columns.map(|at| value(record.cell(at), record.number(at, self.notation)));
            (record.word(self.label_column), values.collect())
        };
        let label = has_label.then(|| label.to_owned());
        Ok(Some(Row { place: record.place(), label, is_wrapped, values: values? }))
    }
}

/// Whether the last column repeats the names of the others, as pandas' index does in Parquet.
pub fn ends_with_names(names: &[String], rows: &[Record]) -> bool {
    (2..names.len()).contains(&rows.len())
        && rows
            .iter()
            .zip(names)
            .all(|(row, name)| !name.is_empty() && row.word(names.len() - 1) == name)
}

fn is_comment(record: &Record) -> bool {
    record.is_remark() || (record.hashed && record.len() == 1)
}

/// A header has words, or starts with the name of the row below.
fn heads(first: &Record, below: &Record) -> bool {
    let starts_with_text = content(first.cell(0)) != Content::Numeral;
    let lacks_corner = first.len() > 1 && below.len() == first.len() + 1;
    first.cells().skip(1).any(|cell| content(cell) == Content::Word)
        || (starts_with_text && first.word(1) == below.word(0))
        || (lacks_corner && first.word(0) == below.word(0))
}
