//! `ostov cluster`: a row for each item, and a column of labels for each cut.

use anyhow::{Context, Result};
use ostov::{Clustering, Cut};

use super::build;
use crate::console::count;
use crate::dataset::Dataset;
use crate::settings::{Settings, as_flag};
use crate::write::{Outputs, Summary};

pub fn run(
    settings: &Settings,
    cuts: &[Cut],
    mut dataset: Dataset,
    outputs: &Outputs,
) -> Result<()> {
    let listing = dataset.roster.listing.take();
    outputs.check_listing(listing.as_ref())?;
    let (tree, ids) = build::tree(settings, dataset, cuts)?;
    let ids = ids.as_ref();
    let clusterings = cuts
        .iter()
        .map(|&cut| tree.cut(cut).with_context(|| as_flag(cut)))
        .collect::<Result<Vec<_>>>()?;

    let summary = Summary { tree: &tree, clusterings: &clusterings, ids };
    let names: Vec<_> = cuts.iter().map(|&cut| label_column(cut, cuts.len())).collect();
    outputs.write_labels(&summary, listing.as_ref(), &names)?;

    for (&cut, clustering) in cuts.iter().zip(&clusterings) {
        settings.console.note(format_args!("{}: {}", as_flag(cut), describe(clustering, &summary)));
    }
    Ok(())
}

/// `cluster` for a lone cut; among several, `cluster_k3` or `cluster_t0.5`.
fn label_column(cut: Cut, cuts: usize) -> String {
    match cuts {
        1 => "cluster".into(),
        _ => format!("cluster_{}", as_flag(cut)[1..].replace(' ', "")),
    }
}

fn describe(clustering: &Clustering, summary: &Summary) -> String {
    const SIZES_LISTED: usize = 10;
    let sizes = clustering.sizes();
    let mut line = count(sizes.len(), "cluster");
    if sizes.len() <= SIZES_LISTED {
        let sizes: Vec<_> = sizes.iter().map(usize::to_string).collect();
        line += &format!(" of size {}", sizes.join(", "));
    } else if let Some(largest) = sizes.iter().max() {
        line += &format!(", the largest of size {largest}");
    }
    if sizes.len() > 1 {
        line += &format!("; {}", describe_spacing(clustering, summary));
    }
    line
}

fn describe_spacing(clustering: &Clustering, summary: &Summary) -> String {
    let (measure, beyond) = if summary.tree.weighting().similarity {
        ("greatest similarity across clusters", "below")
    } else {
        ("spacing", "above")
    };
    match clustering.spacing() {
        Some(spacing) => format!(
            "{measure} {:?}, between {} and {}{}",
            spacing.distance,
            summary.name(spacing.pair.0),
            summary.name(spacing.pair.1),
            if spacing.tied { " (tied: another split is as good)" } else { "" },
        ),
        None if summary.tree.max_distance().is_none() => "no edge joins them".into(),
        None => format!("the {measure} is {beyond} the threshold (add -k 1 to measure it)"),
    }
}

#[test]
fn a_forest_of_scores_is_described_as_one() {
    let graph = ostov::Graph::new(&[0_u32], &[2], &[0.5]).unwrap();
    let tree = ostov::Builder::new().similarity(true).spanning_forest(graph).unwrap();
    let summary = Summary { tree: &tree, clusterings: &[], ids: None };
    let spacing = |k| describe_spacing(&tree.cut(Cut::Clusters(k)).unwrap(), &summary);
    assert_eq!(spacing(2), "no edge joins them");
    assert_eq!(spacing(3), "greatest similarity across clusters 0.5, between 0 and 2");
}
