//! The labels of `ostov cluster`, in each format that holds them.

use anyhow::{Result, ensure};

use super::format::TableFormat;
use super::table::{Column, Table};
use super::{Format, Outputs, Summary, npy};
use crate::dataset::{Listed, Listing};
use crate::labelling::Labelling;
use crate::read::plain_number;

impl Outputs {
    pub fn check_listing(&self, listing: Option<&Listing>) -> Result<()> {
        ensure!(
            listing.is_none() || matches!(self.format, Format::Table(_)),
            "-o: NPY holds only a label for every row, so it suits neither --append nor rows that \
             --skip-invalid left out; use .csv, .tsv, .json or .parquet"
        );
        Ok(())
    }

    /// Writes a row for each item, or each row of `listing`, and for each cut a column of
    /// labels, and then its scores.
    pub fn write_labels(&self, summary: &Summary, listing: Option<&Listing>) -> Result<()> {
        let Summary { tree, labellings, ids, .. } = *summary;
        let rows = listing.map_or(tree.items(), |listing| listing.rows);
        match self.format {
            Format::Table(format) => {
                let id = ids.and_then(|ids| ids.name.as_deref()).unwrap_or("id");
                let listed = listing.map_or(&[][..], |listing| &listing.columns);
                let mut columns: Vec<_> =
                    listed.iter().map(|own| write_back(own, format)).collect();
                if listing.is_none() {
                    columns.push(Column::items(id, ids, |row| row));
                }
                let item = |row| listing.map_or(Some(row), |listing| listing.item(row));
                // The input may be the result of an earlier run.
                let free =
                    |name: &str, before: usize| match listed.iter().any(|own| own.name == name) {
                        true => format!("{name}_{}", before + 1),
                        false => name.to_owned(),
                    };
                for (name, labelling) in Labelling::names(labellings).iter().zip(labellings) {
                    let label = move |row| Some(labelling.labels()[item(row)?].into());
                    columns.push(Column::integers(&free(name, columns.len()), label));
                    for (name, scores) in &labelling.scores {
                        let score = move |row| Some(scores[item(row)?]);
                        columns.push(Column::floats(&free(name, columns.len()), score));
                    }
                }
                self.write_table(summary, &Table { rows, columns })
            }
            Format::Npy => {
                let shape = match labellings.len() {
                    1 => vec![rows],
                    cuts => vec![rows, cuts],
                };
                let labels = (0..rows)
                    .flat_map(|row| labellings.iter().map(move |cut| i64::from(cut.labels()[row])));
                self.write(summary, |out| npy::write(&shape, labels, out))
            }
            _ => unreachable!("refused by Format::check"),
        }
    }
}

/// A column of the input as it was written or, in a format with types, as numbers if that loses
/// nothing.
fn write_back(Listed { name, cells, is_numeric }: &Listed, format: TableFormat) -> Column<'_> {
    let has_types = matches!(format, TableFormat::Json | TableFormat::Parquet);
    let is_typed = has_types && *is_numeric;
    let name = if has_types && name.is_empty() { "index" } else { name };
    let filled = || cells.iter().map(str::trim_ascii).filter(|cell| !cell.is_empty());
    // Such as a postcode.
    let is_padded = |cell: &str| matches!(cell.as_bytes(), [b'0', b'0'..=b'9', ..]);
    let integer = move |cell: &str| cell.parse().ok().filter(|_| !is_padded(cell));
    let float =
        move |cell| plain_number(cell).filter(|value| value.is_finite() && !is_padded(cell));
    if is_typed && filled().all(|cell| integer(cell).is_some()) {
        Column::integers(name, move |row| integer(cells.get(row).trim_ascii()))
    } else if is_typed && filled().all(|cell| float(cell).is_some()) {
        Column::floats(name, move |row| float(cells.get(row).trim_ascii()))
    } else {
        Column::text(name, |row| Some(cells.get(row)))
    }
}
