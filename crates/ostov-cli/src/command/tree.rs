//! `ostov tree`: the edges, or their dendrogram.

use anyhow::Result;
use ostov::Tree;

use super::Subject;
use crate::console::count;
use crate::settings::Settings;
use crate::write::Outputs;

pub fn run(settings: &Settings, subject: &Subject, outputs: &Outputs) -> Result<()> {
    let summary = subject.summary(&[]);
    outputs.write_tree(&summary)?;
    settings.console.note(describe(summary.tree));
    Ok(())
}

fn describe(tree: &Tree) -> String {
    let mut line = count(tree.edges().len(), "edge");
    if let Some(total) = tree.weight() {
        let weight = if tree.weighting().similarity { "similarity" } else { "weight" };
        line += &format!(" of total {weight} {total:?}");
    }
    if tree.weighting().min_samples > 1 {
        line += " in mutual reachability";
    }
    if tree.parts() > 1 {
        line += &format!("; a forest of {} parts", tree.parts());
        match isolated_items(tree) {
            0 => {}
            isolated => line += &format!(", and {} on no edge", count(isolated, "item")),
        }
    }
    line
}

/// A table of edges does not show these.
fn isolated_items(tree: &Tree) -> usize {
    let mut isolated = vec![true; tree.items()];
    for row in tree.edges().iter().flat_map(|edge| [edge.low, edge.high]) {
        isolated[row as usize] = false;
    }
    isolated.into_iter().filter(|&alone| alone).count()
}

#[test]
fn a_forest_of_scores_is_described_as_one() {
    let graph = ostov::Graph::new(&[0_u32], &[2], &[0.5]).unwrap();
    let tree = ostov::Builder::new().similarity(true).spanning_forest(graph).unwrap();
    let expected = "1 edge of total similarity 0.5; a forest of 2 parts, and 1 item on no edge";
    assert_eq!(describe(&tree), expected);
}
