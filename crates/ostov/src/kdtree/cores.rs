//! Mutual reachability on the tree: no distance from a point is below its core distance, and none
//! into a box is below the least core distance inside.

use fearless_simd::{f64x8, prelude::*};

use super::KdTree;
use crate::kernel::lanes::{LANES, Lanes};

/// The core distances of a leaf's points, or the least in each of a node's boxes.
#[derive(Clone, Copy)]
pub(crate) struct Line {
    pub reduced: Lanes,
    /// Unequal reduced distances can have one root, so only these tell which are tied.
    pub distances: Lanes,
}

impl Line {
    pub const EMPTY: Self = Self { reduced: Lanes::EMPTY, distances: Lanes::EMPTY };
}

/// Empty if distances stay as they are.
#[derive(Default)]
pub(crate) struct Cores {
    pub of_leaves: Vec<Line>,
    pub of_nodes: Vec<Line>,
}

impl Cores {
    pub fn new(tree: &KdTree, of_leaves: Vec<Line>) -> Self {
        let mut of_nodes = vec![Line::EMPTY; tree.nodes.len()];
        let least = |line: Lanes| line.0.into_iter().fold(f64::INFINITY, f64::min);
        for (index, node) in tree.nodes.iter().enumerate() {
            for (lane, &child) in node.children[..node.len as usize].iter().enumerate() {
                let below = if index < tree.twigs { &of_leaves } else { &of_nodes }[child as usize];
                of_nodes[index].reduced.0[lane] = least(below.reduced);
                of_nodes[index].distances.0[lane] = least(below.distances);
            }
        }
        Self { of_leaves, of_nodes }
    }

    /// The reduced core distance at a position, and the distance itself.
    #[inline(always)]
    pub fn of_point(&self, position: u32) -> Option<(f64, f64)> {
        let (line, lane) =
            (self.of_leaves.get(position as usize / LANES)?, position as usize % LANES);
        Some((line.reduced.0[lane], line.distances.0[lane]))
    }

    /// Raises the reduced distances from each point of a `leaf` to the points or boxes of `others`.
    #[inline(always)]
    pub fn raise<S: Simd>(
        &self,
        reduced: &mut [f64x8<S>; LANES],
        leaf: usize,
        others: Option<&Line>,
    ) {
        let Some(others) = others else { return };
        for (reduced, &own) in reduced.iter_mut().zip(&self.of_leaves[leaf].reduced.0) {
            *reduced = reduced.max(others.reduced.load(reduced.simd).max(own));
        }
    }
}

/// Turns a reduced distance from a point into a number that orders like the point's edges.
///
/// Most of the edges inside a point's core are tied at its core distance, and go by their plain
/// distances. So only another's core distance counts here, and only if it is the greater.
#[inline(always)]
pub(crate) fn rank_among_neighbours<S: Simd>(
    reduced: f64x8<S>,
    own_distance: f64x8<S>,
    (other_reduced, other_distance): (f64x8<S>, f64x8<S>),
) -> f64x8<S> {
    other_distance.simd_gt(own_distance).select(reduced.max(other_reduced), reduced)
}
