//! Gathers a table's rows into a dataset, refusing any that break its layout.

use anyhow::{Result, bail, ensure};

use super::cell::{self, Content, Tally};
use super::columns::Columns;
use super::header::Header;
use super::records::Record;
use crate::console::excerpt;
use crate::dataset::{Dataset, Ids, LineNumbers, Origin};

const TOTALS: [&str; 6] = ["total", "totals", "grand total", "sum", "mean", "average"];

pub struct Rows {
    header: Header,
    columns: Columns,
    values: Vec<f64>,
    ids: Option<Ids>,
    lines: LineNumbers,
    /// One for each column presumed to be text.
    tallies: Vec<Tally>,
    /// The line of the latest row, if that is labelled as a total.
    totals_line: Option<usize>,
}

impl Rows {
    pub fn new(header: Header, columns: Columns) -> Self {
        Self {
            values: Vec::new(),
            ids: columns.id.map(|id| Ids::new(header.name(id).map(str::to_owned))),
            lines: LineNumbers::default(),
            tallies: columns.presumed_text.iter().map(|_| Tally::default()).collect(),
            totals_line: None,
            header,
            columns,
        }
    }

    pub fn push(&mut self, row: &Record) -> Result<()> {
        if row.hashed && self.is_comment(row)? {
            return Ok(());
        }
        self.header.check_fit(row)?;
        for &column in &self.columns.data {
            match cell::number(row.cell(column)) {
                Some(value) => self.values.push(value),
                None => bail!(
                    "line {}, column {}: {}; correct or remove the row, or choose the data with \
                     --columns and --id",
                    row.line,
                    excerpt(&self.header.label(column)),
                    cell::fault(row.cell(column)),
                ),
            }
        }
        if let (Some(ids), Some(column)) = (&mut self.ids, self.columns.id) {
            ids.push(row.cell(column));
        }
        for (tally, &column) in self.tallies.iter_mut().zip(&self.columns.presumed_text) {
            tally.add(row.cell(column));
        }
        let is_total = |column| {
            let label = row.cell(column).trim_ascii().trim_end_matches(':');
            TOTALS.iter().any(|total| total.eq_ignore_ascii_case(label))
        };
        self.totals_line =
            (is_total(0) || self.columns.id.is_some_and(is_total)).then_some(row.line);
        self.lines.push(row.line);
        Ok(())
    }

    pub fn finish(self) -> Result<Dataset> {
        let Self { header, columns, values, .. } = self;
        for (tally, &column) in self.tallies.iter().zip(&columns.presumed_text) {
            ensure!(
                tally.verdict() != Content::Numeral,
                "column {} starts with text or blanks but goes on with numbers; choose the data \
                 with --columns",
                excerpt(&header.label(column)),
            );
        }
        if let Some(line) = self.totals_line {
            bail!(
                "line {line} looks like a row of totals; remove it or, if it is an item, move it up"
            );
        }
        ensure!(!values.is_empty(), "there is no data, only comments");
        let mut notes = columns.notes(&header, values.len() / columns.data.len());
        if let (None, Some(line)) = (&self.ids, self.lines.first_after_gap()) {
            notes.push(format!(
                "Row numbers count items, not lines: the two drift apart from line {line}"
            ));
        }
        Ok(Dataset {
            notes,
            values: Box::new(values),
            columns: columns.data.len(),
            ids: self.ids,
            resembles_edges: columns.resemble_edges,
            origin: Origin::Text { lines: self.lines, column_names: header.labels(columns.data) },
        })
    }

    /// Of lines that start with `#`, one that would make a good row is not dropped on a guess.
    fn is_comment(&self, row: &Record) -> Result<bool> {
        let is_number = |&column: &usize| cell::number(row.cell(column)).is_some();
        let is_good_row = self.header.fits(row) && self.columns.data.iter().all(is_number);
        ensure!(
            !(is_good_row && row.is_remark()),
            "line {} could be a comment or a row; remove it, or put its first cell in quotes",
            row.line,
        );
        // `#12,oops` is a bad row, to be reported, and `#note` is a comment.
        let is_undivided = row.len() == 1 && self.header.width() > 1;
        Ok(row.is_remark() || is_undivided || row.line < self.header.line)
    }
}
