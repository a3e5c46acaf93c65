//! The labels of `ostov cluster`, in each format that holds them.

use anyhow::Result;

use super::table::{Column, Table};
use super::{Format, Outputs, Summary, npy};

impl Outputs {
    /// Writes a row for each item, and for each clustering a column with one of `names`.
    pub fn write_labels(&self, summary: &Summary, names: &[String]) -> Result<()> {
        let Summary { tree, clusterings, ids } = *summary;
        let rows = tree.items();
        match self.format {
            Format::Table(format) => {
                let id = ids.and_then(|ids| ids.name.as_deref()).unwrap_or("id");
                let mut columns = vec![Column::items(id, ids, |row| row)];
                for (name, clustering) in names.iter().zip(clusterings) {
                    let labels = clustering.labels();
                    columns.push(Column::integers(name, |row| Some(labels[row].into())));
                }
                self.write_table(summary, &Table { rows, columns }, format)
            }
            Format::Npy => {
                let shape = match clusterings.len() {
                    1 => vec![rows],
                    cuts => vec![rows, cuts],
                };
                let labels = (0..rows).flat_map(|row| {
                    clusterings.iter().map(move |clustering| i64::from(clustering.labels()[row]))
                });
                self.write(summary, |out| npy::write(&shape, labels, out))
            }
            Format::Newick | Format::GraphMl => unreachable!("refused by Format::check"),
        }
    }
}
