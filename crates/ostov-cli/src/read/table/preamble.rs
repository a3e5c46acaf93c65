//! What stands above a table: a title, or a line of counts.

use super::{Role, Sheet};
use crate::console::excerpt;
use crate::read::cell::Content;
use crate::read::record::Record;

const LONGEST_TITLE: usize = 20;

impl Sheet {
    /// Drops the lines above a header that are plainly not part of its table, and says so.
    pub fn drop_title(&mut self, role: Role) {
        let rows: Vec<_> = self.sample.iter().filter(|row| !row.is_remark()).collect();
        let Some(at) = title_length(&rows, role).filter(|_| self.schema().is_none()) else {
            return;
        };
        let line = rows[at].line;
        if let Some(title) = rows[..at].iter().find(|row| !row.hashed) {
            let title = excerpt(title.text.trim());
            self.notes.push(format!("Skipped a title above the header on line {line}: {title}"));
        }
        self.drop_first(self.sample.partition_point(|row| row.line < line));
    }
}

fn title_length(rows: &[&Record], role: Role) -> Option<usize> {
    let has = |row: &Record, wanted| row.cells().any(|cell| role.content(cell) == wanted);
    let names_columns = |row: &Record| {
        let is_name = |cell: &str| cell.trim().is_empty() || role.content(cell) == Content::Word;
        row.cells().all(is_name) && has(row, Content::Word)
    };
    let heads_table = |&at: &usize| {
        let (header, below) = (rows[at], rows[at + 1]);
        // Above text, only a lone cell is surely a title.
        let is_title = |row: &&Record| match has(below, Content::Numeral) {
            true => row.len() != header.len() || row.filled() < header.filled(),
            false => row.filled() == 1 && header.filled() > 1,
        };
        let heads_index = |row: &&Record| row.len() == header.len() && row.has_blank_corner();
        header.len() == below.len()
            && !rows[..at].iter().any(heads_index)
            && names_columns(header)
            && rows[..at].iter().all(|row| is_title(row) && has(row, Content::Word))
    };
    (1..rows.len().saturating_sub(1).min(LONGEST_TITLE)).find(heads_table)
}

/// A line such as `500` or `500 24`.
#[derive(Clone, Copy)]
pub struct Counts {
    pub line: usize,
    pub items: usize,
    /// Columns, or edges.
    pub second: Option<usize>,
}

impl Counts {
    pub fn of(row: &Record) -> Option<Self> {
        let second = match row.len() {
            1 => None,
            2 => Some(row.whole(1)?),
            _ => return None,
        };
        Some(Self { line: row.line, items: row.whole(0)?, second })
    }

    /// Removes the counts from the top of a sheet whose rows are wider.
    pub fn take(sheet: &mut Sheet) -> Option<Self> {
        let mut rows = sheet.sample.iter().enumerate().filter(|(_, row)| !row.hashed);
        let ((at, first), (_, next)) = (rows.next()?, rows.next()?);
        // `1,2` above longer rows is more likely a short row.
        let is_short_row = first.len() == 2 && sheet.delimiter() == Some(b',') && next.len() != 3;
        let counts = Self::of(first).filter(|_| next.width() > first.len() && !is_short_row)?;
        sheet.drop_first(at + 1);
        Some(counts)
    }
}
