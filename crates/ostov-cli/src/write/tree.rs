//! The result of `ostov tree`, in each format that can hold it.

use anyhow::{Result, bail, ensure};

use super::format::USE_EDGES;
use super::table::{Column, Table};
use super::{Format, Outputs, Summary, graphml, newick, npy};
use crate::console::excerpt;
use crate::settings::Task;

impl Outputs {
    pub fn write_tree(&self, summary: &Summary) -> Result<()> {
        let Summary { tree, ids, .. } = *summary;
        let edges = tree.edges();
        let similarity = tree.weighting().similarity;
        self.format.check(&Task::Tree, similarity)?;
        let weight = if similarity { "similarity" } else { "distance" };
        match self.format {
            Format::Table(_) => {
                let columns = vec![
                    Column::items("source", ids, |row| edges[row].low as usize),
                    Column::items("target", ids, |row| edges[row].high as usize),
                    Column::floats(weight, |row| Some(edges[row].weight)),
                ];
                self.write_table(summary, &Table { rows: edges.len(), columns })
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
            Format::Svg | Format::Png | Format::Html => unreachable!("only a report has these"),
        }
    }
}

/// A dendrogram rises from its leaves at 0.
fn check_heights(summary: &Summary) -> Result<()> {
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

#[cfg(test)]
mod tests {
    use ostov::{Builder, Graph};

    use super::*;
    use crate::write::Destination;

    /// Writes the forest 0-1-2, 4-5, which leaves 3 alone.
    fn forest_as(name: &str, weights: [f64; 3], similarity: bool) -> Result<String> {
        let graph = Graph::new(&[0_u32, 1, 4], &[1, 2, 5], &weights)?;
        let tree = Builder::new().similarity(similarity).spanning_forest(graph)?;
        let folder = tempfile::tempdir()?;
        let path = folder.path().join(name);
        let (format, result) = (Format::of(&path)?, Destination::File(path.clone()));
        let outputs = Outputs {
            result,
            summary: None,
            clusters: None,
            changes: None,
            store: None,
            format,
            guard_formulas: true,
        };
        outputs.write_tree(&Summary::new(&tree, None))?;
        Ok(std::fs::read_to_string(path)?)
    }

    #[test]
    fn a_forest_keeps_its_isolated_items() {
        let write = |name| forest_as(name, [1., 3., 2.], false);
        assert_eq!(write("a.nwk").unwrap(), "3;\n(4:1.0,5:1.0);\n((0:0.5,1:0.5):1.0,2:1.5);\n");
        assert!(write("a.graphml").unwrap().contains(r#"<node id="3">"#));
        assert!(write("a.npy").unwrap_err().to_string().contains("a forest of 3 parts"));
    }

    #[test]
    fn scores_are_named_as_such() {
        let write = |name| forest_as(name, [1., 3., -2.], true).unwrap();
        assert_eq!(write("a.csv"), "source,target,similarity\n1,2,3.0\n0,1,1.0\n4,5,-2.0\n");
        assert!(write("a.graphml").contains(r#"<data key="similarity">3.0</data>"#));
    }

    #[test]
    fn scores_and_negative_weights_have_no_dendrogram() {
        for name in ["a.nwk", "a.npy"] {
            let refusal = |similarity| forest_as(name, [1., 3., -2.], similarity).unwrap_err();
            assert!(refusal(true).to_string().contains("--similarity"));
            assert!(refusal(false).to_string().contains("4 and 5 are at -2.0"));
        }
    }
}
