//! Version 1 of a saved file's settings. These names are the format: later versions must read them.

use serde::{Deserialize, Serialize};

use super::Recipe;
use crate::{Cut, Error, Hdbscan, Metric, MetricOptions, Selection, Unit, Weighting};

pub(super) const VERSION: u32 = 1;

/// What every version has.
#[derive(Deserialize)]
pub(super) struct Versioned {
    pub ostov_format: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Manifest {
    pub ostov_format: u32,
    pub items: usize,
    pub data: Data,
    pub has_ids: bool,
    pub id_column: Option<String>,
    pub columns: Option<Vec<String>>,
    #[serde(default)]
    pub columns_picked: bool,
    #[serde(default)]
    pub reading: Reading,
    pub measure: Measure,
    pub cuts: Vec<Tracked>,
}

/// How the file of a first batch was read, for a reader to hold later ones to. The catalogue only
/// keeps it. The default says nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Reading {
    /// Whether it was a table with no header.
    pub is_headerless: bool,
    /// The position of the ids in such a table, from 0.
    pub id_position: Option<usize>,
    /// Those of its data. Of edges, with or without a header: the source, the target and any weight.
    pub positions: Vec<usize>,
    /// The headings of the source, the target and any weight.
    pub edge_columns: Vec<String>,
    /// Whether the ids of edges were joined to the names of their datasets.
    pub has_datasets: bool,
    /// The column whose strings of 0 and 1 became the bits.
    pub bit_column: Option<String>,
    /// The length of fingerprints, which need not fill whole bytes.
    pub bits: Option<usize>,
    /// Whether the decimal mark is a comma, if the user named one.
    pub decimal_comma: Option<bool>,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(super) enum Data {
    Numbers { r#type: String, width: usize, scalings: usize },
    Categories { alleles: bool },
    Strings,
    Edges { kept: bool },
}

/// A float64 as text, which is exact and can be infinite.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(super) struct Real(f64);

impl From<Real> for String {
    fn from(real: Real) -> Self {
        format!("{:?}", real.0)
    }
}

impl TryFrom<String> for Real {
    type Error = std::num::ParseFloatError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse().map(Self)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Measure {
    metric: String,
    p: Option<Real>,
    unit: Option<String>,
    tolerance: Option<Real>,
    packed: bool,
    min_called: Option<Real>,
    r#box: Vec<Real>,
    standardize: bool,
    similarity: bool,
    shares: bool,
    min_samples: usize,
    max_distance: Option<Real>,
}

impl Measure {
    pub fn new(recipe: &Recipe, weighting: Weighting) -> Self {
        let MetricOptions { p, unit, tolerance, packed, min_called } = recipe.metric.options();
        let Weighting { max_distance, similarity, min_samples, shares } = weighting;
        Self {
            metric: recipe.metric.to_string(),
            p: p.map(Real),
            unit: unit.map(|unit| unit.to_string()),
            tolerance: tolerance.map(Real),
            packed,
            min_called: min_called.map(Real),
            r#box: recipe.sides.iter().copied().map(Real).collect(),
            standardize: recipe.standardize,
            similarity,
            shares,
            min_samples,
            max_distance: max_distance.map(Real),
        }
    }

    pub fn restore(
        self,
        id_column: Option<String>,
        are_columns_picked: bool,
        reading: Reading,
    ) -> Result<(Recipe, Weighting), Error> {
        let Self { packed, standardize, similarity, shares, min_samples, .. } = self;
        let [p, tolerance, min_called, max_distance] =
            [self.p, self.tolerance, self.min_called, self.max_distance]
                .map(|real| real.map(|real| real.0));
        let unit = self.unit.as_deref().map(str::parse::<Unit>).transpose()?;
        let metric = Metric::from_name(
            &self.metric,
            &MetricOptions { p, unit, tolerance, packed, min_called },
        )?;
        let sides = self.r#box.iter().map(|side| side.0).collect();
        let weighting = Weighting { max_distance, similarity, min_samples, shares };
        weighting.check()?;
        Ok((
            Recipe { metric, sides, standardize, id_column, are_columns_picked, reading },
            weighting,
        ))
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Tracked {
    pub rule: Rule,
    pub min_size: usize,
    pub next_number: i32,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Rule {
    Clusters(usize),
    Threshold(Real),
    Genie {
        clusters: usize,
        gini_threshold: Real,
    },
    Hdbscan {
        min_cluster_size: usize,
        leaf: bool,
        epsilon: Real,
        max_cluster_size: Option<usize>,
        allow_single_cluster: bool,
    },
}

impl From<Cut> for Rule {
    fn from(cut: Cut) -> Self {
        match cut {
            Cut::Clusters(clusters) => Self::Clusters(clusters),
            Cut::Threshold(threshold) => Self::Threshold(Real(threshold)),
            Cut::Genie { clusters, gini_threshold } => {
                Self::Genie { clusters, gini_threshold: Real(gini_threshold) }
            }
            Cut::Hdbscan(hdbscan) => Self::Hdbscan {
                min_cluster_size: hdbscan.min_cluster_size,
                leaf: hdbscan.cluster_selection_method == Selection::Leaf,
                epsilon: Real(hdbscan.cluster_selection_epsilon),
                max_cluster_size: hdbscan.max_cluster_size,
                allow_single_cluster: hdbscan.allow_single_cluster,
            },
        }
    }
}

impl From<Rule> for Cut {
    fn from(rule: Rule) -> Self {
        match rule {
            Rule::Clusters(clusters) => Self::Clusters(clusters),
            Rule::Threshold(threshold) => Self::Threshold(threshold.0),
            Rule::Genie { clusters, gini_threshold } => {
                Self::Genie { clusters, gini_threshold: gini_threshold.0 }
            }
            Rule::Hdbscan {
                min_cluster_size,
                leaf,
                epsilon,
                max_cluster_size,
                allow_single_cluster,
            } => Self::Hdbscan(Hdbscan {
                min_cluster_size,
                cluster_selection_method: if leaf {
                    Selection::Leaf
                } else {
                    Selection::ExcessOfMass
                },
                cluster_selection_epsilon: epsilon.0,
                max_cluster_size,
                allow_single_cluster,
            }),
        }
    }
}
