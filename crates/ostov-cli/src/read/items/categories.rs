//! Tables whose cells are only ever equal or not: categories, and allele profiles.

use std::collections::HashMap;

use anyhow::{Result, bail, ensure};
use ostov::{Categories, Metric};

use super::NumberCells;
use crate::console::excerpt;
use crate::dataset::{Dataset, Items, Texts, spell};
use crate::read::cell::{Content, SKIP_INVALID};
use crate::read::record::Record;
use crate::read::table::{Columns, Role, Table};

const FIRST_ROUNDED: f64 = (1u64 << 53) as f64;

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
    let settled = &table.request.settled;
    let by_name: HashMap<_, _> = settled.columns.iter().zip(&settled.worded).collect();
    let saved = columns.data.iter().zip(&settled.worded).map(|(&column, in_order)| {
        // Only --columns can put them in another order.
        let is_named = table.header.present && !table.request.layout.columns.is_empty();
        let named = by_name.get(&table.header.label(column)).filter(|_| is_named);
        (column, *named.copied().unwrap_or(in_order))
    });
    let saved: HashMap<_, _> = saved.collect();
    let is_numeric = |column: &usize| {
        saved.get(column).map_or_else(|| is_numeric(column), |is_worded| !is_worded)
    };
    let (numeric, worded): (Vec<_>, Vec<_>) = columns.data.iter().copied().partition(is_numeric);
    let labels = table.header.labels(worded.iter().copied());
    let numbers = NumberCells::new(&mut table, &numeric, skip)?;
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
            match values.next_if(|(numeric, _)| *numeric == column) {
                Some((_, value)) => cells.push(spell(value, &mut zmij::Buffer::new())),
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
            ensure!(
                !row.floats.get(column).is_some_and(|&hash| hash >= FIRST_ROUNDED),
                "{}, column {}: a hash stored as a float has lost its last digits; save the calls \
                 as integers or text",
                row.place(),
                excerpt(label),
            );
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
