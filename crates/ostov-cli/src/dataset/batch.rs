//! Items as a catalogue takes them.

use anyhow::{Result, bail, ensure};
use ostov::{Batch, Categories, Error, Metric, Rows, ValueFault};

use super::{Items, Roster, spell};

impl Items {
    /// If the catalogue `keeps_cells`, numbers become the text that a table would have for them.
    pub fn into_batch(self, roster: &Roster, keeps_cells: bool) -> Result<Batch> {
        let rows = match self {
            Self::Numbers { values, columns, metric: Metric::Alleles { .. } } if keeps_cells => {
                Rows::Categories(Categories::of_alleles(values.points(columns)?)?)
            }
            Self::Numbers { values, columns, .. } if keeps_cells => {
                Rows::Categories(cells(&values.widen()?, columns)?)
            }
            Self::Numbers { values, columns, .. } => Rows::Numbers(values.points(columns)?.into()),
            Self::Categories { table, .. } => Rows::Categories(table),
            Self::Strings { texts, .. } => Rows::Strings(texts.iter().map(Into::into).collect()),
            Self::Edges { stream, items } => Rows::Edges(*stream, items),
            Self::Forest(_) | Self::Saved(_) => {
                bail!("this is a finished tree; give the items or the edges themselves")
            }
        };
        let columns = roster.origin.has_names.then(|| roster.origin.column_names.clone());
        Ok(Batch { rows, ids: roster.lasting_ids()?, columns })
    }
}

impl Roster {
    pub fn lasting_ids(&self) -> Result<Option<Vec<String>>> {
        ensure!(
            !self.origin.has_gaps_in_numbers,
            "a saved file numbers its items without gaps, and --skip-invalid left some; give the \
             rows ids, or remove those with missing values"
        );
        Ok(self.ids.as_ref().map(|ids| ids.texts.iter().map(Into::into).collect()))
    }
}

fn cells(values: &[f64], columns: usize) -> Result<Categories, Error> {
    let mut table = Categories::new(columns);
    for (row, values) in values.chunks(columns).enumerate() {
        if let Some(column) = values.iter().position(|value| !value.is_finite()) {
            return Err(Error::BadValue {
                row,
                column,
                value: values[column],
                fault: ValueFault::NotFinite,
            });
        }
        table.push_row(values.iter().map(|&x| spell(x, &mut zmij::Buffer::new()).to_owned()));
    }
    Ok(table)
}
