//! Items in the leaf order of a forest's dendrogram. The heaviest edge on the path between any two
//! is then the heaviest of the *gaps* between them.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::bound::Trial;
use crate::kernel::memory;
use crate::reach::Reach;
use crate::sample::spread;
use crate::sets::Sets;

/// The gap between items that the forest does not connect.
const OPEN: u32 = u32::MAX;
const STRETCH: usize = 64;
const TRIAL_ITEMS: usize = 192;

pub(crate) struct Lineup<'a> {
    pub items: Vec<u32>,
    pub gaps: Gaps,
    forest: &'a [Reach],
    /// What stands for an open gap: it comes after every edge that is wanted.
    open: Reach,
}

impl<'a> Lineup<'a> {
    pub fn new(rows: usize, max_distance: f64, forest: &'a [Reach], items: &[u32]) -> Self {
        // Each edge puts one set behind another. The larger goes first, which puts dense regions
        // early, where finishing them tightens the most limits.
        let (mut sets, mut joins) = (Sets::new(rows), memory::with_capacity(forest.len()));
        for (index, Reach { edge, .. }) in forest.iter().enumerate() {
            sets.look_ahead(|steps| forest.get(index + steps).map(|reach| reach.edge.rows()));
            let (low, high) = (sets.root(edge.low as usize), sets.root(edge.high as usize));
            let behind = sets.size(low).max(sets.size(high));
            let (front, back) = sets.join((low, high)).expect("a forest has no cycle");
            joins.push([front, back, behind].map(|number| number as u32));
        }

        // A set starts at its root, so undoing the joins places every row, with the gap before it.
        let (mut places, mut slots) = (memory::filled(rows, 0), memory::filled(rows, (0, OPEN)));
        let mut next = 0;
        for root in (0..rows).filter(|&row| sets.is_root(row)) {
            (places[root], slots[next].0) = (next as u32, root as u32);
            next += sets.size(root);
        }
        for (gap, &[front, back, behind]) in joins.iter().enumerate().rev() {
            let place = places[front as usize] + behind;
            (places[back as usize], slots[place as usize]) = (place, (back, gap as u32));
        }

        let mut waiting = vec![false; rows];
        items.iter().for_each(|&item| waiting[item as usize] = true);
        let [mut items, mut gaps] = [(); 2].map(|()| memory::with_capacity(items.len()));
        for (row, gap) in slots.into_iter().chain([(u32::MAX, OPEN)]) {
            if let Some(last) = gaps.last_mut() {
                *last = gap.max(*last);
            }
            if waiting.get(row as usize) == Some(&true) {
                items.push(row);
                gaps.push(0);
            }
        }
        Self { items, gaps: Gaps::new(gaps), forest, open: Reach::after(max_distance) }
    }

    /// The edge that a pair has to come before, if this is the heaviest gap between them.
    #[inline]
    pub fn limit(&self, gap: u32) -> &Reach {
        self.forest.get(gap as usize).unwrap_or(&self.open)
    }

    /// A sample of the items and their limits.
    pub fn trial(&self) -> Trial {
        let count = TRIAL_ITEMS.min(self.items.len());
        let places: Vec<_> = spread(count, self.items.len(), 0).collect();
        let gaps: Vec<_> =
            places.windows(2).map(|pair| self.gap_between(pair[0], pair[1])).collect();
        let limit =
            |a: usize, b: usize| self.limit(heaviest(&gaps[a.min(b)..a.max(b)])).edge.weight;
        Trial {
            items: places.iter().map(|&place| self.items[place]).collect(),
            limits: (0..count * count).map(|pair| limit(pair / count, pair % count)).collect(),
        }
    }

    /// The heaviest gap between two places; 0 if they are the same.
    pub fn gap_between(&self, a: usize, b: usize) -> u32 {
        self.gaps.heaviest(a.min(b)..a.max(b))
    }

    /// The heaviest gap between `pivot` and each of some `places`. Between any two of them, the
    /// heaviest is at most the greater of theirs, and is just that if the pivot lies between.
    pub fn gaps_from(&self, pivot: usize, places: Range<usize>) -> Vec<u32> {
        let nearest = pivot.clamp(places.start, places.end - 1);
        let gap = self.gap_between(pivot, nearest);
        outward(&self.gaps.levels[0][places.start..places.end - 1], nearest - places.start, gap)
    }

    /// The same for any rising `places`, given the heaviest gap from each to the next.
    pub fn gaps_from_to_some(&self, pivot: usize, places: &[usize], steps: &[u32]) -> Vec<u32> {
        let split = places.partition_point(|&place| place < pivot);
        let gap = |index: usize| self.gap_between(pivot, places[index]);
        let before = split.checked_sub(1).map(|last| outward(&steps[..last], last, gap(last)));
        let after = (split < places.len()).then(|| outward(&steps[split..], 0, gap(split)));
        before.into_iter().chain(after).flatten().collect()
    }
}

/// The gap after each item, as an index into the forest's sorted edges.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Gaps {
    /// The gaps, and then the heaviest of each whole stretch of the level before.
    levels: Vec<Vec<u32>>,
}

impl Gaps {
    fn new(gaps: Vec<u32>) -> Self {
        let above = |level: &Vec<u32>| {
            (level.len() >= STRETCH).then(|| level.chunks_exact(STRETCH).map(heaviest).collect())
        };
        Self { levels: std::iter::successors(Some(gaps), above).collect() }
    }

    /// 0 for no gaps.
    pub fn heaviest(&self, Range { mut start, mut end }: Range<usize>) -> u32 {
        let mut most = 0;
        for level in &self.levels {
            let whole = start.div_ceil(STRETCH)..end / STRETCH;
            if whole.is_empty() {
                return most.max(heaviest(&level[start..end]));
            }
            let ends = [&level[start..whole.start * STRETCH], &level[whole.end * STRETCH..end]];
            most = most.max(heaviest(ends[0])).max(heaviest(ends[1]));
            Range { start, end } = whole;
        }
        most
    }
}

/// For each of the places that `steps` lie between, the heaviest of `gap` and the steps from `start`.
fn outward(steps: &[u32], start: usize, gap: u32) -> Vec<u32> {
    let mut gaps = vec![gap; steps.len() + 1];
    let (mut before, mut after) = (gap, gap);
    for place in (0..start).rev() {
        before = before.max(steps[place]);
        gaps[place] = before;
    }
    for place in start + 1..gaps.len() {
        after = after.max(steps[place - 1]);
        gaps[place] = after;
    }
    gaps
}

fn heaviest(gaps: &[u32]) -> u32 {
    gaps.iter().copied().fold(0, u32::max)
}
