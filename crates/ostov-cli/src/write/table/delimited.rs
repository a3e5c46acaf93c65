//! CSV and TSV.

use std::io::{self, Write};

use super::{Cells, Table};
use crate::write::destination::Sink;

/// Returns how many cells were kept from becoming formulas.
pub fn write(
    table: &Table,
    delimiter: u8,
    guard_formulas: bool,
    out: &mut Sink,
) -> io::Result<usize> {
    let mut guarded = 0;
    let mut write_text = |text: &str, out: &mut Sink| {
        if guard_formulas && is_formula(text) {
            guarded += 1;
            return quote_if_needed(&format!("'{text}"), delimiter, out);
        }
        quote_if_needed(text, delimiter, out)
    };
    let after = |column| [if column + 1 == table.columns.len() { b'\n' } else { delimiter }];

    for (index, column) in table.columns.iter().enumerate() {
        write_text(&column.name, out)?;
        out.write_all(&after(index))?;
    }
    let (mut integer, mut float) = (itoa::Buffer::new(), zmij::Buffer::new());
    for row in 0..table.rows {
        for (index, column) in table.columns.iter().enumerate() {
            match &column.cells {
                Cells::Text(cell) => write_text(cell(row).unwrap_or_default(), out)?,
                Cells::Integers(cell) => {
                    out.write_all(cell(row).map_or("", |n| integer.format(n)).as_bytes())?;
                }
                Cells::Marks(cell) => write!(out, "{}", cell(row) == Some(true))?,
                // The shortest digits that read back as the same float64.
                Cells::Floats(cell) => {
                    out.write_all(cell(row).map_or("", |x| float.format(x)).as_bytes())?;
                }
            }
            out.write_all(&after(index))?;
        }
    }
    Ok(guarded)
}

fn quote_if_needed(text: &str, delimiter: u8, out: &mut Sink) -> io::Result<()> {
    if text.bytes().any(|byte| byte == delimiter || matches!(byte, b'"' | b'\n' | b'\r')) {
        write!(out, "\"{}\"", text.replace('"', "\"\""))
    } else {
        out.write_all(text.as_bytes())
    }
}

fn is_formula(text: &str) -> bool {
    let text = text.trim_ascii_start();
    text.len() > 1
        && text.starts_with(['=', '+', '-', '@'])
        && !text.replacen(',', ".", 1).parse().is_ok_and(f64::is_finite)
}
