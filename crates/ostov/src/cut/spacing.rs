//! How far apart the clusters of a cut are.

use crate::{Error, Tree};

/// The least distance between two clusters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spacing {
    /// That distance.
    pub distance: f64,
    /// Two rows, the lower first, that are in different clusters and that far apart.
    pub pair: (usize, usize),
    /// Whether an equally heavy edge was kept, so that row order chose among equally good cuts.
    pub tied: bool,
}

impl Tree {
    /// The spacing of the cut into this many clusters. It is `None` if no edge is removed: for
    /// one cluster, or where an early stop left the next edge unknown.
    ///
    /// # Errors
    /// As for [`Tree::cut`].
    pub fn spacing(&self, clusters: usize) -> Result<Option<Spacing>, Error> {
        Ok(self.spacing_after(self.kept_edges(clusters)?))
    }

    pub(super) fn spacing_after(&self, kept: usize) -> Option<Spacing> {
        let (kept, removed) = self.edges.split_at(kept);
        removed.first().map(|edge| Spacing {
            distance: edge.weight,
            pair: edge.rows(),
            tied: kept.last().is_some_and(|last| last.weight == edge.weight),
        })
    }
}
