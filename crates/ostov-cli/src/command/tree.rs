//! `ostov tree`: a row for each edge.

use anyhow::Result;

use super::build;
use crate::console::count;
use crate::dataset::Dataset;
use crate::settings::Settings;
use crate::write::{Outputs, Summary};

pub fn run(settings: &Settings, dataset: Dataset, outputs: &Outputs) -> Result<()> {
    let (tree, ids) = build::tree(settings, dataset, &[])?;
    let ids = ids.as_ref();

    let summary = Summary { tree: &tree, clusterings: &[], ids };
    outputs.write(&summary, |table| {
        for name in ["source", "target", "distance"] {
            table.text(name);
        }
        table.end_row()?;
        for edge in tree.edges() {
            table.item(ids, edge.low as usize);
            table.item(ids, edge.high as usize);
            table.float(edge.weight);
            table.end_row()?;
        }
        Ok(())
    })?;

    if let Some(weight) = tree.weight() {
        let edges = count(tree.edges().len(), "edge");
        settings.console.note(format_args!("{edges} of total weight {weight:?}"));
    }
    Ok(())
}
