//! Tables whose cells are only ever equal or not: categories, and allele profiles.

use std::collections::HashMap;

use anyhow::{Result, bail, ensure};
use ostov::{Categories, Metric};

use super::NumberCells;
use crate::console::excerpt;
use crate::dataset::{Dataset, Items, Texts, spell};
use crate::read::table::cell::{Content, SKIP_INVALID, plain_number};
use crate::read::table::{Columns, Record, Role, Table};

pub fn has_words(table: &Table, columns: &Columns) -> bool {
    columns.data.iter().any(|&column| table.holds(column) == Content::Word)
}

pub fn read(mut table: Table, columns: &Columns, metric: Metric, skip: bool) -> Result<Dataset> {
    // Columns of numbers are compared by value, so that 1 is 1.0.
    let is_numeric = |column: &usize| {
        table.holds(*column) == Content::Numeral && {
            table.sample.iter().all(|row| Role::Numbers.content(row.cell(*column)) != Content::Word)
        }
    };
    // A batch follows the saved file, whatever its own few rows look like.
    let saved = columns.data.iter().zip(&table.request.settled.worded);
    let saved: HashMap<_, _> = saved.map(|(&column, &is_worded)| (column, is_worded)).collect();
    let is_numeric = |column: &usize| saved.get(column) != Some(&true) && is_numeric(column);
    let (numeric, worded): (Vec<_>, Vec<_>) = columns.data.iter().copied().partition(is_numeric);
    let labels = table.header.labels(worded.iter().copied());
    let numbers = NumberCells::new(&mut table, &numeric, skip);
    let parse = |row: &Record, cells: &mut Texts| {
        let values = (0..numeric.len()).map(|index| numbers.get(row, index));
        let Some(values) = values.collect::<Result<Option<Vec<_>>>>()? else { return Ok(false) };
        if let Some(blank) = worded.iter().position(|&column| row.word(column).is_empty()) {
            let label = excerpt(&labels[blank]);
            ensure!(skip, "{}, column {label}: the cell is empty; {SKIP_INVALID}", row.place());
            return Ok(false);
        }
        let mut values = numeric.iter().zip(values).peekable();
        for column in &columns.data {
            let value = match values.next_if(|(numeric, _)| *numeric == column) {
                Some((_, value)) => Some(value),
                None if saved.get(column) == Some(&false) => plain_number(row.word(*column)),
                None => None,
            };
            match value {
                Some(value) => cells.push(spell(value, &mut zmij::Buffer::new())),
                None => cells.push(row.word(*column)),
            }
        }
        Ok(true)
    };
    gather(table, columns, &numeric, Categories::new(columns.data.len()), metric, parse)
}

pub fn read_profiles(table: Table, columns: &Columns, metric: Metric) -> Result<Dataset> {
    let labels = table.header.labels(columns.data.iter().copied());
    let parse = |row: &Record, cells: &mut Texts| {
        for (&column, label) in columns.data.iter().zip(&labels) {
            let call = row.word(column);
            let is_plain = call.bytes().all(|byte| byte.is_ascii_digit());
            if !is_plain && Role::Calls.content(call) == Content::Word {
                bail!(
                    "{}, column {}: \"{}\" is not an allele's number or hash; write a missing call \
                     as 0, or choose the loci with --columns",
                    row.place(),
                    excerpt(label),
                    excerpt(call),
                );
            }
            cells.push(call);
        }
        Ok(true)
    };
    gather(table, columns, &columns.data, Categories::alleles(columns.data.len()), metric, parse)
}

fn gather(
    table: Table,
    columns: &Columns,
    numeric: &[usize],
    mut categories: Categories,
    metric: Metric,
    parse: impl Fn(&Record, &mut Texts) -> Result<bool> + Sync,
) -> Result<Dataset> {
    let width = columns.data.len();
    let roster = table.gather(columns, numeric, parse, |cells: Texts| {
        for start in (0..cells.len()).step_by(width) {
            categories.push_row((start..start + width).map(|index| cells.get(index)));
        }
        Ok(())
    })?;
    Ok(Dataset { items: Items::Categories { table: categories, metric }, roster })
}
