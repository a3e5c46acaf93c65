//! Tables of numbers.

use anyhow::{Result, bail, ensure};
use ostov::{Metric, names};

use crate::console::{excerpt, list};
use crate::dataset::{Dataset, Items, Numbers};
use crate::read::cell::{self, Content};
use crate::read::notation::Notation;
use crate::read::record::Record;
use crate::read::table::{Columns, Table};

pub fn read(mut table: Table, columns: &Columns, metric: Metric, skip: bool) -> Result<Dataset> {
    let cells = NumberCells::new(&mut table, &columns.data, skip)?;
    let mut numbers = Numbers::default();
    let roster = table.gather(
        columns,
        &columns.data,
        |row, values: &mut Vec<f64>| {
            let start = values.len();
            for index in 0..columns.data.len() {
                let Some(value) = cells.get(row, index)? else {
                    values.truncate(start);
                    return Ok(false);
                };
                values.push(value);
            }
            Ok(true)
        },
        |values| {
            numbers.extend(&values);
            Ok(())
        },
    )?;
    let items = Items::Numbers { values: numbers.finish(), columns: columns.data.len(), metric };
    Ok(Dataset { items, roster })
}

/// Reads the numbers in some of a table's columns.
pub struct NumberCells<'a> {
    columns: &'a [usize],
    labels: Vec<String>,
    notation: Notation,
    skip_invalid: bool,
}

impl<'a> NumberCells<'a> {
    pub fn new(table: &mut Table, columns: &'a [usize], skip_invalid: bool) -> Result<Self> {
        let labels = table.header.labels(columns.iter().copied());
        Ok(Self { columns, labels, notation: table.notation(columns)?, skip_invalid })
    }

    /// The finite number in one of those columns, or `None` if the row is to be skipped.
    #[inline]
    pub fn get(&self, row: &Record, index: usize) -> Result<Option<f64>> {
        match row.number(self.columns[index], self.notation) {
            Some(value) if value.is_finite() => Ok(Some(value)),
            value => self.skip_or_refuse(row, index, value).map(|()| None),
        }
    }

    #[cold]
    fn skip_or_refuse(&self, row: &Record, index: usize, value: Option<f64>) -> Result<()> {
        let text = row.cell(self.columns[index]);
        if self.skip_invalid && (value.is_some() || cell::content(text) == Content::Missing) {
            return Ok(());
        }
        let fault = cell::fault(text, value, self.notation);
        let other = match cell::content(text) {
            Content::Word => "; if the column is not data, choose with --columns and --id",
            _ => "",
        };
        bail!("{}, column {}: {fault}{other}", row.place(), excerpt(&self.labels[index]))
    }
}

/// Latitude, then longitude: by their names, or else in the order given.
pub fn place_columns(table: &mut Table) -> Result<Columns> {
    let named = table.named_columns()?;
    let is_named = !named.is_empty();
    let among = if is_named { named.clone() } else { table.usable().collect() };
    let labels = table.header.labels(among.iter().copied());
    if let Some(found) = names::place_columns(&labels).filter(|_| named.len() <= 2) {
        return table.columns(found.map(|index| among[index]).to_vec());
    }
    let columns = table.columns(named)?;
    ensure!(
        columns.data.len() == 2 && (is_named || !table.header.present),
        "haversine needs a latitude and a longitude, which are not clear among {}; name the two, \
         in that order, with --columns",
        list(&labels)
    );
    table.notes.push("The first column is read as latitude, and the second as longitude".into());
    Ok(columns)
}
