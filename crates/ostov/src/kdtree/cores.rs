//! Mutual reachability on the tree: no distance from a point is below its core distance, and none
//! into a box is below the least core distance inside.

use fearless_simd::{f64x8, prelude::*};

use super::KdTree;
use crate::kernel::lanes::{LANES, Lanes};

/// Reduced core distances, or none if distances stay as they are.
#[derive(Default)]
pub(crate) struct Cores {
    of_points: Vec<Lanes>,
    of_slots: Vec<Lanes>,
}

impl Cores {
    /// From a line for each leaf.
    pub fn new(tree: &KdTree, of_points: Vec<Lanes>) -> Self {
        let mut of_slots = vec![Lanes::EMPTY; tree.nodes.len()];
        for (index, node) in tree.nodes.iter().enumerate() {
            for (lane, &child) in node.children[..node.len as usize].iter().enumerate() {
                let below = if index < tree.twigs { &of_points } else { &of_slots }[child as usize];
                of_slots[index].0[lane] = below.0.into_iter().fold(f64::INFINITY, f64::min);
            }
        }
        Self { of_points, of_slots }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.of_points.is_empty()
    }

    #[inline(always)]
    pub fn of_point(&self, position: u32) -> f64 {
        self.of_points
            .get(position as usize / LANES)
            .map_or(0.0, |line| line.0[position as usize % LANES])
    }

    pub(super) fn of_slot(&self, slot: usize) -> f64 {
        self.of_slots.get(slot / LANES).map_or(0.0, |line| line.0[slot % LANES])
    }

    /// Raises the distances from each point of a `leaf` to the points of an `other`.
    #[inline(always)]
    pub fn to_points<S: Simd>(&self, distances: &mut [f64x8<S>; LANES], leaf: usize, other: usize) {
        if !self.is_empty() {
            raise(distances, &self.of_points[leaf], &self.of_points[other]);
        }
    }

    /// Raises the distances from each point of a `leaf` to the boxes of a `node`.
    #[inline(always)]
    pub fn to_boxes<S: Simd>(&self, distances: &mut [f64x8<S>; LANES], leaf: usize, node: usize) {
        if !self.is_empty() {
            raise(distances, &self.of_points[leaf], &self.of_slots[node]);
        }
    }
}

#[inline(always)]
fn raise<S: Simd>(distances: &mut [f64x8<S>; LANES], own: &Lanes, others: &Lanes) {
    for (distances, &own) in distances.iter_mut().zip(&own.0) {
        *distances = distances.max(others.load(distances.simd).max(own));
    }
}
