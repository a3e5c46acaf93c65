//! Each point's few nearest neighbours, and a radius inside which it has no others.

use fearless_simd::{f64x8, prelude::*, u32x8, u64x8};
use fearless_simd_macros::simd;

use crate::kdtree::{KdTree, NONE, Node, Visitor, Walker};
use crate::kernel::lanes::{LANES, set_bits};
use crate::metric::{Key, Norm};

pub(super) const NEIGHBOURS: usize = 7;

/// The neighbours of a leaf's points, in the order of their edges: a position per rank and lane.
/// A point stands in its own list where it has too few.
pub(super) type Lists = [[u32; LANES]; NEIGHBOURS];

const POSITION_BITS: u64 = u32::MAX as u64;

/// Fills the lists and radii of the leaves of consecutive twigs, from `first_twig` on.
#[simd]
#[allow(clippy::too_many_arguments)]
pub(super) fn find<S: Simd, N: Norm>(
    simd: S,
    tree: &KdTree,
    norm: N,
    limit: Key,
    twigs: std::ops::Range<usize>,
    lists: &mut [Lists],
    radii: &mut [[u32; LANES]],
) {
    let mut walker = Walker::new(tree, norm);
    let mut outputs = lists.iter_mut().zip(radii);
    for twig in twigs {
        for ((lane, leaf), (lists, radii)) in
            Node::leaves(&tree.nodes[twig]).enumerate().zip(&mut outputs)
        {
            let used = tree.leaf(leaf)[0].load(simd).simd_lt(f64::INFINITY);
            let positions = u64x8::from_fn(simd, |lane| lane as u64) + (leaf * LANES) as u64;
            let unfilled = used.select(positions | limit.ceiling().to_bits(), positions);
            let mut nearest = Nearest { entries: [unfilled.bitcast(); NEIGHBOURS + 1] };
            walker.walk(twig * LANES + lane, used, &mut nearest);

            let (mut keys, mut unordered) = (u64x8::splat(simd, 0), 0);
            for (rank, entry) in nearest.entries.into_iter().enumerate() {
                let entry: u64x8<S> = entry.bitcast();
                if let Some(list) = lists.get_mut(rank) {
                    low_halves(entry).store_array(list);
                    let close = (entry >> 32).simd_le(keys + u64::from(Key::SLACK));
                    unordered |=
                        (close & entry.simd_ne(unfilled)).to_bitmask() * u64::from(rank > 0);
                }
                keys = entry >> 32;
            }
            low_halves(used.select(keys, u64x8::splat(simd, NONE.into()))).store_array(radii);
            for lane in set_bits(unordered) {
                order_exactly(tree, norm, (leaf * LANES + lane) as u32, lists);
            }
        }
    }
}

#[inline(always)]
fn low_halves<S: Simd>(values: u64x8<S>) -> u32x8<S> {
    values.narrow(values).split().0
}

/// Sorts one point's list by the deciding distances, where the keys were too close to tell.
fn order_exactly(tree: &KdTree, norm: impl Norm, point: u32, lists: &mut Lists) {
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

/// Sorted entries, each a key above a position. Read as floats they order the same way, and every
/// instruction set has a minimum for those. The last one only sets the radius.
struct Nearest<S: Simd> {
    entries: [f64x8<S>; NEIGHBOURS + 1],
}

impl<S: Simd> Visitor<S> for Nearest<S> {
    #[inline(always)]
    fn limits(&self) -> f64x8<S> {
        // Without the position, a tie with the last entry is out, and many ties cost nothing.
        (self.entries[NEIGHBOURS].bitcast::<u64x8<S>>() & !POSITION_BITS).bitcast()
    }

    #[inline(always)]
    fn visit(&mut self, leaf: usize, distances: &[f64x8<S>; LANES]) {
        let limits = self.limits();
        let far = f64x8::splat(limits.simd, f64::INFINITY);
        let mut offers = [far; LANES];
        let mut count = 0;
        for (lane, &distances) in distances.iter().enumerate() {
            let near = distances.simd_lt(limits);
            let entry =
                distances.bitcast::<u64x8<S>>() & !POSITION_BITS | (leaf * LANES + lane) as u64;
            offers[count % LANES] = near.select(entry.bitcast(), far);
            count += usize::from(near.any_true());
        }
        for &offer in &offers[..count] {
            for rank in (1..=NEIGHBOURS).rev() {
                self.entries[rank] = self.entries[rank].min(self.entries[rank - 1].max(offer));
            }
            self.entries[0] = self.entries[0].min(offer);
        }
    }
}
