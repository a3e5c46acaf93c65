//! Turns the library's row and column numbers into places that a user can find.

use std::fmt;

use ostov::Reading;

use crate::console::excerpt;

#[derive(Clone, Copy)]
pub enum Place {
    /// In text, from 1.
    Line(usize),
    /// In NPY or Parquet, from 0.
    Row(usize),
}

impl Place {
    pub fn new(is_text: bool, number: usize) -> Self {
        if is_text { Self::Line(number) } else { Self::Row(number) }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Line(line) => write!(out, "line {line}"),
            Self::Row(row) => write!(out, "row {row}"),
        }
    }
}

/// By default, that of an array.
#[derive(Default)]
pub struct Origin {
    pub is_text: bool,
    pub lines: LineNumbers,
    pub column_names: Vec<String>,
    /// The names tell which columns to take from a later batch.
    pub has_names: bool,
    /// The ids are only the numbers of the rows that were not skipped.
    pub has_gaps_in_numbers: bool,
    /// What a later batch is held to.
    pub reading: Reading,
}

impl Origin {
    pub fn text(lines: LineNumbers) -> Self {
        Self { is_text: true, lines, ..Self::default() }
    }

    pub fn row(&self, row: usize) -> Place {
        Place::new(self.is_text, self.lines.of(row))
    }

    pub fn column(&self, column: usize) -> String {
        let name = self.column_names.get(column);
        format!("column {}", name.map_or_else(|| column.to_string(), |name| excerpt(name)))
    }
}

/// The line of each row, stored only where rows stop following line by line.
#[derive(Default)]
pub struct LineNumbers {
    /// The first row of each run, and its line.
    runs: Vec<(usize, usize)>,
    rows: usize,
}

impl LineNumbers {
    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn push(&mut self, line: usize) {
        self.start_run(self.rows, line);
        self.rows += 1;
    }

    pub fn append(&mut self, other: &Self) {
        for &(row, line) in &other.runs {
            self.start_run(self.rows + row, line);
        }
        self.rows += other.rows;
    }

    /// A warning, if some row does not follow on from the one before.
    pub fn drift(&self) -> Option<String> {
        let (_, line) = self.runs.get(1)?;
        Some(format!("Row numbers count items, not lines: the two drift apart from line {line}"))
    }

    /// Where no lines were recorded, the row itself.
    pub fn of(&self, row: usize) -> usize {
        let runs = &self.runs[..self.runs.partition_point(|&(first, _)| first <= row)];
        runs.last().map_or(row, |&(first, line)| line + (row - first))
    }

    fn start_run(&mut self, row: usize, line: usize) {
        if self.runs.last().is_none_or(|&(first, start)| start + (row - first) != line) {
            self.runs.push((row, line));
        }
    }
}
