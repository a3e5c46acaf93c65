//! What a reader hands on: the numbers, the ids, and where in the file each came from.

use ostov::{Element, Points};

use crate::console::excerpt;

pub struct Dataset {
    pub values: Box<dyn Values>,
    pub columns: usize,
    /// Without them, items go by their row numbers.
    pub ids: Option<Ids>,
    pub origin: Origin,
    /// The rows could as well be pairs of items with their distances.
    pub resembles_edges: bool,
    /// How the file was understood, for people.
    pub notes: Vec<String>,
}

/// Row-major numbers, kept in the type that the file gave them.
pub trait Values {
    fn points(&self, columns: usize) -> Result<Points<'_>, ostov::Error>;
}

impl<T: Element> Values for Vec<T> {
    fn points(&self, columns: usize) -> Result<Points<'_>, ostov::Error> {
        Points::new(self, columns)
    }
}

/// A column of ids, end to end in one string.
pub struct Ids {
    /// The column's name in the header, if it has one.
    pub name: Option<String>,
    text: String,
    ends: Vec<usize>,
}

impl Ids {
    pub fn new(name: Option<String>) -> Self {
        Self { name, text: String::new(), ends: Vec::new() }
    }

    pub fn push(&mut self, id: &str) {
        self.text.push_str(id);
        self.ends.push(self.text.len());
    }

    pub fn get(&self, row: usize) -> &str {
        let start = row.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.text[start..self.ends[row]]
    }
}

/// Turns the library's row and column numbers into places that a user can find.
pub enum Origin {
    Array,
    Text { lines: LineNumbers, column_names: Vec<String> },
}

impl Origin {
    pub fn row(&self, row: usize) -> String {
        match self {
            Self::Array => format!("row {row}"),
            Self::Text { lines, .. } => format!("line {}", lines.of(row)),
        }
    }

    pub fn column(&self, column: usize) -> String {
        match self {
            Self::Array => format!("column {column}"),
            Self::Text { column_names, .. } => format!("column {}", excerpt(&column_names[column])),
        }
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
    pub fn push(&mut self, line: usize) {
        if self.runs.last().is_none_or(|&(row, first)| first + (self.rows - row) != line) {
            self.runs.push((self.rows, line));
        }
        self.rows += 1;
    }

    /// The line of the first row that does not follow on from the one before.
    pub fn first_after_gap(&self) -> Option<usize> {
        self.runs.get(1).map(|&(_, line)| line)
    }

    fn of(&self, row: usize) -> usize {
        let run = self.runs.partition_point(|&(first, _)| first <= row) - 1;
        let (first, line) = self.runs[run];
        line + (row - first)
    }
}
