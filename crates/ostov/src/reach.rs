//! Mutual reachability: an edge is at least as heavy as the *core distance* of either end, which
//! is that item's distance to its `min_samples`-th nearest item, itself included.

use crate::Edge;
use crate::edge::{Ranked, ordinal};

/// An edge under mutual reachability. Ties in its weight go by the plain distance.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reach {
    pub edge: Edge,
    pub plain: f64,
}

impl Reach {
    /// Comes after every edge up to this weight.
    pub fn after(weight: f64) -> Self {
        Self { edge: Edge::new(u32::MAX, u32::MAX, weight), plain: f64::INFINITY }
    }
}

impl Ranked for Reach {
    const KEYS: usize = 3;

    #[inline(always)]
    fn key(&self, level: usize) -> u64 {
        match level {
            0 => self.edge.weight_rank(),
            1 => ordinal(self.plain),
            _ => self.edge.pair_rank(),
        }
    }

    #[inline(always)]
    fn rank(&self) -> impl Ord + Copy + Send + use<> {
        (u128::from(self.key(0)) << 64 | u128::from(self.key(1)), self.key(2))
    }

    #[inline(always)]
    fn edge(&self) -> &Edge {
        &self.edge
    }
}

/// The core distance of each row, or of none if distances stay as they are.
#[derive(Default)]
pub(crate) struct Cores(pub Vec<f64>);

impl Cores {
    #[inline(always)]
    pub fn raise(&self, edge: Edge) -> Reach {
        let weight = match self.0.is_empty() {
            true => edge.weight,
            false => edge.weight.max(self.0[edge.low as usize]).max(self.0[edge.high as usize]),
        };
        Reach { edge: Edge { weight, ..edge }, plain: edge.weight }
    }

    /// The `edges`, raised, that are still within `max_distance`.
    pub fn raise_all(
        &self,
        edges: impl IntoIterator<Item = Edge>,
        max_distance: f64,
    ) -> Vec<Reach> {
        let raised = edges.into_iter().map(|edge| self.raise(edge));
        raised.filter(|reach| reach.edge.weight <= max_distance).collect()
    }
}

pub(crate) fn edges(forest: Vec<Reach>) -> Vec<Edge> {
    forest.into_iter().map(|reach| reach.edge).collect()
}
