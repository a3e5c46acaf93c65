//! Items in the leaf order of a forest's dendrogram. The heaviest edge on the path between any two
//! is then the heaviest of the *gaps* between them.

use crate::Edge;
use crate::sets::Sets;

/// The gap between items that the forest does not connect.
pub(super) const OPEN: u32 = u32::MAX;

pub(super) struct Lineup {
    pub items: Vec<u32>,
    /// The gap after each item, as an index into the forest's sorted edges.
    pub gaps: Vec<u32>,
}

impl Lineup {
    /// Lines up the rows that are `waiting`.
    pub fn new(forest: &[Edge], waiting: &[bool]) -> Self {
        // Each set is a linked list that starts at its root. The larger set goes first, which puts
        // dense regions early, where finishing them tightens the most limits.
        let mut sets = Sets::new(waiting.len());
        let mut lasts: Vec<u32> = (0..waiting.len() as u32).collect();
        let mut links = vec![(0, OPEN); waiting.len()];
        for (edge, gap) in forest.iter().zip(0..) {
            let (front, back) = sets.join(edge.rows()).expect("a forest has no cycle");
            links[lasts[front] as usize] = (back as u32, gap);
            lasts[front] = lasts[back];
        }

        let mut lineup = Self { items: Vec::new(), gaps: Vec::new() };
        for root in (0..waiting.len()).filter(|&row| sets.root(row) == row) {
            let (mut row, mut gap) = (root as u32, 0);
            while gap != OPEN {
                if waiting[row as usize] {
                    lineup.items.push(row);
                    lineup.gaps.push(0);
                }
                (row, gap) = links[row as usize];
                if let Some(last) = lineup.gaps.last_mut() {
                    *last = gap.max(*last);
                }
            }
        }
        lineup
    }

    /// The heaviest gap between two places; 0 if they are the same.
    pub fn gap_between(&self, a: usize, b: usize) -> u32 {
        self.gaps[a.min(b)..a.max(b)].iter().copied().fold(0, u32::max)
    }

    /// The heaviest gap between `pivot` and each of some `places`. Between any two of them, the
    /// heaviest is at most the greater of theirs, and is just that if the pivot lies between.
    pub fn gaps_from(&self, pivot: usize, places: std::ops::Range<usize>) -> Vec<u32> {
        let nearest = pivot.clamp(places.start, places.end - 1);
        let mut gaps = vec![self.gap_between(pivot, nearest); places.len()];
        let own = &self.gaps[places.clone()];
        let nearest = nearest - places.start;
        let (mut before, mut after) = (gaps[nearest], gaps[nearest]);
        for place in (0..nearest).rev() {
            before = before.max(own[place]);
            gaps[place] = before;
        }
        for place in nearest + 1..gaps.len() {
            after = after.max(own[place - 1]);
            gaps[place] = after;
        }
        gaps
    }
}
