//! The points whose lists still hold a neighbour in another component.

use std::hint::select_unpredictable;

use super::Round;
use super::neighbours::List;
use crate::metric::{Key, Norm};

/// A point, and the first neighbour on its list that was in another component when last seen.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    point: u32,
    neighbour: u32,
    key: Key,
}

impl Entry {
    pub fn new(point: usize) -> Self {
        Self { point: point as u32, neighbour: point as u32, key: Key::FAR }
    }
}

/// Moves each entry on to a neighbour outside its component, drops those with none, and offers
/// the edges. Each pass is free of unpredictable branches, and leaves the next one less to do.
pub(super) fn offer_neighbours<N: Norm>(
    round: &Round<N>,
    lists: &[List],
    frontier: &mut &mut [Entry],
) {
    let Round { tree, norm, components, lightest } = round;
    let (labels, resting) = (components.of_points.as_flattened(), components.resting);
    let label = |position: u32| labels[position as usize];
    let entries = std::mem::take(frontier);
    let mut chosen = vec![0; entries.len()];

    let stale = choose(entries, &mut chosen, |entry| label(entry.point) == label(entry.neighbour));
    let mut moved = 0;
    for turn in 0..stale {
        let index = chosen[turn];
        let entry = &mut entries[index as usize];
        let own = label(entry.point);
        entry.neighbour = lists[entry.point as usize].iter().rfold(entry.point, |later, &other| {
            select_unpredictable(label(other) == own, later, other)
        });
        chosen[moved] = index;
        moved += usize::from(entry.neighbour != entry.point);
    }
    for &index in &chosen[..moved] {
        let entry = &mut entries[index as usize];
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
        if label(entry.point) != resting {
            lightest.lower_bound(label(entry.point), entry.key);
        }
    }

    let contenders = choose(entries, &mut chosen, |entry| {
        let component = label(entry.point);
        (component != resting) & !entry.key.clearly_above(lightest.bound(component))
    });
    for &index in &chosen[..contenders] {
        let entry = entries[index as usize];
        lightest.offer(label(entry.point), (entry.point, entry.neighbour));
    }
    *frontier = entries;
}

/// Writes the indices of the entries that pass `test` to the front of `chosen`, and counts them.
#[inline(always)]
fn choose(entries: &[Entry], chosen: &mut [u32], test: impl Fn(&Entry) -> bool) -> usize {
    let mut count = 0;
    for (entry, index) in entries.iter().zip(0..) {
        chosen[count] = index;
        count += usize::from(test(entry));
    }
    count
}
