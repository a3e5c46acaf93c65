//! The tables of `ostov scan`, `ostov explain` and `--clusters`. Python's have the same columns.

use anyhow::Result;
use ostov::{Candidate, Outline, Path};

use super::table::{Column, Table};
use super::{Outputs, Summary};
use crate::labelling::Labelling;

impl Outputs {
    pub fn write_scan(&self, summary: &Summary, cuts: &[Candidate]) -> Result<()> {
        let columns = vec![
            Column::counts("n_clusters", |row| cuts[row].clusters),
            Column::counts("major", |row| cuts[row].major),
            Column::floats("threshold", |row| Some(cuts[row].threshold)),
            Column::floats("spacing", |row| cuts[row].spacing),
            Column::floats("gap", |row| cuts[row].gap),
            Column::floats("clear_gap", |row| cuts[row].clear_gap),
            Column::counts("largest", |row| cuts[row].largest),
            Column::counts("singletons", |row| cuts[row].singletons),
            Column::marks("widest", |row| cuts[row].is_widest),
        ];
        self.write_table(summary, &Table { rows: cuts.len(), columns })
    }

    /// With no path, the table has no rows.
    pub fn write_path(&self, summary: &Summary, path: Option<&Path>) -> Result<()> {
        let (items, weights) = path.map(|path| (&*path.items, &*path.weights)).unwrap_or_default();
        let columns = vec![
            Column::items("source", summary.ids, |row| items[row]),
            Column::items("target", summary.ids, |row| items[row + 1]),
            Column::floats("weight", |row| Some(weights[row])),
            Column::marks("weakest", |row| path.and_then(|path| path.weakest) == Some(row)),
        ];
        self.write_table(summary, &Table { rows: weights.len(), columns })
    }
}

pub struct Outlines {
    /// The label column of each cut.
    names: Vec<String>,
    /// Each cluster, after the index of its cut.
    rows: Vec<(usize, Outline)>,
}

impl Outlines {
    pub fn of(summary: &Summary) -> Result<Self> {
        let mut rows = Vec::new();
        for (cut, labelling) in summary.labellings.iter().enumerate() {
            rows.extend(
                summary.tree.outlines(labelling.labels())?.into_iter().map(|one| (cut, one)),
            );
        }
        Ok(Self { names: Labelling::names(summary.labellings), rows })
    }

    pub fn table<'a>(&'a self, summary: &Summary<'a>) -> Table<'a> {
        let at = |row: usize| &self.rows[row].1;
        let cut = Column::text("cut", |row| Some(&self.names[self.rows[row].0]));
        let columns = (self.names.len() > 1).then_some(cut).into_iter().chain([
            Column::integers("label", move |row| Some(at(row).label.into())),
            Column::counts("size", move |row| at(row).size),
            Column::items("representative", summary.ids, move |row| at(row).representative),
            Column::floats("longest_edge", move |row| at(row).longest_edge),
            Column::integers("nearest", move |row| Some(at(row).nearest?.label.into())),
            Column::floats("distance", move |row| Some(at(row).nearest?.distance)),
        ]);
        Table { rows: self.rows.len(), columns: columns.collect() }
    }
}
