//! The points whose lists still hold a neighbour in another component.

use fearless_simd::{Simd, prelude::*, u32x8};
use fearless_simd_macros::simd;

use super::Round;
use super::neighbours::{Lists, NEIGHBOURS};
use crate::kernel::lanes::LANES;
use crate::metric::{Key, Norm};

/// A point, and the first neighbour on its list that was in another component when last seen.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub point: u32,
    pub neighbour: u32,
    pub key: Key,
}

/// Moves each entry on to a neighbour outside its component, drops those with none, and offers
/// the edges. Each pass is free of unpredictable branches, and leaves the next one less to do.
#[simd]
pub(super) fn offer_neighbours<S: Simd, N: Norm>(
    simd: S,
    round: &Round<N>,
    lists: &[Lists],
    frontier: &mut &mut [Entry],
) {
    let Round { tree, norm, components, lightest } = round;
    let entries = std::mem::take(frontier);
    let mut chosen = vec![0u32; entries.len()];

    let mut stale = 0;
    for (index, entry) in entries.iter().enumerate() {
        chosen[stale] = index as u32;
        stale += usize::from(components.of(entry.point) == components.of(entry.neighbour));
    }
    for &index in &chosen[..stale] {
        let entry = &mut entries[index as usize];
        let (lists, lane) = (&lists[entry.point as usize / LANES], entry.point as usize % LANES);
        let own = components.of(entry.point);
        let labels =
            u32x8::from_fn(simd, |rank| components.of(lists[rank.min(NEIGHBOURS - 1)][lane]));
        let rank = labels.simd_ne(own).to_bitmask().trailing_zeros() as usize;
        let next = lists[rank.min(NEIGHBOURS - 1)][lane];
        entry.neighbour = std::hint::select_unpredictable(rank < NEIGHBOURS, next, entry.point);
        entry.key = Key::of(tree.reduced(*norm, entry.point, entry.neighbour));
    }

    let mut kept = 0;
    for index in 0..entries.len() {
        let entry = entries[index];
        entries[kept] = entry;
        kept += usize::from(entry.neighbour != entry.point);
    }
    let entries = &mut entries[..kept];
    for entry in &*entries {
        let component = components.of(entry.point);
        if component != components.resting {
            lightest.lower_bound(component, entry.key);
        }
    }

    let mut contenders = 0;
    for (index, entry) in entries.iter().enumerate() {
        let component = components.of(entry.point);
        chosen[contenders] = index as u32;
        let contends = !entry.key.clearly_above(lightest.bound(component));
        contenders += usize::from(contends & (component != components.resting));
    }
    for &index in &chosen[..contenders] {
        let entry = entries[index as usize];
        lightest.offer(components.of(entry.point), (entry.point, entry.neighbour));
    }
    *frontier = entries;
}
