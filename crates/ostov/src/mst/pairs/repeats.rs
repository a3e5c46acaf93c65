//! Copies of earlier rows, which the engines need not see: each is a leaf of the tree.

use std::collections::HashMap;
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
        Self::by_hash(pairs, hashes.into_iter().flatten(), are_same, run)
    }

    /// Finds the rows that have the same hash, pass `are_same`, and are at distance 0.
    fn by_hash(
        pairs: &dyn Pairs,
        hashes: impl IntoIterator<Item = u64>,
        mut are_same: impl FnMut((usize, usize)) -> bool,
        run: &Run,
    ) -> Result<Self, Cancelled> {
        let mut firsts = HashMap::with_capacity_and_hasher(pairs.len(), FixedState::default());
        let (mut distinct, mut edges) = (Vec::with_capacity(pairs.len()), Vec::new());
        for (hash, row) in hashes.into_iter().zip(0..) {
            match *firsts.entry(hash).or_insert(row) {
                first if first == row => distinct.push(row),
                first => edges.push(Edge::new(first, row, 0.0)),
            }
        }
        run.for_each(edges.chunks_mut(TASK_EDGES), |edges| pairs.weigh(edges))?;
        // Rows that share only their hash stay in. Any ties among them are broken as usual.
        let unlike = edges.extract_if(.., |edge| edge.weight > 0.0 || !are_same(edge.rows()));
        distinct.extend(unlike.map(|edge| edge.high));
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
