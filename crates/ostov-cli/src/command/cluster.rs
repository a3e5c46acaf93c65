//! `ostov cluster`: a row for each item, and a column of labels for each cut.

use anyhow::{Context, Result};
use ostov::{Clustering, Cut};

use super::build;
use crate::console::{count, excerpt};
use crate::dataset::{Dataset, Ids};
use crate::settings::{Settings, as_flag};
use crate::write::{Outputs, Summary};

pub fn run(settings: &Settings, cuts: &[Cut], dataset: Dataset, outputs: &Outputs) -> Result<()> {
    let (tree, ids) = build::tree(settings, dataset, cuts)?;
    let ids = ids.as_ref();
    let clusterings = cuts
        .iter()
        .map(|&cut| tree.cut(cut).with_context(|| as_flag(cut)))
        .collect::<Result<Vec<_>>>()?;

    let summary = Summary { tree: &tree, clusterings: &clusterings, ids };
    outputs.write(&summary, |table| {
        table.text(ids.and_then(|ids| ids.name.as_deref()).unwrap_or("id"));
        for &cut in cuts {
            table.text(&label_column(cut, cuts.len()));
        }
        table.end_row()?;
        for row in 0..tree.items() {
            table.item(ids, row);
            for clustering in &clusterings {
                table.integer(clustering.labels()[row]);
            }
            table.end_row()?;
        }
        Ok(())
    })?;

    for (&cut, clustering) in cuts.iter().zip(&clusterings) {
        settings.console.note(format_args!("{}: {}", as_flag(cut), describe(clustering, ids)));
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

fn describe(clustering: &Clustering, ids: Option<&Ids>) -> String {
    const SIZES_LISTED: usize = 10;
    let sizes = clustering.sizes();
    let mut line = count(sizes.len(), "cluster");
    if sizes.len() <= SIZES_LISTED {
        let sizes: Vec<_> = sizes.iter().map(usize::to_string).collect();
        line += &format!(" of size {}", sizes.join(", "));
    } else if let Some(largest) = sizes.iter().max() {
        line += &format!(", the largest of size {largest}");
    }
    if let Some(spacing) = clustering.spacing() {
        let name = |row: usize| ids.map_or_else(|| row.to_string(), |ids| excerpt(ids.get(row)));
        let (low, high) = (name(spacing.pair.0), name(spacing.pair.1));
        line += &format!("; spacing {:?}, between {low} and {high}", spacing.distance);
        if spacing.tied {
            line += " (tied: another split is as good)";
        }
    } else if sizes.len() > 1 {
        line += "; the spacing is above the threshold (add -k 1 to measure it)";
    }
    line
}
