//! Tables, in text or Parquet, whatever they hold.
//!
//! The first rows settle the delimiter, the header and the role of each column. Every row is then
//! held to that layout, so a wrong guess ends in an error and not in a wrong result.

mod columns;
mod decimals;
mod doubts;
mod first_row;
mod header;
mod heading;
mod id;
mod preamble;
mod role;
mod rows;
mod saved;
mod series;
mod sheet;

use std::collections::HashSet;

use anyhow::{Context, Result, bail, ensure};

use super::Request;
use super::cell::{self, Content, Tally};
use super::notation::{Notation, truth};
use super::record::Record;
use super::text::delimiter::SPACES;
use crate::console::count;
pub use columns::Columns;
pub use first_row::could_be_header;
pub use header::Header;
pub use heading::may_head_strings;
pub use preamble::Counts;
pub use role::Role;
pub use sheet::Sheet;

/// A pattern that holds for this many rows is no accident.
const TELLING_ROWS: usize = 10;

pub struct Table<'a> {
    sheet: Sheet,
    pub request: &'a Request,
    role: Role,
    pub header: Header,
    /// By `--exclude`.
    excluded: HashSet<usize>,
    /// The line of counts above the rows, if there is one.
    pub counts: Option<Counts>,
    /// The first rows of data.
    pub sample: Vec<Record<'static>>,
    pub notes: Vec<String>,
}

impl<'a> Table<'a> {
    pub fn new(mut sheet: Sheet, role: Role, request: &'a Request) -> Result<Self> {
        ensure!(!sheet.sample.is_empty(), "there is no data");
        let mut counts = None;
        let header = if let Some(schema) = sheet.schema() {
            Header::of_schema(schema)
        } else {
            counts = Counts::take(&mut sheet);
            first_row::take_header(&mut sheet, role, request)?
        };
        let notes = std::mem::take(&mut sheet.notes);
        let mut sample = std::mem::take(&mut sheet.sample);
        sample.retain(|row| !row.is_remark() && (!row.hashed || header.fits(row)));
        ensure!(!sample.is_empty(), "{} is a header with no data below it", header.place());
        let mut excluded = HashSet::new();
        for name in &request.layout.exclude {
            excluded.extend(header.find_all(name).with_context(|| format!("--exclude {name}"))?);
        }
        ensure!(excluded.len() < header.width(), "--exclude leaves no column");
        Ok(Self { sheet, request, role, header, excluded, counts, sample, notes })
    }

    /// The columns that `--exclude` leaves.
    pub fn usable(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.header.width()).filter(|column| !self.excluded.contains(column))
    }

    /// The name of each column, but a blank for one that is excluded.
    pub fn usable_names(&self) -> Vec<String> {
        let mut names = self.header.names.clone();
        self.excluded.iter().for_each(|&column| names[column].clear());
        names
    }

    /// What the first rows of a column hold.
    pub fn holds(&self, column: usize) -> Content {
        let contents = self.sample.iter().map(|row| self.role.content(row.cell(column)));
        match (Tally::of(contents).verdict(), self.sheet.schema()) {
            (Content::Numeral, Some(schema))
                if self.role != Role::Calls && schema.is_text(column) =>
            {
                Content::Word
            }
            // The values come further down.
            (Content::Missing, Some(schema)) if schema.has_values(column) => {
                match (schema.is_text(column), self.role) {
                    (false, _) => Content::Numeral,
                    (true, Role::Categories) => Content::Word,
                    (true, _) => Content::Missing,
                }
            }
            (verdict, _) => verdict,
        }
    }

    /// How the numbers in these columns are written.
    pub fn notation(&mut self, columns: &[usize]) -> Result<Notation> {
        let cells = self.sample.iter().flat_map(|row| columns.iter().map(|&at| row.cell(at)));
        let mut notation = Notation::detect(cells, self.request.layout.decimal);
        notation.truth = self.role == Role::Bits
            || (self.role == Role::Numbers && columns.iter().any(|&at| self.is_boolean(at)));
        if notation.comma {
            self.notes.push("Commas in numbers are read as decimal marks".into());
        } else {
            self.question_points(columns)?;
        }
        Ok(notation)
    }

    /// Whether a column holds only `true` and `false`.
    fn is_boolean(&self, column: usize) -> bool {
        let cells = self.sample.iter().map(|row| row.word(column));
        let mut filled = cells.filter(|cell| cell::content(cell) != Content::Missing).peekable();
        filled.peek().is_some() && filled.all(|cell| truth(cell).is_some())
    }

    /// As [`Sheet::fold`], but past comments, and refusing rows that break the layout.
    /// Returns the number of rows.
    pub fn fold<Part: Default + Send>(
        &mut self,
        numbers: &[usize],
        texts: &[usize],
        parse: impl Fn(&Record, &mut Part) -> Result<()> + Sync,
        mut merge: impl FnMut(Part) -> Result<()>,
    ) -> Result<usize> {
        let Self { sheet, header, .. } = self;
        sheet.use_only(numbers, texts)?;
        if !self.request.append {
            sheet.use_text_as_names();
        }
        let has_word_vectors = sheet.delimiter() == Some(SPACES)
            && !header.present
            && texts.contains(&0)
            && !numbers.contains(&0)
            && (self.counts.is_some() || header.width() > TELLING_ROWS);
        // Among numbers, its words are an error anyway.
        let may_repeat_header = numbers.is_empty() && header.present && header.width() > 1;
        let mut total = 0;
        sheet.fold(
            self.request.threads,
            |row, (rows, part): &mut (usize, Part)| {
                if row.blank {
                    return parse(row, part);
                }
                if row.hashed && is_comment(row, header, numbers, has_word_vectors)? {
                    return Ok(());
                }
                if row.len() != header.width() {
                    header.check_fit(row)?;
                }
                if may_repeat_header {
                    header.refuse_repeat(row)?;
                }
                *rows += 1;
                parse(row, part)
            },
            |(rows, part)| {
                total += rows;
                merge(part)
            },
        )?;
        ensure!(total > 0, "there is no data, only comments");
        Ok(total)
    }

    /// A line of counts that is as wide as the rows is known only by agreeing with them.
    pub fn refuse_counts_as_row(&self, agree: impl Fn(&Counts) -> bool) -> Result<()> {
        let is_open = !self.header.present && self.request.layout.header().is_none();
        if let Some(counts) =
            Counts::of(&self.sample[0]).filter(|_| is_open && self.counts.is_none())
            && agree(&counts)
        {
            let line = counts.line;
            bail!(
                "line {line} could be a row, or could count the rows below it; say which with \
                 --no-header or --skip-lines {line}"
            );
        }
        Ok(())
    }
}

/// Of lines that start with `#`, one that would make a good row is not dropped on a guess.
fn is_comment(row: &Record, header: &Header, numbers: &[usize], is_word: bool) -> Result<bool> {
    let cells = || numbers.iter().map(|&column| cell::content(row.cell(column)));
    let has_data = numbers.is_empty() || cells().any(|cell| cell == Content::Numeral);
    let is_good_row = header.fits(row) && has_data && cells().all(|cell| cell != Content::Word);
    if is_good_row && is_word {
        return Ok(false);
    }
    ensure!(
        !(is_good_row && row.is_remark()),
        "line {0} could be a comment or a row; add --skip-lines {0}, or put its first cell \
         in quotes",
        row.line,
    );
    // `#12,oops` is a bad row, to be reported, and `#note` is a comment.
    let is_undivided = row.len() == 1 && header.width() > 1;
    Ok(row.is_remark() || is_undivided || row.line < header.line)
}

/// Fails unless the file holds as many of `noun` as its line `line` promises.
pub fn check_promise(line: usize, promised: usize, found: usize, noun: &str) -> Result<()> {
    ensure!(
        promised == found,
        "line {line} promises {} but the file holds {found}{}",
        count(promised, noun),
        if found < promised { ", so it may be truncated" } else { "" },
    );
    Ok(())
}
