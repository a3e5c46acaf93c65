//! The result of `ostov tree`, in each format that can hold it.

use anyhow::{Result, bail, ensure};
use ostov::Tree;

use super::format::USE_EDGES;
use super::table::{Column, Table};
use super::{Format, Outputs, Summary, graphml, newick, npy};
use crate::console::excerpt;

impl Outputs {
    pub fn write_tree(&self, summary: &Summary) -> Result<()> {
        let Summary { tree, ids, .. } = *summary;
        let edges = tree.edges();
        let weight = if is_similarity(tree) { "similarity" } else { "distance" };
        match self.format {
            Format::Table(format) => {
                let columns = vec![
                    Column::items("source", ids, |row| edges[row].low as usize),
                    Column::items("target", ids, |row| edges[row].high as usize),
                    Column::floats(weight, |row| Some(edges[row].weight)),
                ];
                self.write_table(summary, &Table { rows: edges.len(), columns }, format)
            }
            Format::GraphMl => {
                check_ids(summary, "GraphML", graphml::can_hold)?;
                self.write(summary, |out| graphml::write(tree, ids, weight, out))
            }
            Format::Newick => {
                check_heights(summary)?;
                check_ids(summary, "Newick", newick::can_hold)?;
                self.write(summary, |out| newick::write(tree, ids, out))
            }
            Format::Npy => {
                check_heights(summary)?;
                let parts = tree.parts();
                ensure!(
                    parts == 1,
                    "-o: a linkage matrix holds one tree, and this is a forest of {parts} parts; \
                     use .nwk, or {USE_EDGES}"
                );
                let merges = tree.linkage()?.into_iter().flatten();
                self.write(summary, |out| npy::write(&[edges.len(), 4], merges, out))
            }
        }
    }
}

pub fn is_similarity(_tree: &Tree) -> bool {
    false
}

/// A dendrogram rises from its leaves at 0.
fn check_heights(summary: &Summary) -> Result<()> {
    Format::Newick.check(&crate::settings::Task::Tree, is_similarity(summary.tree))?;
    match summary.tree.edges().first() {
        Some(edge) if edge.weight < 0.0 => bail!(
            "-o: a dendrogram has no negative distances, and {} and {} are at {:?}; {USE_EDGES}",
            summary.name(edge.low as usize),
            summary.name(edge.high as usize),
            edge.weight,
        ),
        _ => Ok(()),
    }
}

/// An id is written unchanged or not at all.
fn check_ids(summary: &Summary, format: &str, can_hold: impl Fn(char) -> bool) -> Result<()> {
    let Some(ids) = summary.ids else { return Ok(()) };
    for id in (0..summary.tree.items()).map(|row| ids.get(row)) {
        if let Some(letter) = id.chars().find(|&letter| !can_hold(letter)) {
            bail!(
                "-o: {format} cannot hold the character {letter:?} in the id {}; remove it, or \
                 use .csv, .tsv, .json or .parquet",
                excerpt(id)
            );
        }
    }
    Ok(())
}
