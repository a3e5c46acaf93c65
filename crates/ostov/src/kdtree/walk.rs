//! Visiting the leaves near one leaf, with its points in the SIMD lanes.

use fearless_simd::{f64x8, mask64x8, prelude::*, u64x8};

use super::{KdTree, NONE};
use crate::kernel::lanes::{LANES, Lanes};
use crate::metric::Norm;

/// What a walk is for. All distances here are estimates of reduced distances.
pub(crate) trait Visitor<S: Simd> {
    /// For each query, the distance from which nothing is of interest; 0 in unused lanes.
    fn limits(&self) -> f64x8<S>;

    /// The children of a node that may be of interest wherever they are, as bits.
    #[inline(always)]
    fn wanted(&self, _node: usize) -> u64 {
        u64::MAX
    }

    /// Learns that some children, the `skipped` lanes, are at least `bounds` from every query.
    #[inline(always)]
    fn skip(&mut self, _bounds: f64x8<S>, _skipped: u64) {}

    /// Whether to enter a slot that is at least `bounds` from each query.
    #[inline(always)]
    fn enters(&mut self, _slot: usize, bounds: f64x8<S>) -> bool {
        bounds.simd_lt(self.limits()).any_true()
    }

    /// Takes the distances from the queries to each point of a leaf.
    fn visit(&mut self, leaf: usize, distances: &[f64x8<S>; LANES]);
}

pub(crate) struct Walker<'a, N> {
    tree: &'a KdTree,
    norm: N,
    /// The box around the queries.
    spans: Vec<(f64, f64)>,
    /// Slots yet to be tried, the nearest last. Only the first `pending` count.
    stack: Vec<u32>,
    pending: usize,
}

impl<'a, N: Norm> Walker<'a, N> {
    pub fn new(tree: &'a KdTree, norm: N) -> Self {
        Self { tree, norm, spans: vec![(0.0, 0.0); tree.columns], stack: Vec::new(), pending: 0 }
    }

    /// Works outward from the leaf in a twig's `slot`, for the points in its `queries` lanes.
    #[inline(always)]
    pub fn walk<S: Simd>(
        &mut self,
        slot: usize,
        queries: mask64x8<S>,
        visitor: &mut impl Visitor<S>,
    ) {
        let (simd, tree) = (queries.token(), self.tree);
        let own_leaf = tree.nodes[slot / LANES].children[slot % LANES] as usize;
        let points = tree.leaf(own_leaf);
        let far = f64x8::splat(simd, f64::INFINITY);
        for (span, line) in self.spans.iter_mut().zip(points) {
            let line = line.load(simd);
            *span =
                (queries.select(line, far).reduce_min(), queries.select(line, -far).reduce_max());
        }

        let mut distances = self.leaf_distances(simd, points, own_leaf);
        for (lane, distances) in distances.iter_mut().enumerate() {
            *distances = mask64x8::from_bitmask(simd, 1 << lane).select(far, *distances);
        }
        visitor.visit(own_leaf, &distances);

        let mut climbed = slot as u32;
        while climbed != NONE {
            let (ancestor, lane) = (climbed as usize / LANES, climbed as usize % LANES);
            self.push_children(simd, ancestor, !(1 << lane), visitor);
            while self.pending > 0 {
                self.pending -= 1;
                let slot = self.stack[self.pending] as usize;
                if visitor.enters(slot, self.slot_distances(simd, points, slot)) {
                    let child = tree.nodes[slot / LANES].children[slot % LANES] as usize;
                    if slot / LANES < tree.twigs {
                        visitor.visit(child, &self.leaf_distances(simd, points, child));
                    } else {
                        self.push_children(simd, child, u64::MAX, visitor);
                    }
                }
            }
            climbed = tree.nodes[ancestor].parent_slot;
        }
    }

    /// Stacks those children in `lanes` whose boxes are in reach of the queries' box.
    #[inline(always)]
    fn push_children<S: Simd>(
        &mut self,
        simd: S,
        node: usize,
        lanes: u64,
        visitor: &mut impl Visitor<S>,
    ) {
        let wanted = lanes & visitor.wanted(node) & 0xFF;
        if wanted == 0 {
            return;
        }
        let mut bounds = f64x8::splat(simd, 0.0);
        for ([low, high], &(least, greatest)) in self.tree.boxes(node).iter().zip(&self.spans) {
            let gap = (low.load(simd) - greatest).max(f64x8::splat(simd, least) - high.load(simd));
            bounds = self.norm.estimate_lanes(bounds, gap.max(0.0));
        }
        let near = wanted & bounds.simd_lt(visitor.limits().reduce_max()).to_bitmask();
        visitor.skip(bounds, wanted & !near);
        if near == 0 {
            return;
        }

        // Each child's place is the number of children that are farther; those not near go last.
        let lane_numbers = u64x8::from_fn(simd, |lane| lane as u64);
        let bits: u64x8<S> = bounds.bitcast();
        let keys = mask64x8::from_bitmask(simd, near).select((bits >> 8 << 8) + 8, bits & 0)
            + lane_numbers;
        let mut places = u64x8::splat(simd, 0);
        for key in keys.to_array() {
            places = keys.simd_lt(key).select(places + 1, places);
        }
        if self.stack.len() < self.pending + LANES {
            self.stack.resize(2 * (self.pending + LANES), 0);
        }
        let top = &mut self.stack[self.pending..][..LANES];
        for (lane, place) in places.to_array().into_iter().enumerate() {
            top[place as usize % LANES] = (node * LANES + lane) as u32;
        }
        self.pending += near.count_ones() as usize;
    }

    /// The distance from each of `points` to the box in `slot`.
    #[inline(always)]
    fn slot_distances<S: Simd>(&self, simd: S, points: &[Lanes], slot: usize) -> f64x8<S> {
        let mut bounds = f64x8::splat(simd, 0.0);
        for (line, [low, high]) in points.iter().zip(self.tree.boxes(slot / LANES)) {
            let line = line.load(simd);
            let nearest = line.max(low.0[slot % LANES]).min(high.0[slot % LANES]);
            bounds = self.norm.estimate_lanes(bounds, line - nearest);
        }
        bounds
    }

    #[inline(always)]
    fn leaf_distances<S: Simd>(&self, simd: S, points: &[Lanes], leaf: usize) -> [f64x8<S>; LANES] {
        let mut distances = [f64x8::splat(simd, 0.0); LANES];
        for (line, others) in points.iter().zip(self.tree.leaf(leaf)) {
            let line = line.load(simd);
            for (distances, other) in distances.iter_mut().zip(&others.0) {
                *distances = self.norm.estimate_lanes(*distances, line - *other);
            }
        }
        distances
    }
}
