//! Lines split into cells.

use std::ops::Range;

use anyhow::{Result, ensure};
use csv_core::ReadFieldResult;

use super::delimiter::SPACES;
use super::lines::Lines;

const SAMPLE_RECORDS: usize = 1000;
const SAMPLE_BYTES: usize = 1 << 22;

#[derive(Default)]
pub struct Record {
    /// The line on which it starts.
    pub line: usize,
    /// It holds a quotation mark.
    pub quoted: bool,
    /// It starts with `#`, so it may be a comment.
    pub hashed: bool,
    text: String,
    cells: Vec<Range<usize>>,
}

impl Record {
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// A cell as it was written, or nothing beyond the last.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |range| &self.text[range.clone()])
    }

    /// The number of cells, leaving out blank ones at the end.
    pub fn width(&self) -> usize {
        let is_filled = |&column: &usize| !self.cell(column).trim_ascii().is_empty();
        (0..self.len()).rfind(is_filled).map_or(0, |last| last + 1)
    }

    /// It starts as comments do, and as ids such as `#12` do not.
    pub fn is_remark(&self) -> bool {
        self.hashed && self.text.trim_start_matches('#').starts_with(' ')
    }
}

pub struct Records {
    lines: Lines,
    delimiter: u8,
    parser: csv_core::Reader,
}

impl Records {
    pub fn new(lines: Lines, delimiter: u8) -> Self {
        let parser = csv_core::ReaderBuilder::new().delimiter(delimiter).build();
        Self { lines, delimiter, parser }
    }

    /// The first records: enough to judge the layout by.
    pub fn sample(&mut self) -> Result<Vec<Record>> {
        let (mut sample, mut size, mut record) = (Vec::new(), 0, Record::default());
        let wanted =
            |records, size| records < 3 || (records < SAMPLE_RECORDS && size < SAMPLE_BYTES);
        while wanted(sample.len(), size) && self.read(&mut record)? {
            size += record.text.len();
            sample.push(std::mem::take(&mut record));
        }
        Ok(sample)
    }

    /// Replaces `record` with the next one that is not blank. False when there are no more.
    pub fn read(&mut self, record: &mut Record) -> Result<bool> {
        while self.lines.read(&mut record.text)? {
            record.line = self.lines.number();
            record.hashed = record.text.starts_with('#');
            record.quoted = memchr::memchr(b'"', record.text.as_bytes()).is_some();
            record.cells.clear();
            if self.delimiter == SPACES && record.text.contains('\t') {
                record.text = record.text.replace('\t', " ");
            }
            if record.quoted && !record.is_remark() {
                self.split_quoted(record)?;
            } else {
                self.split_plain(record);
            }
            if self.delimiter == SPACES {
                record.cells.retain(|cell| !cell.is_empty());
            }
            // A lone "" is how a missing value is written in a table of one column.
            if record.width() > 0 || (record.quoted && record.len() == 1) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Several times as fast as the parser, for the lines that do not need it.
    fn split_plain(&self, record: &mut Record) {
        let mut start = 0;
        for end in memchr::memchr_iter(self.delimiter, record.text.as_bytes()) {
            record.cells.push(start..end);
            start = end + 1;
        }
        record.cells.push(start..record.text.len());
    }

    /// The parser accepts any quoting, so a stray mark would swallow rows. That is refused here.
    fn split_quoted(&mut self, record: &mut Record) -> Result<()> {
        let first_line = record.line;
        let stray_quote = || {
            format!(
                "line {first_line}: a cell opens with a quotation mark but does not end with one; \
                 put the whole cell in quotes and double the marks inside it"
            )
        };
        let line = &mut record.text;
        line.push('\n');
        let mut cells = vec![0; line.len()];
        let (mut read, mut written, mut cell_start) = (0, 0, 0);
        let mut in_quotes = line.starts_with('"');
        loop {
            let rest = &line.as_bytes()[read..];
            let (result, taken, made) = self.parser.read_field(rest, &mut cells[written..]);
            read += taken;
            written += made;
            let ReadFieldResult::Field { record_end } = result else {
                ensure!(self.lines.read(line)?, stray_quote());
                line.push('\n');
                cells.resize(written + line.len() + 1, 0);
                read = 0;
                continue;
            };
            ensure!(
                !in_quotes || rest[..taken - 1].trim_ascii_end().ends_with(b"\""),
                stray_quote()
            );
            record.cells.push(cell_start..written);
            if record_end {
                break;
            }
            cell_start = written;
            in_quotes = line.as_bytes()[read] == b'"';
        }
        cells.truncate(written);
        record.text = String::from_utf8(cells)?;
        Ok(())
    }
}
