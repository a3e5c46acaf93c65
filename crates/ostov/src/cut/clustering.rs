//! The labels that a cut leaves.

use super::Spacing;
use crate::sets::Sets;

/// The label of an item in no cluster.
pub const NOISE: i32 = -1;

/// A cluster for every item that is not noise.
#[derive(Clone, Debug, PartialEq)]
pub struct Clustering {
    labels: Vec<i32>,
    clusters: usize,
    spacing: Option<Spacing>,
}

impl Clustering {
    pub(super) fn of_sets(items: usize, mut sets: Sets, spacing: Option<Spacing>) -> Self {
        Self::of_groups(items, (0..items).map(|item| Some(sets.root(item))), spacing)
    }

    /// Numbers the groups, each below `count`, in order of first row. A row in none is noise.
    pub(super) fn of_groups(
        count: usize,
        groups: impl Iterator<Item = Option<usize>>,
        spacing: Option<Spacing>,
    ) -> Self {
        let (mut numbers, mut clusters) = (vec![NOISE; count], 0);
        let mut label = |group: usize| {
            if numbers[group] == NOISE {
                numbers[group] = clusters as i32;
                clusters += 1;
            }
            numbers[group]
        };
        let labels = groups.map(|group| group.map_or(NOISE, &mut label)).collect();
        Self { labels, clusters, spacing }
    }

    /// Turns the clusters of fewer than `min_size` items into noise, and numbers the rest anew.
    /// The spacing stays that of the cut.
    #[must_use]
    pub fn min_size(self, min_size: usize) -> Self {
        if min_size <= 1 {
            return self;
        }
        let sizes = self.sizes();
        let kept =
            |&label: &i32| usize::try_from(label).ok().filter(|&label| sizes[label] >= min_size);
        Self::of_groups(self.clusters, self.labels.iter().map(kept), self.spacing)
    }

    /// The number of items in no cluster.
    pub fn noise(&self) -> usize {
        self.labels.iter().filter(|&&label| label == NOISE).count()
    }

    /// Each row's cluster, or [`NOISE`]. Clusters count from 0 in the order of their first rows.
    pub fn labels(&self) -> &[i32] {
        &self.labels
    }

    /// The number of clusters.
    pub fn clusters(&self) -> usize {
        self.clusters
    }

    /// The number of items in each cluster.
    pub fn sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.clusters];
        for &label in self.labels.iter().filter(|&&label| label != NOISE) {
            sizes[label as usize] += 1;
        }
        sizes
    }

    /// The least distance between two clusters; see [`Tree::spacing`](crate::Tree::spacing).
    pub fn spacing(&self) -> Option<Spacing> {
        self.spacing
    }
}
