//! A parallel radix sort of edges.
//!
//! Each pass spreads the edges over buckets by the range of ranks they really have, so clustered
//! and tied weights cost a pass or two more, never a slow path.

use crate::Edge;
use crate::run::{Cancelled, Run, pieces};

/// Runs up to this long are left to an insertion sort.
const SHORT_RUN: usize = 24;
/// How many edges one task handles; they stay in its cache.
const TASK_EDGES: usize = 1 << 15;
const PARALLEL_BUCKETS: usize = 1 << 9;

pub(crate) fn sort_edges(mut edges: Vec<Edge>, run: &Run) -> Result<Vec<Edge>, Cancelled> {
    let mut sorted = run.buffer(edges.len(), |_| Edge::default());
    sort_into(&mut edges, &mut sorted, run)?;
    Ok(sorted)
}

/// Leaves `edges` in any state.
fn sort_into(edges: &mut [Edge], sorted: &mut [Edge], run: &Run) -> Result<(), Cancelled> {
    if edges.len() <= TASK_EDGES {
        sort_in_cache(edges, sorted);
        return Ok(());
    }
    let bounds = |rank: fn(&Edge) -> u64| {
        let bounds = run.map(edges.chunks(TASK_EDGES), |edges| bounds(edges, rank))?;
        Ok(bounds.into_iter().fold(NO_BOUNDS, widen))
    };
    let Some(digit) = Digit::new(bounds, PARALLEL_BUCKETS)? else {
        sorted.copy_from_slice(edges);
        return Ok(());
    };

    let counts = run.map(edges.chunks(TASK_EDGES), |edges| digit.count(edges))?;
    let mut places: Vec<Vec<_>> =
        counts.iter().map(|_| Vec::with_capacity(digit.buckets)).collect();
    let lengths =
        (0..digit.buckets).flat_map(|b| counts.iter().map(move |count| count[b] as usize));
    for (piece, task) in pieces(sorted, lengths).zip((0..counts.len()).cycle()) {
        places[task].push(piece.iter_mut());
    }
    run.for_each(edges.chunks(TASK_EDGES).zip(places), |(edges, mut places)| {
        for edge in edges {
            *places[digit.of(edge)].next().expect("a place was counted") = *edge;
        }
    })?;

    let sizes = (0..digit.buckets).map(|b| counts.iter().map(|count| count[b] as usize).sum());
    let buckets = pieces(sorted, sizes.clone()).zip(pieces(edges, sizes));
    let results = run.map(buckets, |(bucket, spare)| {
        spare.copy_from_slice(bucket);
        sort_into(spare, bucket, run)
    })?;
    results.into_iter().collect()
}

fn sort_in_cache(edges: &mut [Edge], sorted: &mut [Edge]) {
    spread(edges, sorted);
    for next in 1..sorted.len() {
        let edge = sorted[next];
        let mut place = next;
        while place > 0 && edge.rank() < sorted[place - 1].rank() {
            sorted[place] = sorted[place - 1];
            place -= 1;
        }
        sorted[place] = edge;
    }
}

/// Sorts up to the order within short runs.
fn spread(edges: &mut [Edge], sorted: &mut [Edge]) {
    let buckets = (2 * edges.len()).next_power_of_two();
    let digit = Digit::new(|rank| Ok(bounds(edges, rank)), buckets).ok().flatten();
    let Some(digit) = digit else { return sorted.copy_from_slice(edges) };

    let mut places = digit.count(edges);
    let mut crowded = Vec::new();
    let mut start = 0;
    for place in &mut places {
        let count = std::mem::replace(place, start);
        if count as usize > SHORT_RUN {
            crowded.push(start as usize..(start + count) as usize);
        }
        start += count;
    }
    for edge in &*edges {
        let place = &mut places[digit.of(edge)];
        sorted[*place as usize] = *edge;
        *place += 1;
    }
    for range in crowded {
        edges[range.clone()].copy_from_slice(&sorted[range.clone()]);
        spread(&mut edges[range.clone()], &mut sorted[range]);
    }
}

type Bounds = (u64, u64);
const NO_BOUNDS: Bounds = (u64::MAX, 0);

#[inline(always)]
fn bounds(edges: &[Edge], rank: fn(&Edge) -> u64) -> Bounds {
    edges.iter().map(|edge| (rank(edge), rank(edge))).fold(NO_BOUNDS, widen)
}

fn widen(a: Bounds, b: Bounds) -> Bounds {
    (a.0.min(b.0), a.1.max(b.1))
}

/// The map from an edge to its bucket: by weight or, once all weights are equal, by rows.
struct Digit {
    by_weight: bool,
    least: u64,
    shift: u32,
    buckets: usize,
}

impl Digit {
    /// `None` if the edges are all the same.
    #[inline(always)]
    fn new(
        bounds: impl Fn(fn(&Edge) -> u64) -> Result<Bounds, Cancelled>,
        most_buckets: usize,
    ) -> Result<Option<Self>, Cancelled> {
        let weights = bounds(Edge::weight_rank)?;
        let by_weight = weights.0 < weights.1;
        let (least, most) = if by_weight { weights } else { bounds(Edge::pair_rank)? };
        Ok((least < most).then(|| {
            let shift = ((most - least).ilog2() + 1).saturating_sub(most_buckets.ilog2());
            Self { by_weight, least, shift, buckets: ((most - least) >> shift) as usize + 1 }
        }))
    }

    #[inline(always)]
    fn of(&self, edge: &Edge) -> usize {
        let rank = if self.by_weight { edge.weight_rank() } else { edge.pair_rank() };
        ((rank - self.least) >> self.shift) as usize
    }

    fn count(&self, edges: &[Edge]) -> Vec<u32> {
        let mut counts = vec![0; self.buckets];
        for edge in edges {
            counts[self.of(edge)] += 1;
        }
        counts
    }
}
