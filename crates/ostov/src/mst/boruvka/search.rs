//! Searching the tree for the points whose lists cannot rule out a lighter edge.

use fearless_simd::{f64x8, mask64x8, prelude::*, u32x8};
use fearless_simd_macros::simd;

use super::components::MIXED;
use super::{Region, Round};
use crate::kdtree::{Visitor, Walker};
use crate::kernel::lanes::{LANES, set_bits};
use crate::metric::{DOUBT, Key, Norm, estimate};

/// Searches from each point whose radius is not clearly above its component's lightest edge, and
/// raises that radius to the distance within which the point has no foreign neighbour. Returns
/// the number of steps it took.
#[simd]
pub(super) fn search<S: Simd, N: Norm>(
    simd: S,
    round: &Round<N>,
    region: &Region,
    radii: &mut [[u32; LANES]],
) -> usize {
    let Round { tree, components, lightest, .. } = round;
    let mut walker = Walker::new(tree, round.norm);
    for ((slot, leaf), radii) in region.slots(tree).zip(radii) {
        let whole = components.of_slots.as_flattened()[slot];
        if whole == components.resting {
            continue;
        }
        let labels = u32x8::load_array_ref(simd, &components.of_points[leaf]);
        let bounds = match whole {
            MIXED => u32x8::from_fn(simd, |lane| lightest.bound(labels[lane]).0),
            _ => u32x8::splat(simd, lightest.bound(whole).0),
        };
        let in_doubt = u32x8::load_array_ref(simd, radii).simd_le(bounds + Key::SLACK);
        let mut waiting = (in_doubt & labels.simd_ne(components.resting)).to_bitmask();
        while waiting != 0 {
            let component = labels[waiting.trailing_zeros() as usize];
            let lanes = waiting & labels.simd_eq(component).to_bitmask();
            waiting &= !lanes;
            let mut search = Search::new(simd, round, component, leaf, lanes);
            search.visit(std::iter::once(leaf));
            walker.walk(slot, mask64x8::from_bitmask(simd, lanes), &mut search);
            for lane in set_bits(lanes) {
                radii[lane] = Key::of(search.cleared[lane].min(search.passed).reduce_min()).0;
            }
        }
    }
    walker.steps
}

/// A search from some points of one leaf, all in one component, for that component's lightest edge.
struct Search<'a, S: Simd, N> {
    round: &'a Round<'a, N>,
    component: u32,
    leaf: usize,
    /// The lanes of the queries, as bits.
    queries: u64,
    /// About the reduced distance of the component's lightest edge so far.
    bound: f64,
    /// For each query, the least distances to the foreign points and boxes that the walk ended at.
    cleared: [f64x8<S>; LANES],
    /// The least distances to further such boxes, from any query.
    passed: f64x8<S>,
}

impl<'a, S: Simd, N: Norm> Search<'a, S, N> {
    #[inline(always)]
    fn new(simd: S, round: &'a Round<N>, component: u32, leaf: usize, queries: u64) -> Self {
        let far = f64x8::splat(simd, f64::INFINITY);
        let bound = match round.lightest.link(component) {
            Some((inside, outside)) => round.tree.reduced(round.norm, inside, outside),
            None => round.lightest.bound(component).ceiling(),
        };
        Self { round, component, leaf, queries, bound, cleared: [far; LANES], passed: far }
    }

    #[inline(always)]
    fn position(&self, lane: usize) -> u32 {
        (self.leaf * LANES + lane) as u32
    }

    #[inline(always)]
    fn foreign(&self, labels: &[u32; LANES]) -> u64 {
        u32x8::load_array_ref(self.passed.simd, labels).simd_ne(self.component).to_bitmask()
    }

    /// The distance of each of the `targets` from its nearest query, and infinity in other lanes.
    #[inline(always)]
    fn least(&self, distances: &[f64x8<S>; LANES], targets: mask64x8<S>) -> f64x8<S> {
        let simd = targets.token();
        let far = f64x8::splat(simd, f64::INFINITY);
        let mut least = far;
        for (lane, &distances) in distances.iter().enumerate() {
            let is_query = mask64x8::from_bitmask(simd, (self.queries >> lane & 1) * 0xFF);
            least = is_query.select(least.min(distances), least);
        }
        targets.select(least, far)
    }

    #[inline(always)]
    fn clear(&mut self, distances: &[f64x8<S>; LANES], targets: mask64x8<S>) {
        for (cleared, &distances) in self.cleared.iter_mut().zip(distances) {
            *cleared = targets.select(cleared.min(distances), *cleared);
        }
    }
}

impl<S: Simd, N: Norm> Visitor<S> for Search<'_, S, N> {
    #[inline(always)]
    fn reach(&self) -> f64 {
        self.bound * (1.0 + DOUBT)
    }

    #[inline(always)]
    fn wanted(&self, node: usize) -> u64 {
        self.foreign(&self.round.components.of_slots[node])
    }

    #[inline(always)]
    fn pass(&mut self, bounds: f64x8<S>) {
        self.passed = self.passed.min(bounds);
    }

    #[inline(always)]
    fn open(&mut self, node: usize, wanted: mask64x8<S>) -> (mask64x8<S>, f64x8<S>) {
        let (simd, Round { tree, norm, lightest, .. }) = (wanted.token(), self.round);
        let mut bounds = estimate::to_boxes(simd, *norm, tree.leaf(self.leaf), tree.boxes(node));
        tree.cores.raise(&mut bounds, self.leaf, tree.cores.of_nodes.get(node));
        let least = self.least(&bounds, wanted);
        let mut near = least.simd_lt(self.bound * (1.0 - DOUBT));
        // A box about as far as the lightest edge is settled exactly, and then by its lowest row,
        // or data full of ties would have every pair visited.
        for child in set_bits((least.simd_lt(self.reach()) & !near).to_bitmask()) {
            let mut lanes =
                set_bits(self.queries).filter(|&lane| bounds[lane][child] < self.reach());
            let edge = |lane| tree.edge_bound(*norm, self.position(lane), node * LANES + child);
            near.set(child, lanes.any(|lane| lightest.is_improved_by(self.component, edge(lane))));
        }
        self.clear(&bounds, wanted & !near);
        (near, least)
    }

    #[inline(always)]
    fn visit(&mut self, leaves: impl Iterator<Item = usize>) {
        let (simd, Round { tree, norm, lightest, components }) = (self.passed.simd, self.round);
        for leaf in leaves {
            let foreign = mask64x8::from_bitmask(simd, self.foreign(&components.of_points[leaf]));
            if !foreign.any_true() {
                continue;
            }
            let mut distances =
                estimate::to_points(simd, *norm, tree.leaf(self.leaf), tree.leaf(leaf));
            tree.cores.raise(&mut distances, self.leaf, tree.cores.of_leaves.get(leaf));
            self.clear(&distances, foreign);
            let least = self.least(&distances, foreign);
            if least.simd_lt(self.reach()).any_true() {
                self.bound = self.bound.min(least.reduce_min());
                lightest.lower_bound(self.component, Key::of(self.bound));
                let mut pairs = 0;
                for (lane, distances) in distances.iter().enumerate() {
                    let near = (distances.simd_lt(self.reach()) & foreign).to_bitmask();
                    pairs |= (near * (self.queries >> lane & 1)) << (lane * LANES);
                }
                for pair in set_bits(pairs) {
                    let other = (leaf * LANES + pair % LANES) as u32;
                    lightest.offer(self.component, (self.position(pair / LANES), other));
                }
            }
        }
    }
}
