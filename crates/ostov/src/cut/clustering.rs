//! The labels that a cut leaves.

use super::Spacing;
use crate::Edge;
use crate::sets::Sets;

/// A cluster for every item.
#[derive(Clone, Debug, PartialEq)]
pub struct Clustering {
    labels: Vec<i32>,
    clusters: usize,
    spacing: Option<Spacing>,
}

impl Clustering {
    /// Labels the connected parts of a forest.
    pub(super) fn new(items: usize, forest: &[Edge], spacing: Option<Spacing>) -> Self {
        const UNSEEN: i32 = -1;
        let mut sets = Sets::new(items);
        for edge in forest {
            sets.join(edge.rows());
        }
        let mut labels = vec![UNSEEN; items];
        let mut clusters = 0;
        for item in 0..items {
            let root = sets.root(item);
            if labels[root] == UNSEEN {
                labels[root] = clusters as i32;
                clusters += 1;
            }
            labels[item] = labels[root];
        }
        Self { labels, clusters, spacing }
    }

    /// Each row's cluster. Clusters count from 0 in the order of their first rows.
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
        for &label in &self.labels {
            sizes[label as usize] += 1;
        }
        sizes
    }

    /// The least distance between two clusters; see [`Tree::spacing`](crate::Tree::spacing).
    pub fn spacing(&self) -> Option<Spacing> {
        self.spacing
    }
}
