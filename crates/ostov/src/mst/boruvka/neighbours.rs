//! Each point's few nearest neighbours, and a radius inside which it has no others.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use fearless_simd::{f64x8, mask64x8, prelude::*, u32x8, u64x8};
use fearless_simd_macros::simd;

use crate::kdtree::{KdTree, NONE, Node, Visitor, Walker};
use crate::kernel::lanes::{LANES, Lanes, set_bits};
use crate::metric::{Key, Norm};

pub(super) const NEIGHBOURS: usize = 7;

/// The neighbours of one leaf's points.
#[derive(Default)]
pub(super) struct Lists {
    /// A position per rank and lane, in the order of their edges. A point stands in its own list
    /// where it has too few.
    pub neighbours: [[u32; LANES]; NEIGHBOURS],
}

const POSITION_BITS: u64 = u32::MAX as u64;

/// Fills the lists and radii of the leaves of consecutive twigs, from `first_twig` on.
#[simd]
pub(super) fn find<S: Simd, N: Norm>(
    simd: S,
    tree: &KdTree,
    norm: N,
    limit: Key,
    twigs: std::ops::Range<usize>,
    lists: &mut [Lists],
    radii: &mut [[u32; LANES]],
    partners: &[AtomicU32],
) {
    let mut walker = Walker::new(tree, norm);
    let offers = &mut [Lanes::EMPTY; 2 * LANES];
    let mut outputs = lists.iter_mut().zip(radii).zip(partners.chunks(LANES));
    for twig in twigs {
        for ((lane, leaf), ((lists, radii), partners)) in
            Node::leaves(&tree.nodes[twig]).enumerate().zip(&mut outputs)
        {
            let used = tree.leaf(leaf)[0].load(simd).simd_lt(f64::INFINITY);
            let positions = u64x8::from_fn(simd, |lane| lane as u64) + (leaf * LANES) as u64;
            let unfilled = used.select(positions | limit.ceiling().to_bits(), positions);
            let entries = [unfilled.bitcast(); NEIGHBOURS + 1];
            let mut nearest = Nearest { tree, norm, queries: tree.leaf(leaf), entries, offers };
            nearest.visit_own(leaf);
            walker.walk(twig * LANES + lane, used, &mut nearest);

            let (mut keys, mut unordered) = (u64x8::splat(simd, 0), 0);
            for (rank, entry) in nearest.entries.into_iter().enumerate() {
                let entry: u64x8<S> = entry.bitcast();
                if let Some(list) = lists.neighbours.get_mut(rank) {
                    low_halves(entry).store_array(list);
                    let close = (entry >> 32).simd_le(keys + u64::from(Key::SLACK));
                    unordered |=
                        (close & entry.simd_ne(unfilled)).to_bitmask() * u64::from(rank > 0);
                }
                keys = entry >> 32;
            }
            low_halves(used.select(keys, u64x8::splat(simd, NONE.into()))).store_array(radii);
            for lane in set_bits(unordered) {
                order_exactly(tree, norm, (leaf * LANES + lane) as u32, &mut lists.neighbours);
            }

            let first_keys = nearest.entries[0].bitcast::<u64x8<S>>() >> 32;
            let doubts = keys.min(u64::from(limit.0));
            let certain = (first_keys + u64::from(Key::SLACK)).simd_lt(doubts);
            let (low, high) = u32x8::load_array_ref(simd, &lists.neighbours[0]).widen();
            let unused = u64x8::splat(simd, NONE.into());
            let partner = certain.select(low.combine(high), positions);
            for (out, partner) in partners.iter().zip(used.select(partner, unused).to_array()) {
                out.store(partner as u32, Relaxed);
            }
        }
    }
}

#[inline(always)]
fn low_halves<S: Simd>(values: u64x8<S>) -> u32x8<S> {
    values.narrow(values).split().0
}

/// Sorts one point's list by the deciding distances, where the keys were too close to tell.
fn order_exactly(
    tree: &KdTree,
    norm: impl Norm,
    point: u32,
    lists: &mut [[u32; LANES]; NEIGHBOURS],
) {
    let lane = point as usize % LANES;
    let neighbours = lists.map(|list| list[lane]);
    let mut ranks = [0; NEIGHBOURS];
    for (place, (rank, &other)) in ranks.iter_mut().zip(&neighbours).enumerate() {
        let weight = norm.distance(tree.reduced(norm, point, other));
        let weight = if other == point { u64::MAX } else { weight.to_bits() };
        *rank = u128::from(weight) << 64 | u128::from(tree.row(other)) << 8 | place as u128;
    }
    for (rank, other) in ranks.iter().zip(neighbours) {
        lists[ranks.iter().filter(|&earlier| earlier < rank).count()][lane] = other;
    }
}

/// The search for the neighbours of one leaf's points, one in each lane.
struct Nearest<'a, S: Simd, N> {
    tree: &'a KdTree,
    norm: N,
    queries: &'a [Lanes],
    /// Sorted entries, each a key above a position. Read as floats they order the same way, and
    /// every instruction set has a minimum for those. The last one only sets the radius.
    entries: [f64x8<S>; NEIGHBOURS + 1],
    /// Entries that wait to be inserted.
    offers: &'a mut [Lanes; 2 * LANES],
}

impl<S: Simd, N: Norm> Nearest<'_, S, N> {
    #[inline(always)]
    fn limits(&self) -> f64x8<S> {
        // Without the position, a tie with the last entry is out, and many ties cost nothing.
        (self.entries[NEIGHBOURS].bitcast::<u64x8<S>>() & !POSITION_BITS).bitcast()
    }

    #[inline(always)]
    fn visit_own(&mut self, leaf: usize) {
        let count = self.collect(leaf, 0, |lane| !(1 << lane));
        self.insert(count);
    }

    /// Adds the points of a leaf that are near some query to the `count` offers, and counts again.
    #[inline(always)]
    fn collect(&mut self, leaf: usize, mut count: usize, lanes: impl Fn(usize) -> u64) -> usize {
        let limits = self.limits();
        let simd = limits.simd;
        let mut distances = [f64x8::splat(simd, 0.0); LANES];
        for (queries, others) in self.queries.iter().zip(self.tree.leaf(leaf)) {
            let queries = queries.load(simd);
            for (distances, other) in distances.iter_mut().zip(&others.0) {
                *distances = self.norm.estimate_lanes(*distances, queries - *other);
            }
        }
        let mut position = u64x8::splat(simd, (leaf * LANES) as u64);
        for (lane, distances) in distances.into_iter().enumerate() {
            let near = distances.simd_lt(limits) & mask64x8::from_bitmask(simd, lanes(lane));
            let entry = distances.bitcast::<u64x8<S>>() & !POSITION_BITS | position;
            let offer = near.select(entry.bitcast(), Lanes::EMPTY.load(simd));
            self.offers[count % (2 * LANES)].store(offer);
            count += usize::from(near.any_true());
            position += 1;
        }
        count
    }

    #[inline(always)]
    fn insert(&mut self, count: usize) {
        for offer in &self.offers[..count] {
            let offer = offer.load(self.entries[0].simd);
            for rank in (1..=NEIGHBOURS).rev() {
                self.entries[rank] = self.entries[rank].min(self.entries[rank - 1].max(offer));
            }
            self.entries[0] = self.entries[0].min(offer);
        }
    }
}

impl<S: Simd, N: Norm> Visitor<S> for Nearest<'_, S, N> {
    #[inline(always)]
    fn reach(&self) -> f64 {
        self.limits().reduce_max()
    }

    #[inline(always)]
    fn open(&mut self, node: usize, wanted: mask64x8<S>) -> (mask64x8<S>, f64x8<S>) {
        let simd = wanted.token();
        let mut bounds = [f64x8::splat(simd, 0.0); LANES];
        for (queries, [low, high]) in self.queries.iter().zip(self.tree.boxes(node)) {
            let (low, high) = (low.load(simd), high.load(simd));
            for (bounds, &query) in bounds.iter_mut().zip(&queries.0) {
                *bounds = self.norm.estimate_lanes(*bounds, high.min(low.max(query)) - query);
            }
        }
        let mut near = mask64x8::splat(simd, false);
        let mut least = f64x8::splat(simd, f64::INFINITY);
        for (bounds, limit) in bounds.into_iter().zip(self.limits().to_array()) {
            near |= bounds.simd_lt(limit);
            least = bounds.simd_lt(limit).select(least.min(bounds), least);
        }
        (near & wanted, least)
    }

    #[inline(always)]
    fn visit(&mut self, leaves: impl Iterator<Item = usize>) {
        let mut count = 0;
        for leaf in leaves {
            count = self.collect(leaf, count, |_| u64::MAX);
            if count >= LANES {
                self.insert(std::mem::take(&mut count));
            }
        }
        self.insert(count);
    }
}
