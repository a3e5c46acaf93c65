//! Searching the tree for the points whose lists cannot rule out a lighter edge.

use fearless_simd::{f64x8, mask64x8, prelude::*, u32x8, u64x8};
use fearless_simd_macros::simd;

use super::components::MIXED;
use super::{Region, Round};
use crate::kdtree::{Visitor, Walker};
use crate::kernel::lanes::{LANES, set_bits};
use crate::metric::{Key, Norm};

/// Searches from each point whose radius is not clearly above its component's lightest edge, and
/// raises that radius to the distance within which the point has no foreign neighbour.
#[simd]
pub(super) fn search<S: Simd, N: Norm>(
    simd: S,
    round: &Round<N>,
    region: &Region,
    radii: &mut [[u32; LANES]],
) {
    let Round { tree, components, lightest, .. } = round;
    let mut walker = Walker::new(tree, round.norm);
    for twig in region.twigs.clone() {
        for (lane, leaf) in tree.nodes[twig].leaves().enumerate() {
            let whole = components.of_slots[twig][lane];
            if whole == components.resting {
                continue;
            }
            let labels = u32x8::load_array_ref(simd, &components.of_points[leaf]);
            let bounds = match whole {
                MIXED => u32x8::from_fn(simd, |lane| lightest.bound(labels[lane]).0),
                _ => u32x8::splat(simd, lightest.bound(whole).0),
            };
            let radii = &mut radii[leaf - region.leaves.start];
            let in_doubt = u32x8::load_array_ref(simd, radii).simd_le(bounds + Key::SLACK);
            let mut waiting = (in_doubt & labels.simd_ne(components.resting)).to_bitmask();
            while waiting != 0 {
                let component = labels[waiting.trailing_zeros() as usize];
                let lanes = waiting & labels.simd_eq(component).to_bitmask();
                waiting &= !lanes;
                let queries = mask64x8::from_bitmask(simd, lanes);
                let mut search = Search::new(round, component, leaf, queries);
                walker.walk(twig * LANES + lane, queries, &mut search);
                let cleared = search.cleared.min(search.cleared_for_all.reduce_min());
                let keys = (cleared.bitcast::<u64x8<S>>() >> 32).to_array();
                set_bits(lanes).for_each(|lane| radii[lane] = keys[lane] as u32);
            }
        }
    }
}

/// A search from some points of one leaf, all in one component, for that component's lightest edge.
struct Search<'a, S: Simd, N> {
    round: &'a Round<'a, N>,
    component: u32,
    leaf: usize,
    queries: mask64x8<S>,
    bound: Key,
    /// For each query, the least distance to the foreign points and boxes that the walk ended at.
    cleared: f64x8<S>,
    /// The distances to further such boxes, from all the queries.
    cleared_for_all: f64x8<S>,
}

impl<'a, S: Simd, N: Norm> Search<'a, S, N> {
    #[inline(always)]
    fn new(round: &'a Round<N>, component: u32, leaf: usize, queries: mask64x8<S>) -> Self {
        let far = f64x8::splat(queries.token(), f64::INFINITY);
        let bound = round.lightest.bound(component);
        Self { round, component, leaf, queries, bound, cleared: far, cleared_for_all: far }
    }

    #[inline(always)]
    fn position(&self, lane: usize) -> u32 {
        (self.leaf * LANES + lane) as u32
    }

    #[inline(always)]
    fn foreign(&self, labels: &[u32; LANES]) -> u64 {
        u32x8::load_array_ref(self.queries.token(), labels).simd_ne(self.component).to_bitmask()
    }
}

impl<S: Simd, N: Norm> Visitor<S> for Search<'_, S, N> {
    #[inline(always)]
    fn limits(&self) -> f64x8<S> {
        let splat = |value| f64x8::splat(self.queries.token(), value);
        self.queries.select(splat(self.bound.ceiling()), splat(0.0))
    }

    #[inline(always)]
    fn wanted(&self, node: usize) -> u64 {
        self.foreign(&self.round.components.of_slots[node])
    }

    #[inline(always)]
    fn skip(&mut self, bounds: f64x8<S>, skipped: u64) {
        let skipped = mask64x8::from_bitmask(bounds.simd, skipped);
        self.cleared_for_all =
            skipped.select(self.cleared_for_all.min(bounds), self.cleared_for_all);
    }

    #[inline(always)]
    fn enters(&mut self, slot: usize, bounds: f64x8<S>) -> bool {
        if (bounds.simd_lt(self.bound.floor()) & self.queries).any_true() {
            return true;
        }
        // A box about as far as the lightest edge is settled exactly, and then by its lowest row,
        // or data full of ties would have every pair visited.
        let Round { tree, norm, lightest, .. } = self.round;
        let enters = set_bits(bounds.simd_lt(self.limits()).to_bitmask()).any(|lane| {
            lightest
                .is_improved_by(self.component, tree.edge_bound(*norm, self.position(lane), slot))
        });
        if !enters {
            self.cleared = self.cleared.min(bounds);
        }
        enters
    }

    #[inline(always)]
    fn visit(&mut self, leaf: usize, distances: &[f64x8<S>; LANES]) {
        let simd = self.queries.token();
        let foreign = self.foreign(&self.round.components.of_points[leaf]);
        let mut nearest = f64x8::splat(simd, f64::INFINITY);
        for (lane, &distances) in distances.iter().enumerate() {
            let counts = mask64x8::from_bitmask(simd, (foreign >> lane & 1) * 0xFF);
            nearest = counts.select(nearest.min(distances), nearest);
        }
        self.cleared = self.cleared.min(nearest);
        if !nearest.simd_lt(self.limits()).any_true() {
            return;
        }
        let least = self.queries.select(nearest, f64x8::splat(simd, f64::INFINITY)).reduce_min();
        self.bound = self.bound.min(Key::of(least));
        self.round.lightest.lower_bound(self.component, self.bound);
        for other in set_bits(foreign) {
            for lane in set_bits(distances[other].simd_lt(self.limits()).to_bitmask()) {
                let link = (self.position(lane), (leaf * LANES + other) as u32);
                self.round.lightest.offer(self.component, link);
            }
        }
    }
}
