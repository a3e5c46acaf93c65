//! The result of every engine.

use crate::items::check_item_count;
use crate::sets::Sets;
use crate::{Edge, Error, Weighting};

/// A minimum spanning tree, or a forest if some items are not connected or building stopped early.
#[derive(Clone, Debug, PartialEq)]
pub struct Tree {
    pub(crate) items: usize,
    pub(crate) edges: Vec<Edge>,
    pub(crate) weighting: Weighting,
}

impl Tree {
    /// Restores a tree of plain distances from its [`items`](Self::items), [`edges`](Self::edges) and
    /// [`max_distance`](Self::max_distance).
    ///
    /// # Errors
    /// If the edges are not a sorted forest on that many items.
    pub fn from_edges(
        items: usize,
        edges: Vec<Edge>,
        max_distance: Option<f64>,
    ) -> Result<Self, Error> {
        Self::restore(items, edges, Weighting { max_distance, ..Weighting::default() })
    }

    /// Restores a tree of any [`weighting`](Self::weighting).
    ///
    /// # Errors
    /// If the edges are not a sorted forest on that many items, or `min_samples` is above their number.
    pub fn restore(items: usize, edges: Vec<Edge>, weighting: Weighting) -> Result<Self, Error> {
        let distance = |edge: &Edge| weighting.distance(edge.weight);
        // Under mutual reachability, ties go by a plain distance that the tree does not keep.
        let order =
            |edge: &Edge| (distance(edge), (weighting.min_samples <= 1).then_some(edge.rows()));
        check_item_count(items)?;
        weighting.check_items(items)?;
        let mut sets = Sets::new(items);
        for (index, edge) in edges.iter().enumerate() {
            let (low, high) = edge.rows();
            let valid = low < high
                && high < items
                && (f64::MIN..=weighting.reach()).contains(&distance(edge))
                && (index == 0 || order(&edges[index - 1]) <= order(edge))
                && sets.join((low, high)).is_some();
            if !valid {
                return Err(Error::BadEdge { index });
            }
        }
        Ok(Self { items, edges, weighting })
    }

    /// The number of items.
    pub fn items(&self) -> usize {
        self.items
    }

    /// The edges, ordered by weight, then lower row, then higher row. Similarities fall.
    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// The number of connected parts: 1 for a whole tree.
    pub fn parts(&self) -> usize {
        self.items - self.edges.len()
    }

    /// How many pairs are left once duplicates are set aside.
    pub(crate) fn distinct_pairs(&self) -> usize {
        (self.items - self.edges.partition_point(|edge| edge.weight == 0.0)).pow(2) / 2
    }

    /// The distance at which building stopped, if it was told to.
    pub fn max_distance(&self) -> Option<f64> {
        self.weighting.max_distance
    }

    /// What the weights mean.
    pub fn weighting(&self) -> Weighting {
        self.weighting
    }

    /// The sum of the edge weights, unless an early stop left some of them unknown.
    pub fn weight(&self) -> Option<f64> {
        let known = self.max_distance().is_none() || self.parts() == 1;
        known.then(|| self.edges.iter().fold(0.0, |sum, edge| sum + edge.weight))
    }
}
