//! The flags that say how the tree is cut.

use std::num::{NonZeroUsize, ParseIntError};
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use ostov::Selection;

const HDBSCAN: &str = "HDBSCAN";

#[derive(Args)]
pub struct Cuts {
    /// Single linkage, or for noisy data genie (k clusters) or hdbscan (dense regions and noise)
    #[arg(long, value_name = "NAME", default_value = "single")]
    pub method: Method,

    /// Make exactly K clusters, by default as far apart as possible; takes a list: 2,5,10
    #[arg(short = 'k', value_name = "K")]
    #[arg(value_delimiter = ',', allow_negative_numbers = true)]
    pub counts: Vec<NonZeroUsize>,

    /// Also write a row about each cluster to this file; given whole numbers, it is -k
    #[arg(long, value_name = "FILE", value_parser = clusters, allow_negative_numbers = true)]
    pub clusters: Vec<Clusters>,

    /// Link items whose distance is at most T, or whose similarity is at least T; takes a list: 4,7,15
    #[arg(short, long, value_name = "T")]
    #[arg(value_delimiter = ',', allow_negative_numbers = true)]
    pub threshold: Vec<f64>,

    /// The fewest items in a cluster; those of smaller ones are noise, -1 [default: 1, or 5 for
    /// hdbscan]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub min_cluster_size: Option<NonZeroUsize>,

    /// For genie: from 0 to 1, and lower gives more equal sizes [default: 0.3]
    #[arg(long, value_name = "G", allow_negative_numbers = true)]
    pub gini_threshold: Option<f64>,

    #[command(flatten)]
    pub hdbscan: HdbscanFlags,
}

#[derive(Clone)]
pub enum Clusters {
    Counts(Vec<NonZeroUsize>),
    File(PathBuf),
}

fn clusters(text: &str) -> Result<Clusters, ParseIntError> {
    let is_counts = text.bytes().all(|byte| byte.is_ascii_digit() || b",+- ".contains(&byte));
    match is_counts && text != "-" {
        true => text.split(',').map(str::parse).collect::<Result<_, _>>().map(Clusters::Counts),
        false => Ok(Clusters::File(text.into())),
    }
}

impl Cuts {
    /// Those of `-k` and of `--clusters`.
    pub fn counts(&self) -> impl Iterator<Item = usize> {
        let long = self.clusters.iter().flat_map(|given| match given {
            Clusters::Counts(counts) => &counts[..],
            Clusters::File(_) => &[],
        });
        self.counts.iter().chain(long).map(|count| count.get())
    }

    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.clusters.iter().filter_map(|given| match given {
            Clusters::File(path) => Some(path),
            Clusters::Counts(_) => None,
        })
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Method {
    Single,
    Genie,
    Hdbscan,
}

#[derive(Args, Clone, Copy)]
pub struct HdbscanFlags {
    /// The most stable clusters, or those that never split [default: eom]
    #[arg(long, value_name = "NAME", help_heading = HDBSCAN)]
    #[arg(value_parser = super::one_of::<Selection>(Selection::NAMES))]
    pub cluster_selection_method: Option<Selection>,

    /// Clusters that split apart closer than this stay together [default: 0]
    #[arg(long, value_name = "T", allow_negative_numbers = true, help_heading = HDBSCAN)]
    pub cluster_selection_epsilon: Option<f64>,

    /// For eom: choose no larger cluster
    #[arg(long, value_name = "N", allow_negative_numbers = true, help_heading = HDBSCAN)]
    pub max_cluster_size: Option<usize>,

    /// The result may be one cluster
    #[arg(long, help_heading = HDBSCAN)]
    pub allow_single_cluster: bool,

    /// Add the columns probability and outlier_score
    #[arg(long, help_heading = HDBSCAN)]
    pub scores: bool,
}

impl HdbscanFlags {
    /// The first of these flags that was given.
    pub fn given(&self) -> Option<&'static str> {
        let flags = [
            ("--cluster-selection-method", self.cluster_selection_method.is_some()),
            ("--cluster-selection-epsilon", self.cluster_selection_epsilon.is_some()),
            ("--max-cluster-size", self.max_cluster_size.is_some()),
            ("--allow-single-cluster", self.allow_single_cluster),
            ("--scores", self.scores),
        ];
        flags.into_iter().find_map(|(flag, is_given)| is_given.then_some(flag))
    }
}
