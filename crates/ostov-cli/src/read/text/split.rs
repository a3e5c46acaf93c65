//! Lines split into cells.

use std::borrow::Cow;

use anyhow::{Result, ensure};
use csv_core::ReadFieldResult;

use super::Block;
use super::blocks::count_lines;
use super::delimiter::{NONE, SPACES, WORDS};
use super::marks::Marks;
use crate::read::limits::{CELL_MIB, COLUMNS};
use crate::read::record::{Record, Visit, is_remark};

impl Block {
    /// Visits the records, but not empty lines. If the block ends inside quotes, returns the record
    /// that is unfinished.
    pub fn each_record(&self, delimiter: u8, visit: &mut Visit) -> Result<Option<Self>> {
        let has_quotes = delimiter != WORDS;
        let delimiter = if has_quotes { delimiter } else { SPACES };
        let mut text = Cow::from(self.text()?);
        if delimiter == SPACES && text.contains('\t') {
            text = text.replace('\t', " ").into();
        }
        // The text has no NUL.
        let mark = if delimiter == NONE { 0 } else { delimiter };
        let parser = csv_core::ReaderBuilder::new().delimiter(mark).build();
        let marks = Marks::new(text.as_bytes(), delimiter);
        let mut splitter = Splitter { delimiter, has_quotes, marks, parser, unquoted: Vec::new() };
        let mut record = Record { line: self.first_line(), ..Record::default() };
        let mut offset = 0;
        while offset < text.len() {
            let rest = &text[offset..];
            let Some(length) = splitter.split(rest, offset, &mut record)? else {
                ensure!(rest.len() <= CELL_MIB << 20, stray_quote(record.line));
                return Ok(Some(Self::new(rest, record.line)));
            };
            ensure!(
                length <= CELL_MIB << 20 || record.cells().all(|cell| cell.len() <= CELL_MIB << 20),
                "line {} has a cell longer than {CELL_MIB} MiB",
                record.line
            );
            // A lone "" is how a missing value is written in a table of one column.
            record.blank = record.width() == 0 && !(record.quoted && record.len() == 1);
            if !record.blank || record.len() > 1 {
                visit(&record)?;
            }
            record.line += if record.quoted { count_lines(&rest.as_bytes()[..length]) } else { 1 };
            offset += length;
        }
        Ok(None)
    }

    /// The error for an unfinished record that nothing follows.
    pub fn never_finished(&self) -> anyhow::Error {
        anyhow::Error::msg(stray_quote(self.first_line()))
    }
}

struct Splitter<'a> {
    delimiter: u8,
    has_quotes: bool,
    marks: Marks<'a>,
    parser: csv_core::Reader,
    unquoted: Vec<u8>,
}

impl<'a> Splitter<'a> {
    /// Fills `record` from the start of `text`, which is at `offset` in the block, and returns the
    /// length taken. Lines with no quotes are split here, several times as fast as by the parser.
    #[inline]
    fn split(
        &mut self,
        text: &'a str,
        offset: usize,
        record: &mut Record<'a>,
    ) -> Result<Option<usize>> {
        record.cells.clear();
        (record.quoted, record.hashed) = (false, text.starts_with('#'));
        let (bytes, mut start, mut is_first_quote) = (text.as_bytes(), 0, true);
        while let Some(mark) = self.marks.next() {
            let end = mark - offset;
            if bytes[end] == b'"' {
                if is_first_quote && self.has_quoting(text) {
                    let length = self.split_quoted(bytes, record)?;
                    self.marks.move_to(offset + length.unwrap_or(0));
                    return Ok(length);
                }
                is_first_quote = false;
                continue;
            }
            if end > start || self.delimiter != SPACES {
                push_cell(record, start, end)?;
            }
            start = end + 1;
            if bytes[end] == b'\n' {
                record.text = text[..end].into();
                break;
            }
        }
        Ok(Some(start))
    }

    /// A mark means nothing in a comment, or as the word of a word vector.
    fn has_quoting(&self, text: &str) -> bool {
        let is_word_vector = || {
            let line = text.lines().next().unwrap_or_default().trim_end();
            line.ends_with(|last: char| last.is_ascii_digit()) && line.rfind('"') == Some(0)
        };
        let is_word = self.delimiter == SPACES && text.starts_with('"') && is_word_vector();
        self.has_quotes && !is_remark(text) && !is_word
    }

    /// The parser accepts any quoting, so a stray mark would swallow rows. That is refused here.
    #[inline(never)]
    fn split_quoted(&mut self, bytes: &[u8], record: &mut Record) -> Result<Option<usize>> {
        record.cells.clear();
        record.quoted = true;
        self.unquoted.resize(self.unquoted.len().max(bytes.len()), 0);
        let (mut read, mut written) = (0, 0);
        loop {
            let rest = &bytes[read..];
            let (result, taken, made) = self.parser.read_field(rest, &mut self.unquoted[written..]);
            let ReadFieldResult::Field { record_end } = result else { return Ok(None) };
            let cell = &rest[..taken - 1];
            let is_closed = !cell.starts_with(b"\"") || cell.trim_ascii_end().ends_with(b"\"");
            ensure!(is_closed, stray_quote(record.line));
            if !cell.is_empty() || self.delimiter != SPACES {
                push_cell(record, written, written + made)?;
            }
            (read, written) = (read + taken, written + made);
            if record_end {
                record.text = str::from_utf8(&self.unquoted[..written])?.to_owned().into();
                return Ok(Some(read));
            }
        }
    }
}

#[inline]
fn push_cell(record: &mut Record, start: usize, end: usize) -> Result<()> {
    ensure!(record.len() < COLUMNS, "line {} has more than {COLUMNS} columns", record.line);
    record.cells.push(start..end);
    Ok(())
}

fn stray_quote(line: usize) -> String {
    format!(
        "line {line}: a cell opens with a quotation mark but does not end with one; \
         put the whole cell in quotes and double the marks inside it"
    )
}
