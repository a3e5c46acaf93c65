//! HDBSCAN (Campello, Moulavi and Sander, 2013): the clusters of the condensed tree that last longest.

use std::str::FromStr;

use super::Clustering;
use super::condensed::{Cluster, Condensation, Condensed};
use crate::{Error, Tree, Weighting};

/// The parameters of an HDBSCAN cut, with scikit-learn's names and meanings. Its `min_samples`
/// belongs to the tree: see [`Builder::min_samples`](crate::Builder::min_samples).
///
/// ```
/// use ostov::{Builder, Cut, Hdbscan, Metric, Points};
///
/// let points = Points::new(&[0, 1, 2, 31, 60, 61, 62], 1)?;
/// let tree = Builder::new().min_samples(2).spanning_tree(points, Metric::Euclidean)?;
/// let clustering = tree.cut(Cut::Hdbscan(Hdbscan { min_cluster_size: 3, ..Hdbscan::default() }))?;
///
/// assert_eq!(clustering.labels(), [0, 0, 0, -1, 1, 1, 1]);
/// # Ok::<(), ostov::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hdbscan {
    /// The fewest items in a cluster: at least 2, and by default 5.
    pub min_cluster_size: usize,
    /// How clusters are chosen from the condensed tree.
    pub cluster_selection_method: Selection,
    /// Clusters that split apart closer than this weight stay together; 0 turns that off.
    pub cluster_selection_epsilon: f64,
    /// Excess of mass chooses no cluster with more items than this.
    pub max_cluster_size: Option<usize>,
    /// Whether the root of the condensed tree may be the one cluster.
    pub allow_single_cluster: bool,
}

impl Default for Hdbscan {
    fn default() -> Self {
        Self {
            min_cluster_size: 5,
            cluster_selection_method: Selection::ExcessOfMass,
            cluster_selection_epsilon: 0.0,
            max_cluster_size: None,
            allow_single_cluster: false,
        }
    }
}

/// Which clusters of the condensed tree HDBSCAN returns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Selection {
    /// Those with the greatest total stability.
    #[default]
    ExcessOfMass,
    /// Those that never split.
    Leaf,
}

impl Selection {
    /// Every name that parses.
    pub const NAMES: &[&str] = &["eom", "leaf"];
}

impl FromStr for Selection {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let chosen = crate::choice(name, Self::NAMES, &[Self::ExcessOfMass, Self::Leaf]);
        chosen.ok_or_else(|| Error::UnknownSelection(name.to_owned()))
    }
}

impl Hdbscan {
    pub(super) fn check(self) -> Result<(), Error> {
        let refuse = |name, value, expected| Err(Error::BadParameter { name, value, expected });
        let epsilon = self.cluster_selection_epsilon;
        if self.min_cluster_size < 2 {
            refuse("min_cluster_size", self.min_cluster_size as f64, "at least 2")
        } else if epsilon.is_nan() || epsilon < 0.0 {
            refuse("cluster_selection_epsilon", epsilon, "at least 0")
        } else if let Some(size) =
            self.max_cluster_size.filter(|&size| size < self.min_cluster_size)
        {
            refuse("max_cluster_size", size as f64, "at least min_cluster_size")
        } else {
            Ok(())
        }
    }

    /// For each cluster, the chosen one that it is or lies in.
    fn choose(self, clusters: &[Cluster], weighting: Weighting) -> Vec<Option<usize>> {
        let root = clusters.len() - 1;
        let mut is_chosen = self.candidates(clusters, weighting);
        if self.cluster_selection_epsilon > 0.0 {
            is_chosen = highest(clusters, &is_chosen)
                .into_iter()
                .zip(0..)
                .map(|(owner, index)| owner == Some(index))
                .collect();
            let epsilon = weighting.distance(self.cluster_selection_epsilon);
            // A chosen cluster that splits off too early hands the choice up, to beyond epsilon.
            let mut is_handed = vec![false; clusters.len()];
            for (index, cluster) in clusters[..root].iter().enumerate() {
                let birth = weighting.distance(cluster.birth);
                let is_early =
                    is_chosen[index] && birth < epsilon || is_handed[index] && birth <= epsilon;
                is_chosen[index] |= is_handed[index];
                is_handed[cluster.parent] |= is_early;
            }
            is_chosen[root] |= is_handed[root] && self.allow_single_cluster;
        }
        highest(clusters, &is_chosen)
    }

    /// The clusters that are better than those inside them.
    fn candidates(self, clusters: &[Cluster], weighting: Weighting) -> Vec<bool> {
        let mut inside = vec![Vec::new(); clusters.len()];
        let is_better = |(index, cluster): (usize, &Cluster)| {
            let is_root = cluster.parent == index;
            let mut parts = std::mem::take(&mut inside[index]);
            parts.sort_unstable_by(f64::total_cmp);
            let parts_stability = parts.iter().sum();
            let stability =
                (cluster.mass - cluster.size as f64 * weighting.density(cluster.birth)).max(0.0);
            let is_better = match self.cluster_selection_method {
                Selection::Leaf => parts.is_empty() && !is_root,
                Selection::ExcessOfMass => {
                    // Whole weights can make an exact tie, which rounding must not decide.
                    stability + 1e-13 * cluster.mass >= parts_stability
                        && self.max_cluster_size.is_none_or(|most| cluster.size <= most)
                        && (self.allow_single_cluster || !is_root)
                }
            };
            inside[cluster.parent].push(if is_better { stability } else { parts_stability });
            is_better
        };
        clusters.iter().enumerate().map(is_better).collect()
    }
}

/// For each cluster, the highest marked one among it and its ancestors.
fn highest(clusters: &[Cluster], marks: &[bool]) -> Vec<Option<usize>> {
    let mut highest = vec![None; clusters.len()];
    for (index, cluster) in clusters.iter().enumerate().rev() {
        highest[index] = highest[cluster.parent].or(marks[index].then_some(index));
    }
    highest
}

/// What HDBSCAN found.
#[derive(Clone, Debug)]
pub struct Densities {
    condensed: Condensed,
    /// For each cluster of the condensed tree, the chosen one that it is or lies in.
    chosen: Vec<Option<usize>>,
    clustering: Clustering,
    weighting: Weighting,
}

impl Tree {
    /// Cuts as [`Cut::Hdbscan`](crate::Cut::Hdbscan) does, and keeps the scores.
    ///
    /// Merges at equal weights happen together, so the clusters do not depend on the order of the
    /// rows. The parts of a forest are infinitely far apart.
    ///
    /// # Errors
    /// If a parameter is out of range, a weight is negative, or building stopped early.
    pub fn hdbscan(&self, hdbscan: Hdbscan) -> Result<Densities, Error> {
        hdbscan.check()?;
        let weighting = self.weighting;
        let condensed = Condensed::new(self, hdbscan.min_cluster_size)?;
        let Condensed { clusters, exits } = &condensed;
        let mut chosen = hdbscan.choose(clusters, weighting);
        if self.items < hdbscan.min_cluster_size {
            chosen.fill(None);
        }
        // As the one cluster, the root has only the items that stay to its peak, or to epsilon.
        let root = clusters.len() - 1;
        let least = match hdbscan.cluster_selection_epsilon {
            _ if chosen[root].is_none() => 0.0,
            0.0 => clusters[root].peak.max(f64::MIN_POSITIVE),
            epsilon => weighting.density(epsilon),
        };
        let groups = exits
            .iter()
            .map(|&(cluster, density)| chosen[cluster as usize].filter(|_| density >= least));
        let clustering = Clustering::of_groups(clusters.len(), groups, None);
        Ok(Densities { condensed, chosen, clustering, weighting })
    }
}

impl Densities {
    /// The labels.
    pub fn clustering(&self) -> &Clustering {
        &self.clustering
    }

    pub(super) fn into_clustering(self) -> Clustering {
        self.clustering
    }

    /// How firmly each item is in its cluster, from 0 for noise to 1: the density at which it
    /// leaves, over the density at which the cluster ends.
    pub fn probabilities(&self) -> Vec<f64> {
        let Condensed { clusters, exits } = &self.condensed;
        let probability = |(&(cluster, density), &label): (&(u32, f64), &i32)| {
            let chosen = self.chosen[cluster as usize].filter(|_| label != super::NOISE);
            chosen.map_or(0.0, |chosen| share(density, clusters[chosen].peak))
        };
        exits.iter().zip(self.clustering.labels()).map(probability).collect()
    }

    /// Each item's GLOSH score, from 0 to 1 for an outlier: how far the density at which it leaves
    /// falls short of the greatest in the cluster that it leaves.
    pub fn outlier_scores(&self) -> Vec<f64> {
        let Condensed { clusters, exits } = &self.condensed;
        let mut peaks: Vec<_> = clusters.iter().map(|cluster| cluster.peak).collect();
        for (index, cluster) in clusters.iter().enumerate() {
            peaks[cluster.parent] = peaks[cluster.parent].max(peaks[index]);
        }
        exits
            .iter()
            .map(|&(cluster, density)| 1.0 - share(density, peaks[cluster as usize]))
            .collect()
    }

    /// The rows of the clusters, each after its parent's, and then those of the items.
    pub fn condensed_tree(&self) -> Vec<Condensation> {
        self.condensed.rows(|weight| self.weighting.density(weight))
    }
}

/// A density over a peak, at most 1, even where both are infinite or 0.
fn share(density: f64, peak: f64) -> f64 {
    if density >= peak { 1.0 } else { density / peak }
}
