//! Each point's few nearest neighbours, and a radius inside which it has no others.

use std::sync::atomic::AtomicU32;

use fearless_simd::{f64x8, mask64x8, prelude::*, u64x8};
use fearless_simd_macros::simd;

use super::Region;
use crate::kdtree::cores::{Line, rank_among_neighbours};
use crate::kdtree::{KdTree, NONE, Visitor, Walker};
use crate::kernel::lanes::{LANES, Lanes};
use crate::metric::{Key, Norm, estimate};

pub(super) const NEIGHBOURS: usize = 7;

/// The positions of a point's neighbours, in the order of their edges. The point itself stands in
/// where it has too few.
pub(super) type List = [u32; NEIGHBOURS];

const POSITION_BITS: u64 = u32::MAX as u64;

/// Where the results for a region go, by position within it.
pub(super) struct Output<'a> {
    pub lists: &'a mut [[List; LANES]],
    pub radii: &'a mut [[u32; LANES]],
    /// The first round's choice: the nearest neighbour, or the point itself where a tie at the
    /// radius or at the `limit` leaves that in doubt. Such a point just waits for the next round.
    pub partners: &'a mut [AtomicU32],
}

/// Returns the number of steps it took.
#[simd]
pub(super) fn find<S: Simd, N: Norm>(
    simd: S,
    tree: &KdTree,
    norm: N,
    limit: Key,
    region: &Region,
    output: Output,
) -> usize {
    let mut walker = Walker::new(tree, norm);
    let offers = &mut [Lanes::EMPTY; 2 * LANES];
    let outputs = output.lists.iter_mut().zip(output.radii).zip(output.partners.chunks_mut(LANES));
    for ((slot, leaf), ((lists, radii), partners)) in region.slots(tree).zip(outputs) {
        let queries = tree.leaf(leaf);
        let used = queries[0].load(simd).simd_lt(f64::INFINITY);
        let positions = u64x8::from_fn(simd, |lane| lane as u64) + (leaf * LANES) as u64;
        let unfilled = used.select(positions | limit.ceiling().to_bits(), positions);
        let entries = [unfilled.bitcast(); NEIGHBOURS + 1];
        let cores = tree.cores.of_leaves.get(leaf);
        let mut nearest = Nearest { tree, norm, cores, queries, entries, offers };
        nearest.visit_own(leaf);
        walker.walk(slot, used, &mut nearest);

        let entries: [u64x8<S>; NEIGHBOURS + 1] = nearest.entries.map(Bytes::bitcast);
        let keys = entries.map(|entry| entry >> 32);
        let mut unordered = 0;
        for rank in 1..NEIGHBOURS {
            let close = keys[rank].simd_le(keys[rank - 1] + u64::from(Key::SLACK));
            unordered |= (close & entries[rank].simd_ne(unfilled)).to_bitmask();
        }
        for (lane, list) in lists.iter_mut().enumerate() {
            *list = std::array::from_fn(|rank| entries[rank][lane] as u32);
        }
        if unordered != 0 {
            order_exactly(simd, tree, norm, leaf, lists);
        }

        // No edge of a point is lighter than its core distance.
        let floor = cores.map_or(keys[0], |cores| cores.reduced.load(simd).to_bits() >> 32);
        let certain = (keys[0] + u64::from(Key::SLACK)).simd_lt(keys[NEIGHBOURS])
            & (keys[0].max(floor) + u64::from(Key::SLACK)).simd_lt(u64::from(limit.0));
        let partner = certain.select(u64x8::from_fn(simd, |lane| lists[lane][0].into()), positions);
        let unused = u64x8::splat(simd, NONE.into());
        for (out, partner) in partners.iter_mut().zip(used.select(partner, unused).to_array()) {
            *out.get_mut() = partner as u32;
        }
        *radii =
            used.select(keys[NEIGHBOURS].max(floor), unused).to_array().map(|radius| radius as u32);
    }
    walker.steps
}

/// Sorts a leaf's lists by the deciding distances, for when keys are too close to tell.
#[simd]
fn order_exactly<S: Simd>(
    simd: S,
    tree: &KdTree,
    norm: impl Norm,
    leaf: usize,
    lists: &mut [List; LANES],
) {
    let [mut weights, mut plains] = [[Lanes::EMPTY.load(simd); NEIGHBOURS]; 2];
    let mut rows = [u64x8::splat(simd, 0); NEIGHBOURS];
    for rank in 0..NEIGHBOURS {
        for (lane, list) in lists.iter().enumerate() {
            let point = (leaf * LANES + lane) as u32;
            if list[rank] != point {
                let reach = tree.edge(norm, point, list[rank]);
                (weights[rank][lane], plains[rank][lane]) = (reach.edge.weight, reach.plain);
            }
            rows[rank][lane] = u64::from(tree.row(list[rank])) << 32 | u64::from(list[rank]);
        }
    }
    for sorted in 1..NEIGHBOURS {
        for b in (1..=sorted).rev() {
            let a = b - 1;
            let mut swap = rows[b].simd_lt(rows[a]);
            for keys in [&plains, &weights] {
                swap = keys[b].simd_lt(keys[a]) | keys[b].simd_eq(keys[a]) & swap;
            }
            (weights[a], weights[b]) = (weights[a].min(weights[b]), weights[a].max(weights[b]));
            (plains[a], plains[b]) =
                (swap.select(plains[b], plains[a]), swap.select(plains[a], plains[b]));
            (rows[a], rows[b]) = (swap.select(rows[b], rows[a]), swap.select(rows[a], rows[b]));
        }
    }
    for (lane, list) in lists.iter_mut().enumerate() {
        *list = std::array::from_fn(|rank| rows[rank][lane] as u32);
    }
}

/// The search for the neighbours of one leaf's points, one in each lane.
struct Nearest<'a, S: Simd, N> {
    tree: &'a KdTree,
    norm: N,
    /// Of the queries, under mutual reachability.
    cores: Option<&'a Line>,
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
        let mut distances =
            estimate::to_points(simd, self.norm, self.tree.leaf(leaf), self.queries);
        if let Some((own, others)) = self.cores.zip(self.tree.cores.of_leaves.get(leaf)) {
            for (lane, distances) in distances.iter_mut().enumerate() {
                let other = (
                    f64x8::splat(simd, others.reduced.0[lane]),
                    f64x8::splat(simd, others.distances.0[lane]),
                );
                *distances = rank_among_neighbours(*distances, own.distances.load(simd), other);
            }
        }
        let first = u64x8::splat(simd, (leaf * LANES) as u64);
        for (lane, distances) in distances.into_iter().enumerate() {
            let near = distances.simd_lt(limits) & mask64x8::from_bitmask(simd, lanes(lane));
            let entry = distances.bitcast::<u64x8<S>>() & !POSITION_BITS | (first + lane as u64);
            let offer = near.select(entry.bitcast(), Lanes::EMPTY.load(simd));
            self.offers[count % (2 * LANES)].store(offer);
            count += usize::from(near.any_true());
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
        let (simd, tree) = (wanted.token(), self.tree);
        let mut bounds = estimate::to_boxes(simd, self.norm, self.queries, tree.boxes(node));
        if let Some((own, boxes)) = self.cores.zip(tree.cores.of_nodes.get(node)) {
            let boxes = (boxes.reduced.load(simd), boxes.distances.load(simd));
            for (bounds, &own) in bounds.iter_mut().zip(&own.distances.0) {
                *bounds = rank_among_neighbours(*bounds, f64x8::splat(simd, own), boxes);
            }
        }
        within(bounds, self.limits(), wanted)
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

/// Which of the `wanted` boxes are within some query's limit, and how near each is to such a query.
#[inline(always)]
pub(super) fn within<S: Simd>(
    bounds: [f64x8<S>; LANES],
    limits: f64x8<S>,
    wanted: mask64x8<S>,
) -> (mask64x8<S>, f64x8<S>) {
    let mut near = mask64x8::splat(limits.simd, false);
    let mut least = f64x8::splat(limits.simd, f64::INFINITY);
    for (bounds, limit) in bounds.into_iter().zip(limits.to_array()) {
        near |= bounds.simd_lt(limit);
        least = bounds.simd_lt(limit).select(least.min(bounds), least);
    }
    (near & wanted, least)
}
