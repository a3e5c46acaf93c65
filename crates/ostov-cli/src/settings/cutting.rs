//! The cuts that the flags ask for.

use std::num::NonZeroUsize;

use anyhow::{Context, Result, bail, ensure};
use ostov::{Cut, Hdbscan, Metric, Selection};

use super::name_flag;
use crate::flags::{Cuts, HdbscanFlags, Method};

const GINI_THRESHOLD: f64 = 0.3;

pub const NO_CUT: &str =
    "say where to cut, with -k (--clusters) or -t (--threshold), or use --method hdbscan";

pub struct Cutting {
    /// With none, a saved file's are meant.
    pub cuts: Vec<Cut>,
    /// Smaller clusters become noise.
    pub min_size: usize,
    /// Whether HDBSCAN's scores are written too.
    pub scores: bool,
}

impl Cutting {
    pub fn check(flags: &Cuts, metric: Metric) -> Result<Self> {
        check_method(flags)?;
        let min_size = flags.min_cluster_size.map(NonZeroUsize::get);
        let gini_threshold = flags.gini_threshold.unwrap_or(GINI_THRESHOLD);
        let counts = flags.counts();
        let thresholds = flags.threshold.iter().map(|&t| Cut::Threshold(t));
        let asked: Vec<_> = match flags.method {
            Method::Single => counts.map(Cut::Clusters).chain(thresholds).collect(),
            Method::Genie => {
                Cut::Genie { clusters: 1, gini_threshold }.check(1).map_err(name_flag)?;
                counts.map(|clusters| Cut::Genie { clusters, gini_threshold }).collect()
            }
            Method::Hdbscan => vec![check_hdbscan(flags.hdbscan, min_size)?],
        };
        let mut cuts = Vec::new();
        for cut in asked {
            // The number of items is not known yet, so this refuses only what no input could satisfy.
            cut.check(ostov::MAX_ITEMS).with_context(|| as_flag(cut))?;
            if let Cut::Threshold(threshold) = cut {
                metric.check_threshold(threshold).with_context(|| as_flag(cut))?;
            }
            if !cuts.contains(&cut) {
                cuts.push(cut);
            }
        }
        // HDBSCAN's cut holds its own.
        let min_size = min_size.filter(|_| flags.method != Method::Hdbscan).unwrap_or(1);
        Ok(Self { cuts, min_size, scores: flags.hdbscan.scores })
    }
}

/// Refuses the flags of other methods, and a method without those that it needs.
fn check_method(flags: &Cuts) -> Result<()> {
    let (method, has_k, has_t) =
        (flags.method, flags.counts().next().is_some(), !flags.threshold.is_empty());
    if let Some(flag) = flags.hdbscan.given().filter(|_| method != Method::Hdbscan) {
        bail!("{flag} applies only to --method hdbscan");
    }
    ensure!(
        flags.gini_threshold.is_none() || method == Method::Genie,
        "--gini-threshold applies only to --method genie"
    );
    ensure!(!has_t || method == Method::Single, "-t (--threshold) applies only to --method single");
    match method {
        Method::Single => ensure!(has_k || has_t || flags.min_cluster_size.is_none(), NO_CUT),
        Method::Genie => ensure!(has_k, "--method genie needs -k (--clusters)"),
        Method::Hdbscan => ensure!(
            !has_k,
            "--method hdbscan finds the number of clusters itself; leave out -k (--clusters)"
        ),
    }
    Ok(())
}

fn check_hdbscan(flags: HdbscanFlags, min_size: Option<usize>) -> Result<Cut> {
    let usual = Hdbscan::default();
    let hdbscan = Hdbscan {
        min_cluster_size: min_size.unwrap_or(usual.min_cluster_size),
        cluster_selection_method: flags.cluster_selection_method.unwrap_or_default(),
        cluster_selection_epsilon: flags
            .cluster_selection_epsilon
            .unwrap_or(usual.cluster_selection_epsilon),
        max_cluster_size: flags.max_cluster_size,
        allow_single_cluster: flags.allow_single_cluster,
    };
    ensure!(
        hdbscan.max_cluster_size.is_none() || hdbscan.cluster_selection_method != Selection::Leaf,
        "--max-cluster-size does not apply to --cluster-selection-method leaf"
    );
    let cut = Cut::Hdbscan(hdbscan);
    cut.check(ostov::MAX_ITEMS).map_err(name_flag)?;
    Ok(cut)
}

/// The flag that asks for `cut`, such as `-k 3`.
pub fn as_flag(cut: Cut) -> String {
    match cut {
        Cut::Clusters(clusters) | Cut::Genie { clusters, .. } => format!("-k {clusters}"),
        Cut::Threshold(t) => format!("-t {}", zmij::Buffer::new().format(t).trim_end_matches(".0")),
        Cut::Hdbscan(_) => "--method hdbscan".into(),
        other => format!("{other:?}"),
    }
}

/// All the flags that it takes to ask for just this cut again.
pub fn as_flags(cut: Cut, mut min_size: usize) -> String {
    let mut flags = as_flag(cut);
    match cut {
        Cut::Genie { gini_threshold, .. } => {
            flags += &format!(" --method genie --gini-threshold {gini_threshold}");
        }
        Cut::Hdbscan(hdbscan) => {
            let Hdbscan { cluster_selection_epsilon: epsilon, max_cluster_size, .. } = hdbscan;
            let is_leaf = hdbscan.cluster_selection_method == Selection::Leaf;
            flags.extend(is_leaf.then_some(" --cluster-selection-method leaf"));
            flags
                .extend((epsilon > 0.0).then(|| format!(" --cluster-selection-epsilon {epsilon}")));
            flags.extend(max_cluster_size.map(|size| format!(" --max-cluster-size {size}")));
            flags.extend(hdbscan.allow_single_cluster.then_some(" --allow-single-cluster"));
            min_size = hdbscan.min_cluster_size;
        }
        _ => {}
    }
    flags.extend((min_size > 1).then(|| format!(" --min-cluster-size {min_size}")));
    flags
}
