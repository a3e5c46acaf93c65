//! From a tree to clusters.

mod clustering;
mod condensed;
mod genie;
mod hdbscan;
mod spacing;

pub use clustering::{Clustering, NOISE};
pub use condensed::Condensation;
pub use hdbscan::{Densities, Hdbscan, Selection};
pub use spacing::Spacing;

use crate::sets::Sets;
use crate::{Edge, Error, Tree};

/// A rule for which edges of a tree to remove.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cut {
    /// Exactly this many clusters, with the greatest possible spacing.
    Clusters(usize),
    /// Items up to and including this distance apart, or at least this similar, share a cluster.
    Threshold(f64),
    /// Exactly this many clusters, kept from growing too unequal (Gagolewski, Bartoszuk and Cena,
    /// 2016). While the Gini index of their sizes is above the threshold, only a smallest may merge.
    Genie {
        /// How many.
        clusters: usize,
        /// From 0 to 1, which is [`Cut::Clusters`]. The usual choice is 0.3.
        gini_threshold: f64,
    },
    /// The dense regions, and the rest as noise. [`Tree::hdbscan`] tells more about them.
    Hdbscan(Hdbscan),
}

impl Cut {
    /// Refuses a cut that no tree of this many items allows, before one is built.
    ///
    /// # Errors
    /// If the number of clusters is not from 1 to `items`, or a parameter is out of range.
    pub fn check(self, items: usize) -> Result<(), Error> {
        match self {
            Self::Clusters(clusters) if !(1..=items).contains(&clusters) => {
                Err(Error::BadClusterCount { clusters, items })
            }
            Self::Threshold(value) if value.is_nan() => {
                Err(Error::BadParameter { name: "threshold", value, expected: "a number" })
            }
            Self::Genie { clusters, gini_threshold: 0.0..=1.0 } => {
                Self::Clusters(clusters).check(items)
            }
            Self::Genie { gini_threshold: value, .. } => {
                Err(Error::BadParameter { name: "gini_threshold", value, expected: "from 0 to 1" })
            }
            Self::Hdbscan(hdbscan) => hdbscan.check(),
            _ => Ok(()),
        }
    }
}

impl Tree {
    /// Removes edges by the rule and labels what is left.
    ///
    /// # Errors
    /// If [`Cut::check`] fails, or the cut needs edges that an early stop left out.
    pub fn cut(&self, cut: Cut) -> Result<Clustering, Error> {
        cut.check(self.items)?;
        let kept = match cut {
            Cut::Clusters(clusters) => self.kept_edges(clusters)?,
            Cut::Threshold(threshold) => self.edges_up_to(threshold)?,
            Cut::Genie { clusters, gini_threshold } => return self.genie(clusters, gini_threshold),
            Cut::Hdbscan(hdbscan) => return Ok(self.hdbscan(hdbscan)?.into_clustering()),
        };
        let mut sets = Sets::new(self.items);
        sets.join_all(&self.edges[..kept], Edge::rows, |_| {});
        Ok(Clustering::of_sets(self.items, sets, self.spacing_after(kept)))
    }

    /// How many of the lightest edges leave this many clusters.
    pub(crate) fn kept_edges(&self, clusters: usize) -> Result<usize, Error> {
        Cut::Clusters(clusters).check(self.items)?;
        if clusters < self.parts() {
            return Err(Error::Disconnected { parts: self.parts() });
        }
        Ok(self.items - clusters)
    }

    /// Refuses a tree whose later merges an early stop left unknown.
    fn check_whole(&self) -> Result<(), Error> {
        match self.max_distance().filter(|_| self.parts() > 1 && self.weighting.reach() < f64::MAX)
        {
            Some(max_distance) => Err(Error::StoppedEarly { max_distance }),
            None => Ok(()),
        }
    }

    fn edges_up_to(&self, threshold: f64) -> Result<usize, Error> {
        let Self { edges, weighting, .. } = self;
        weighting.check_threshold(threshold)?;
        let limit = weighting.distance(threshold);
        match weighting.max_distance {
            Some(max_distance) if limit > weighting.distance(max_distance) => {
                Err(Error::AboveMaxDistance { threshold, max_distance })
            }
            _ => Ok(edges.partition_point(|edge| weighting.distance(edge.weight) <= limit)),
        }
    }
}

#[cfg(test)]
mod tests;
