//! The result of every engine.

use crate::points::check_item_count;
use crate::sets::Sets;
use crate::{Edge, Error};

/// A minimum spanning tree or, after an early stop, the forest of its lighter edges.
#[derive(Clone, Debug, PartialEq)]
pub struct Tree {
    pub(crate) items: usize,
    pub(crate) edges: Vec<Edge>,
    pub(crate) max_distance: Option<f64>,
}

impl Tree {
    /// Restores a tree from its [`items`](Self::items), [`edges`](Self::edges) and
    /// [`max_distance`](Self::max_distance).
    ///
    /// # Errors
    /// If the edges are not a sorted forest on that many items.
    pub fn from_edges(
        items: usize,
        edges: Vec<Edge>,
        max_distance: Option<f64>,
    ) -> Result<Self, Error> {
        check_item_count(items)?;
        let mut sets = Sets::new(items);
        for (index, edge) in edges.iter().enumerate() {
            let (low, high) = edge.rows();
            let valid = low < high
                && high < items
                && edge.weight <= max_distance.unwrap_or(f64::MAX)
                && (index == 0 || edges[index - 1].rank() < edge.rank())
                && sets.join((low, high)).is_some();
            if !valid {
                return Err(Error::BadEdge { index });
            }
        }
        Ok(Self { items, edges, max_distance })
    }

    /// The number of items.
    pub fn items(&self) -> usize {
        self.items
    }

    /// The edges, ordered by weight, then lower row, then higher row.
    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// The number of connected parts: 1 for a whole tree.
    pub fn parts(&self) -> usize {
        self.items - self.edges.len()
    }

    /// The distance at which building stopped, if it was told to.
    pub fn max_distance(&self) -> Option<f64> {
        self.max_distance
    }

    /// The sum of the edge weights, unless an early stop left some of them unknown.
    pub fn weight(&self) -> Option<f64> {
        let known = self.max_distance.is_none() || self.parts() == 1;
        known.then(|| self.edges.iter().fold(0.0, |sum, edge| sum + edge.weight))
    }
}
