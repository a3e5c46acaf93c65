//! Copies of earlier rows, which the engines need not see: each is a leaf of the tree.

use std::hash::{BuildHasher, Hash};

use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;
use foldhash::fast::FixedState;

use super::Pairs;
use crate::Edge;
use crate::coordinates::Coordinates;
use crate::reach::{Cores, Reach};
use crate::run::{Cancelled, Run, ranges};
use crate::sort::sort_edges;

const TASK_VALUES: usize = 1 << 15;
const TASK_EDGES: usize = 1 << 8;

pub(crate) struct Repeats {
    /// The first row of each kind.
    pub distinct: Vec<u32>,
    /// An edge from each other row to the first like it.
    edges: Vec<Edge>,
}

impl Repeats {
    pub fn none(rows: usize) -> Self {
        Self { distinct: (0..rows as u32).collect(), edges: Vec::new() }
    }

    /// Finds the rows whose `content` is equal.
    pub fn by_content<T: Hash + Eq>(
        pairs: &dyn Pairs,
        content: impl Fn(usize) -> T + Sync,
        run: &Run,
    ) -> Result<Self, Cancelled> {
        let hashes = run.buffer(pairs.len(), |row| FixedState::default().hash_one(content(row)));
        Self::by_hash(pairs, hashes, |(a, b)| content(a) == content(b), run)
    }

    pub fn of_points(
        pairs: &dyn Pairs,
        points: &Coordinates,
        run: &Run,
    ) -> Result<Self, Cancelled> {
        let tasks = ranges(points.rows(), TASK_VALUES.div_ceil(points.columns()));
        let hashes =
            run.map(tasks, |rows| dispatch!(run.level, simd => hashes(simd, points, rows)))?;
        let [mut first, mut other] = [(); 2].map(|()| vec![0.0; points.columns()]);
        let are_same = |(a, b)| {
            points.load(a, &mut first);
            points.load(b, &mut other);
            first == other
        };
        Self::by_hash(pairs, run.concat(hashes)?, are_same, run)
    }

    /// Finds the rows that have the same hash, pass `are_same`, and are at distance 0.
    fn by_hash(
        pairs: &dyn Pairs,
        hashes: Vec<u64>,
        mut are_same: impl FnMut((usize, usize)) -> bool,
        run: &Run,
    ) -> Result<Self, Cancelled> {
        // Sorting shares out among threads, where one table would not.
        let row_bits = (1 << (hashes.len().max(1).ilog2() + 1)) - 1;
        let mut keys = run.buffer(hashes.len(), |row| hashes[row] & !row_bits | row as u64);
        run.sort(&mut keys);
        let (row, mut edges) = (|key: &u64| (key & row_bits) as u32, Vec::new());
        for alike in keys.chunk_by_mut(|a, b| a ^ b <= row_bits).filter(|alike| alike.len() > 1) {
            let hash = |key: &u64| hashes[row(key) as usize];
            alike.sort_by_key(hash);
            for same in alike.chunk_by(|a, b| hash(a) == hash(b)) {
                edges.extend(same[1..].iter().map(|key| Edge::new(row(&same[0]), row(key), 0.0)));
            }
        }
        run.for_each(edges.chunks_mut(TASK_EDGES), |edges| pairs.weigh(edges))?;
        // Rows that share only their hash stay in. Any ties among them are broken as usual.
        edges.retain(|edge| edge.weight == 0.0 && are_same(edge.rows()));
        let mut is_copy = vec![false; hashes.len()];
        edges.iter().for_each(|edge| is_copy[edge.high as usize] = true);
        let distinct = (0..hashes.len() as u32).filter(|&row| !is_copy[row as usize]).collect();
        Ok(Self { distinct, edges })
    }

    /// For each distinct row, how many rows are like it, itself included.
    pub fn copies(&self) -> Vec<u32> {
        let mut copies = vec![1; self.distinct.len() + self.edges.len()];
        self.edges.iter().for_each(|edge| copies[edge.low as usize] += 1);
        copies
    }

    /// The sorted forest of all rows, given that of the distinct ones.
    pub(super) fn attach(
        self,
        mut forest: Vec<Reach>,
        cores: &Cores,
        run: &Run,
    ) -> Result<Vec<Reach>, Cancelled> {
        if self.edges.is_empty() {
            return Ok(forest);
        }
        // Where unlike rows can be at distance 0, a copy hangs on the lowest that does as well.
        let mut lowest = foldhash::HashMap::default();
        for Reach { edge, .. } in forest.iter().filter(|reach| reach.plain == 0.0) {
            lowest.entry(edge.high).or_insert(*edge);
        }
        forest.extend(self.edges.into_iter().map(|copy| {
            let weight = cores.raise(Edge::new(copy.low, copy.low, 0.0)).edge.weight;
            let rival = lowest.get(&copy.low).filter(|edge| edge.weight == weight);
            Reach { edge: Edge::new(rival.unwrap_or(&copy).low, copy.high, weight), plain: 0.0 }
        }));
        sort_edges(forest, run)
    }
}

#[simd]
fn hashes<S: Simd>(_: S, coordinates: &Coordinates, rows: std::ops::Range<usize>) -> Vec<u64> {
    let mut point = vec![0.0; coordinates.columns()];
    let mut bits = vec![0; point.len()];
    let mut hashes = Vec::with_capacity(rows.len());
    for row in rows {
        coordinates.load(row, &mut point);
        // Adding zero turns −0 into 0.
        bits.iter_mut().zip(&point).for_each(|(bits, value)| *bits = (value + 0.0).to_bits());
        hashes.push(FixedState::default().hash_one(&bits));
    }
    hashes
}
