//! The tables of `--changes` and `--dry-run`. Python's have the same columns.

use anyhow::Result;
use ostov::{Catalogue, Change, Numbering};

use super::table::{Column, Table};
use super::{Outputs, Summary};

pub struct Log {
    names: Vec<String>,
    /// Each change, after the index of its cut.
    rows: Vec<(usize, Change)>,
}

impl Log {
    pub fn of(summary: &Summary) -> Self {
        let by_cut = summary.changes.iter().enumerate();
        let rows = by_cut.flat_map(|(cut, changes)| changes.iter().map(move |&one| (cut, one)));
        Self {
            names: cuts(summary).iter().map(Numbering::to_string).collect(),
            rows: rows.collect(),
        }
    }

    pub fn table<'a>(&'a self, summary: &Summary<'a>) -> Table<'a> {
        let at = |row: usize| self.rows[row].1;
        let columns = vec![
            Column::text("cut", |row| Some(&self.names[self.rows[row].0])),
            Column::text("event", move |row| Some(at(row).event.fields().0)),
            Column::integers("cluster", move |row| Some(at(row).cluster.into())),
            Column::counts("size", move |row| at(row).size),
            Column::counts("added", move |row| at(row).added),
            Column::integers("other", move |row| at(row).event.fields().1.map(Into::into)),
            Column::some_items("bridge", summary.ids, move |row| at(row).event.fields().2),
        ];
        Table { rows: self.rows.len(), columns }
    }
}

impl Outputs {
    /// A row for each cut of each of the last items, which have these `nearest` known ones.
    pub fn write_placements(
        &self,
        summary: &Summary,
        nearest: &[Option<(usize, f64)>],
    ) -> Result<()> {
        let (cuts, known) = (cuts(summary), summary.tree.items() - nearest.len());
        let names: Vec<_> = cuts.iter().map(Numbering::to_string).collect();
        let each = cuts.len().max(1);
        let cluster = |row: usize| Some(cuts.get(row % each)?.numbers()[known + row / each].into());
        let columns = vec![
            Column::items("item", summary.ids, |row| known + row / each),
            Column::some_items("nearest", summary.ids, |row| Some(nearest[row / each]?.0)),
            Column::floats("distance", |row| Some(nearest[row / each]?.1)),
            Column::text("cut", |row| names.get(row % each).map(String::as_str)),
            Column::integers("cluster", cluster),
        ];
        self.write_table(summary, &Table { rows: nearest.len() * each, columns })
    }
}

fn cuts<'a>(summary: &Summary<'a>) -> &'a [Numbering] {
    summary.catalogue.map(Catalogue::cuts).unwrap_or_default()
}
