//! What a table's columns are called.

use std::ops::Range;

use anyhow::{Result, bail, ensure};
use ostov::names;

use crate::console::{count, list};
use crate::read::parquet::Schema;
use crate::read::record::Record;

#[derive(Default)]
pub struct Header {
    /// A name for each column: empty where the file gives none.
    pub names: Vec<String>,
    pub present: bool,
    /// The names come from a comment, which may be mere prose.
    pub commented: bool,
    /// The line that set the number of columns, or 0 in Parquet.
    pub line: usize,
    /// Parquet's lists of numbers, each spread over several columns.
    pub lists: Vec<(String, Range<usize>)>,
    /// How many of the first columns are, by Parquet's metadata, the index of a data frame.
    pub indexes: usize,
}

impl Header {
    pub fn of_schema(schema: &Schema) -> Self {
        let (names, lists, indexes) = (schema.names(), schema.lists(), schema.indexes);
        Self { names, present: true, lists, indexes, ..Self::default() }
    }

    pub fn place(&self) -> String {
        if self.line == 0 { "the file".into() } else { format!("line {}", self.line) }
    }

    pub fn width(&self) -> usize {
        self.names.len()
    }

    /// The column's name in the file, if it has one.
    pub fn name(&self, column: usize) -> Option<&str> {
        Some(self.names[column].as_str()).filter(|name| !name.is_empty())
    }

    /// What messages and flags call the column: its name, or else its position from 1.
    pub fn label(&self, column: usize) -> String {
        self.name(column).map_or_else(|| (column + 1).to_string(), str::to_owned)
    }

    pub fn labels(&self, columns: impl IntoIterator<Item = usize>) -> Vec<String> {
        columns.into_iter().map(|column| self.label(column)).collect()
    }

    /// The column called `wanted`, in another letter case if none matches exactly.
    pub fn find(&self, wanted: &str) -> Result<usize> {
        let labels = self.labels(0..self.width());
        let matching = |fold: fn(&str) -> String| -> Vec<usize> {
            let wanted = fold(wanted.trim());
            (0..labels.len()).filter(|&column| fold(&labels[column]) == wanted).collect()
        };
        let exact = matching(str::to_owned);
        match *if exact.is_empty() { matching(str::to_lowercase) } else { exact } {
            [column] => Ok(column),
            [] if self.present => bail!("no such column; {} has {}", self.place(), list(&labels)),
            [] => bail!(
                "no such column; line {} is not a header, so they are named {}",
                self.line,
                list(&labels)
            ),
            ref several => {
                bail!("{} has {} of that name", self.place(), count(several.len(), "column"))
            }
        }
    }

    /// As `find`, but the name of a list stands for all of its columns.
    pub fn find_all(&self, wanted: &str) -> Result<Range<usize>> {
        match self.lists.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted.trim())) {
            Some((_, columns)) => Ok(columns.clone()),
            None => self.find(wanted).map(|column| column..column + 1),
        }
    }

    /// Whether the name says that the column identifies rows, as `id`, `SampleID` or `user_id` do.
    pub fn is_id(&self, column: usize) -> bool {
        match self.name(column) {
            Some(_) if self.is_index(column) => true,
            Some(name) => {
                names::is_id_among(name, &self.names)
                    || name.strip_prefix('#').is_some_and(names::is_id)
            }
            None => self.is_index(column),
        }
    }

    /// Whether it is a level of the index that pandas and R put in front, mostly with no name.
    pub fn is_index(&self, column: usize) -> bool {
        const MOST_LEVELS: usize = 10;
        let is_unnamed = || self.names[..=column].iter().all(String::is_empty);
        column < self.indexes || (self.present && column < MOST_LEVELS && is_unnamed())
    }

    pub fn has(&self, wanted: &str) -> bool {
        self.names.iter().any(|name| name.eq_ignore_ascii_case(wanted))
    }

    /// Separators may trail, but no cell may be missing or extra.
    pub fn fits(&self, row: &Record) -> bool {
        row.len() == self.width() || (row.len() > self.width() && row.width() <= self.width())
    }

    /// Files that were joined end to end each bring their header.
    pub fn refuse_repeat(&self, row: &Record) -> Result<()> {
        ensure!(
            self.line == 0 || self.names.iter().enumerate().any(|(at, name)| row.word(at) != name),
            "line {0} repeats the header; drop it with --skip-lines {0}",
            row.line
        );
        Ok(())
    }

    pub fn check_fit(&self, row: &Record) -> Result<()> {
        ensure!(
            self.fits(row),
            "line {} has {} but line {} has {}; every line needs the same columns, \
             so drop any title or footer with --skip-lines, and quote cells that hold the \
             delimiter or name it with --delimiter",
            row.line,
            count(row.len(), "cell"),
            self.line,
            self.width(),
        );
        Ok(())
    }
}
