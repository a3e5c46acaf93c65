//! A JSON array with an object for each row, one to a line.

use std::io::{self, Write};

use serde_json::{json, to_writer};

use super::{Cells, Table};
use crate::write::destination::Sink;

pub fn write(table: &Table, out: &mut Sink) -> io::Result<()> {
    let names = table.distinct_names().into_iter().enumerate();
    let keys: Vec<_> = names
        .map(|(index, name)| format!("{}{}:", if index == 0 { "" } else { "," }, json!(name)))
        .collect();
    out.write_all(b"[")?;
    for row in 0..table.rows {
        out.write_all(if row == 0 { b"\n{" } else { b",\n{" })?;
        for (key, column) in keys.iter().zip(&table.columns) {
            out.write_all(key.as_bytes())?;
            match &column.cells {
                Cells::Text(cell) => to_writer(&mut *out, &cell(row))?,
                Cells::Integers(cell) => to_writer(&mut *out, &cell(row))?,
                Cells::Marks(cell) => to_writer(&mut *out, &cell(row))?,
                Cells::Floats(cell) => to_writer(&mut *out, &cell(row))?,
            }
        }
        out.write_all(b"}")?;
    }
    out.write_all(b"\n]\n")
}
