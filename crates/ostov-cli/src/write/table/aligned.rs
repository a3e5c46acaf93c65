//! A short table, for people at a terminal.

use std::io::{self, Write};
use std::iter::once;

use super::{Cells, Column, Table};
use crate::console::excerpt;
use crate::write::destination::Sink;

pub fn write(table: &Table, out: &mut Sink) -> io::Result<()> {
    let mut lines = vec![String::new(); table.rows + 1];
    for Column { name, cells } in &table.columns {
        let texts = (0..table.rows).map(|row| text(cells, row).unwrap_or_default());
        let texts: Vec<_> = once(excerpt(name)).chain(texts).collect();
        let width = texts.iter().map(|text| text.chars().count()).max().unwrap_or(0);
        for (line, text) in lines.iter_mut().zip(texts) {
            *line += &match cells {
                Cells::Text(_) | Cells::Marks(_) => format!("{text:<width$}  "),
                Cells::Integers(_) | Cells::Floats(_) => format!("{text:>width$}  "),
            };
        }
    }
    lines.iter().try_for_each(|line| writeln!(out, "{}", line.trim_end()))
}

fn text(cells: &Cells, row: usize) -> Option<String> {
    match cells {
        Cells::Text(cell) => cell(row).map(excerpt),
        Cells::Integers(cell) => cell(row).map(|number| number.to_string()),
        // Every digit, since a threshold that is rounded down gives another cut.
        Cells::Floats(cell) => cell(row).map(|number| format!("{number:?}")),
        Cells::Marks(cell) => cell(row)?.then(|| "*".into()),
    }
}
