//! A parallel radix sort of edges.
//!
//! Each pass spreads the edges over buckets by the range of ranks they really have, so clustered
//! and tied weights cost a pass or two more, never a slow path.

use crate::edge::Ranked;
use crate::run::{Cancelled, Run, pieces};

/// Runs up to this long are left to an insertion sort.
const SHORT_RUN: usize = 24;
/// How many edges one task handles; they stay in its cache.
const TASK_EDGES: usize = 1 << 15;
/// A long list is counted in this many buckets, which are then gathered into even piles.
const FINE_BUCKETS: usize = 1 << 12;
/// About the most piles that one pass fills, and the fewest edges in one.
const PILES: usize = 1 << 8;
const PILE_EDGES: usize = 1 << 11;

pub(crate) fn sort_edges<E: Ranked>(mut edges: Vec<E>, run: &Run) -> Result<Vec<E>, Cancelled> {
    let mut sorted = run.buffer(edges.len(), |_| E::default());
    sort_into(&mut edges, &mut sorted, run)?;
    Ok(sorted)
}

/// Shows `visit` the edges of all `parts` in order. It works while later ones are still sorted.
pub(crate) fn visit_sorted<E: Ranked>(
    parts: Vec<Vec<E>>,
    mut visit: impl FnMut(&[E]) + Send,
    run: &Run,
) -> Result<(), Cancelled> {
    let mut sorted = run.buffer(parts.iter().map(Vec::len).sum(), |_| E::default());
    if sorted.len() <= TASK_EDGES {
        sort_in_cache(&mut parts.concat(), &mut sorted);
        visit(&sorted);
        return Ok(());
    }
    let chunks: Vec<_> = parts.iter().flat_map(|part| part.chunks(TASK_EDGES)).collect();
    let sizes = pile_up(&chunks, &mut sorted, run)?;
    drop(parts);
    let waves = sizes.chunks(8 * run.threads());
    let mut ready: &[E] = &[];
    for (wave, sizes) in
        pieces(&mut sorted, waves.clone().map(|sizes| sizes.iter().sum())).zip(waves)
    {
        run.join(|| visit(ready), || sort_piles(wave, sizes, run)).1?;
        ready = wave;
    }
    visit(ready);
    Ok(())
}

/// Leaves `edges` in any state.
fn sort_into<E: Ranked>(edges: &mut [E], sorted: &mut [E], run: &Run) -> Result<(), Cancelled> {
    if edges.len() <= TASK_EDGES {
        sort_in_cache(edges, sorted);
        return Ok(());
    }
    let sizes = pile_up(&Vec::from_iter(edges.chunks(TASK_EDGES)), sorted, run)?;
    sort_piles(sorted, &sizes, run)
}

fn sort_piles<E: Ranked>(piles: &mut [E], sizes: &[usize], run: &Run) -> Result<(), Cancelled> {
    let results = run.map(pieces(piles, sizes.iter().copied()), |pile| {
        sort_into(&mut pile.to_vec(), pile, run)
    })?;
    results.into_iter().collect()
}

/// Spreads the edges over piles that follow each other in order, and returns their sizes.
fn pile_up<E: Ranked>(
    chunks: &[&[E]],
    piles: &mut [E],
    run: &Run,
) -> Result<Vec<usize>, Cancelled> {
    let bounds = |level| {
        let bounds = run.map(chunks, |edges| bounds(edges, level))?;
        Ok(bounds.into_iter().fold(NO_BOUNDS, widen))
    };
    let Some(digit) = Digit::new(E::KEYS, bounds, FINE_BUCKETS)? else {
        piles.fill(chunks[0][0]);
        return Ok(piles.chunks(TASK_EDGES).map(<[E]>::len).collect());
    };
    let counts = run.map(chunks, |edges| digit.count(edges))?;
    let mut totals = vec![0; digit.buckets];
    for counts in &counts {
        totals.iter_mut().zip(counts).for_each(|(total, &count)| *total += count as usize);
    }
    // A pile is never all the edges, since the first and the last bucket both have some.
    let most = PILE_EDGES.max(piles.len() / PILES);
    let (mut sizes, mut pile_of) = (vec![0], Vec::new());
    for total in totals {
        match sizes.last_mut() {
            Some(size) if total == 0 || *size + total <= most => *size += total,
            _ => sizes.push(total),
        }
        pile_of.push(sizes.len() as u16 - 1);
    }

    let counts = run.map(counts, |counts| {
        let mut by_pile = vec![0; sizes.len()];
        counts
            .iter()
            .zip(&pile_of)
            .for_each(|(&count, &pile)| by_pile[usize::from(pile)] += count as usize);
        by_pile
    })?;
    let mut places: Vec<Vec<_>> = counts.iter().map(|_| Vec::with_capacity(sizes.len())).collect();
    let lengths = (0..sizes.len()).flat_map(|pile| counts.iter().map(move |counts| counts[pile]));
    for (piece, task) in pieces(piles, lengths).zip((0..counts.len()).cycle()) {
        places[task].push(piece.iter_mut());
    }
    run.for_each(chunks.iter().zip(places), |(edges, mut places)| {
        for edge in *edges {
            *places[usize::from(pile_of[digit.of(edge)])].next().expect("a place was counted") =
                *edge;
        }
    })?;
    Ok(sizes)
}

fn sort_in_cache<E: Ranked>(edges: &mut [E], sorted: &mut [E]) {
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
fn spread<E: Ranked>(edges: &mut [E], sorted: &mut [E]) {
    let buckets = (2 * edges.len()).next_power_of_two();
    let digit = Digit::new(E::KEYS, |level| Ok(bounds(edges, level)), buckets).ok().flatten();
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
fn bounds<E: Ranked>(edges: &[E], level: usize) -> Bounds {
    edges.iter().map(|edge| (edge.key(level), edge.key(level))).fold(NO_BOUNDS, widen)
}

fn widen(a: Bounds, b: Bounds) -> Bounds {
    (a.0.min(b.0), a.1.max(b.1))
}

/// The map from an edge to its bucket, by the first key in which the edges differ.
struct Digit {
    level: usize,
    least: u64,
    shift: u32,
    buckets: usize,
}

impl Digit {
    /// `None` if the edges are all the same.
    #[inline(always)]
    fn new(
        keys: usize,
        bounds: impl Fn(usize) -> Result<Bounds, Cancelled>,
        most_buckets: usize,
    ) -> Result<Option<Self>, Cancelled> {
        for level in 0..keys {
            let (least, most) = bounds(level)?;
            if least < most {
                let shift = ((most - least).ilog2() + 1).saturating_sub(most_buckets.ilog2());
                let buckets = ((most - least) >> shift) as usize + 1;
                return Ok(Some(Self { level, least, shift, buckets }));
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn of(&self, edge: &impl Ranked) -> usize {
        ((edge.key(self.level) - self.least) >> self.shift) as usize
    }

    fn count<E: Ranked>(&self, edges: &[E]) -> Vec<u32> {
        let mut counts = vec![0; self.buckets];
        for edge in edges {
            counts[self.of(edge)] += 1;
        }
        counts
    }
}
