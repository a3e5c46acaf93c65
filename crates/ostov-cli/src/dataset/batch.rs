//! Items as a catalogue takes them.

use anyhow::{Result, bail, ensure};
use ostov::{Batch, Categories, Error, Metric, Points, Rows, ValueFault};

use super::{Items, Roster, spell};

impl Items {
    /// If the catalogue `keeps_cells`, numbers become the text that a table would have for them.
    pub fn into_batch(self, roster: &Roster, keeps_cells: bool) -> Result<Batch> {
        let rows = match self {
            Self::Numbers { values, columns, metric } if keeps_cells => {
                Rows::Categories(cells(values.points(columns)?, &values.widen()?, metric)?)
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

fn cells(points: Points, values: &[f64], metric: Metric) -> Result<Categories, Error> {
    let (columns, are_calls) = (points.columns(), matches!(metric, Metric::Alleles { .. }));
    let fault = |value: f64| match value {
        _ if !value.is_finite() => Some(ValueFault::NotFinite),
        _ => (are_calls && (value < 0.0 || value.fract() != 0.0)).then_some(ValueFault::NotAllele),
    };
    let mut table = if are_calls { Categories::alleles(columns) } else { Categories::new(columns) };
    for (row, values) in values.chunks(columns).enumerate() {
        for (column, &value) in values.iter().enumerate() {
            fault(value)
                .map_or(Ok(()), |fault| Err(Error::BadValue { row, column, value, fault }))?;
        }
        table.push_row(values.iter().map(|&x| spell(x, &mut zmij::Buffer::new()).to_owned()));
    }
    Ok(table)
}
