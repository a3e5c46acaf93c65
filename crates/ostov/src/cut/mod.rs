//! From a tree to clusters.

mod clustering;
mod spacing;

pub use clustering::Clustering;
pub use spacing::Spacing;

use crate::{Error, Tree};

/// A rule for which edges of a tree to remove.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cut {
    /// Exactly this many clusters, with the greatest possible spacing.
    Clusters(usize),
    /// Items up to and including this distance apart, or at least this similar, share a cluster.
    Threshold(f64),
}

impl Cut {
    /// Refuses a cut that no tree of this many items allows, before one is built.
    ///
    /// # Errors
    /// If the number of clusters is not from 1 to `items`, or the threshold is NaN.
    pub fn check(self, items: usize) -> Result<(), Error> {
        match self {
            Self::Clusters(clusters) if !(1..=items).contains(&clusters) => {
                Err(Error::BadClusterCount { clusters, items })
            }
            Self::Threshold(value) if value.is_nan() => {
                Err(Error::BadParameter { name: "threshold", value, expected: "a number" })
            }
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
        };
        Ok(Clustering::new(self.items, &self.edges[..kept], self.spacing_after(kept)))
    }

    /// How many of the lightest edges leave this many clusters.
    pub(crate) fn kept_edges(&self, clusters: usize) -> Result<usize, Error> {
        Cut::Clusters(clusters).check(self.items)?;
        if clusters < self.parts() {
            return Err(Error::Disconnected { parts: self.parts() });
        }
        Ok(self.items - clusters)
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
