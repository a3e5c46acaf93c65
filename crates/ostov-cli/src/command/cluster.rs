//! `ostov cluster`: a row for each item, and a column of labels for each cut.

use anyhow::{Context, Result, anyhow};
use ostov::{Cut, Error};

use super::{build, describe};
use crate::dataset::Dataset;
use crate::labelling::Labelling;
use crate::settings::{Cutting, Settings, as_flag};
use crate::write::{Outputs, Summary};

pub fn run(
    settings: &Settings,
    cutting: &Cutting,
    mut dataset: Dataset,
    outputs: &Outputs,
) -> Result<()> {
    let cuts = &cutting.cuts;
    let listing = dataset.roster.listing.take();
    outputs.check_listing(listing.as_ref())?;
    let (tree, ids) = build::tree(settings, dataset, cuts)?;
    let uncut = Summary { tree: &tree, labellings: &[], ids: ids.as_ref() };
    let label = |&cut| {
        let labelling = Labelling::new(&tree, cut, cutting);
        labelling.map_err(|error| name_items(error, &uncut)).with_context(|| as_flag(cut))
    };
    let labellings = cuts.iter().map(label).collect::<Result<Vec<_>>>()?;

    let summary = Summary { labellings: &labellings, ..uncut };
    let names: Vec<_> = cuts.iter().map(|&cut| label_column(cut, cuts.len())).collect();
    outputs.write_labels(&summary, listing.as_ref(), &names)?;
    describe::cuts(&summary).for_each(|line| settings.console.note(line));
    Ok(())
}

fn name_items(error: Error, summary: &Summary) -> anyhow::Error {
    match error {
        Error::NegativeWeight { rows, weight } => anyhow!(
            "weights must be 0 or more, but {} and {} are joined at {weight:?}",
            summary.name(rows.0),
            summary.name(rows.1),
        ),
        other => other.into(),
    }
}

/// `cluster` for a lone cut; among several, `cluster_k3` or `cluster_t0.5`.
fn label_column(cut: Cut, cuts: usize) -> String {
    match cuts {
        1 => "cluster".into(),
        _ => format!("cluster_{}", as_flag(cut)[1..].replace(' ', "")),
    }
}
