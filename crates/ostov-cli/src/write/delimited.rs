//! CSV and TSV.

use std::io::{self, Write};

use crate::dataset::Ids;

const BLOCK_BYTES: usize = 1 << 16;

/// Takes a table cell by cell.
pub struct Table<'a> {
    out: &'a mut dyn Write,
    /// Every cell is followed by the delimiter, until the row ends.
    block: Vec<u8>,
    delimiter: u8,
    guard_formulas: bool,
    guarded: usize,
}

impl<'a> Table<'a> {
    pub fn new(out: &'a mut dyn Write, delimiter: u8, guard_formulas: bool) -> Self {
        Self { out, block: Vec::new(), delimiter, guard_formulas, guarded: 0 }
    }

    /// An item's id, or its row number if there are no ids.
    pub fn item(&mut self, ids: Option<&Ids>, row: usize) {
        match ids {
            Some(ids) => self.text(ids.get(row)),
            None => self.integer(row),
        }
    }

    pub fn integer(&mut self, number: impl itoa::Integer) {
        self.cell(itoa::Buffer::new().format(number));
    }

    /// The shortest digits that read back as the same float64.
    pub fn float(&mut self, number: f64) {
        self.cell(zmij::Buffer::new().format(number));
    }

    pub fn text(&mut self, text: &str) {
        if self.guard_formulas && is_formula(text) {
            self.guarded += 1;
            self.quote_if_needed(&format!("'{text}"));
        } else {
            self.quote_if_needed(text);
        }
    }

    pub fn end_row(&mut self) -> io::Result<()> {
        self.block.pop();
        self.block.push(b'\n');
        if self.block.len() >= BLOCK_BYTES {
            self.flush()?;
        }
        Ok(())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.write_all(&self.block)?;
        self.block.clear();
        Ok(())
    }

    /// How many cells were kept from becoming formulas.
    pub fn guarded(&self) -> usize {
        self.guarded
    }

    fn quote_if_needed(&mut self, text: &str) {
        if text.bytes().any(|byte| byte == self.delimiter || matches!(byte, b'"' | b'\n' | b'\r')) {
            self.cell(&format!("\"{}\"", text.replace('"', "\"\"")));
        } else {
            self.cell(text);
        }
    }

    fn cell(&mut self, text: &str) {
        self.block.extend_from_slice(text.as_bytes());
        self.block.push(self.delimiter);
    }
}

fn is_formula(text: &str) -> bool {
    let text = text.trim_ascii_start();
    text.len() > 1
        && text.starts_with(['=', '+', '-', '@'])
        && !text.parse().is_ok_and(f64::is_finite)
}
