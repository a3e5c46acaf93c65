//! A forest that is nearly minimal, for a small share of the cost of all pairs.
//!
//! Items are grouped by their nearest among some random pivots, each group gets a spanning tree
//! by estimated distances, and a few such rounds are merged. Only speed depends on the result.

use fearless_simd::{dispatch, prelude::*};
use fearless_simd_macros::simd;

use super::{Pairs, pack};
use crate::Edge;
use crate::bound::{BLOCK, Bound};
use crate::mst::merge::merge;
use crate::reach::{Cores, Reach};
use crate::run::{Cancelled, Run};
use crate::sample::spread;

const GROUP: usize = 8 * BLOCK;
const ITEMS_PER_PIVOT: usize = 128;
/// The share of the whole job that this takes on a large input.
pub(super) const SHARE: f64 = 0.06;

/// How many rounds pay for themselves.
pub(in crate::mst) fn rounds(items: usize) -> usize {
    1 + usize::from(items > 1200) + usize::from(items > 10_000)
}

pub(super) fn forest(
    pairs: &dyn Pairs,
    bound: &impl Bound,
    items: &[u32],
    run: &Run,
) -> Result<Vec<Reach>, Cancelled> {
    let mut forest: Vec<Reach> = Vec::new();
    let blocks = pack(bound, items, run)?;
    for round in 0..rounds(items.len()) {
        let count = items.len().div_ceil(ITEMS_PER_PIVOT).next_multiple_of(BLOCK).min(items.len());
        let pivots: Vec<_> =
            spread(count, items.len(), round as u64).map(|index| items[index]).collect();
        let (nearest, known) = run.join(
            || nearest(bound, &blocks, &pivots, SHARE / rounds(items.len()) as f64, run),
            || foldhash::HashSet::from_iter(forest.iter().map(|reach| reach.edge.pair_rank())),
        );
        let entry = |(pivot, &item): (u32, &u32)| u64::from(pivot) << 32 | u64::from(item);
        let mut sorted = Vec::from_iter(nearest?.into_iter().zip(items).map(entry));
        run.sort(&mut sorted);
        let sorted: Vec<_> = sorted.into_iter().map(|entry| entry as u32).collect();

        // Groups of pivots join distant clusters by reasonably light edges.
        let groups = Vec::from_iter(groups(&sorted).chain(groups(&pivots)));
        // A few groups share a table, which is too large for the allocator to reuse in all setups.
        let trees =
            run.map(groups.chunks((groups.len() / (8 * run.threads())).clamp(1, 16)), |groups| {
                let (mut edges, table) = (Vec::new(), &mut Vec::new());
                for group in groups {
                    edges.extend(
                        dispatch!(run.level, simd => estimated_tree(simd, bound, group, table)),
                    );
                }
                edges.retain(|edge| !known.contains(&edge.pair_rank()));
                pairs.weigh(&mut edges);
                Cores::default().raise_all(edges, pairs.max_distance())
            })?;
        forest.extend(trees.into_iter().flatten());
        forest = merge(pairs.len(), forest, run)?;
        // Then the limit of most pairs is `max_distance`, which no round will lower.
        if forest.len() < items.len() / 2 {
            break;
        }
    }
    settle_ties(pairs, forest, items, run)
}

/// Where the heaviest edges of a `forest` tie, those of the first row win, so it gets them.
pub(super) fn settle_ties(
    pairs: &dyn Pairs,
    mut forest: Vec<Reach>,
    items: &[u32],
    run: &Run,
) -> Result<Vec<Reach>, Cancelled> {
    let weights = forest.iter().rev().map(|reach| reach.edge.weight);
    if weights.clone().take_while(|&weight| Some(weight) == weights.clone().next()).count() > BLOCK
    {
        let mut star: Vec<_> =
            items[1..].iter().map(|&item| Edge::new(items[0], item, 0.0)).collect();
        run.for_each(star.chunks_mut(GROUP), |edges| pairs.weigh(edges))?;
        forest.extend(Cores::default().raise_all(star, pairs.max_distance()));
        forest = merge(pairs.len(), forest, run)?;
    }
    Ok(forest)
}

/// For each place of the `blocks`, the number of the pivot that seems nearest, or of an unused
/// place after the last. This is `share` of the whole job.
pub(super) fn nearest<B: Bound>(
    bound: &B,
    blocks: &[B::Block],
    pivots: &[u32],
    share: f64,
    run: &Run,
) -> Result<Vec<u32>, Cancelled> {
    let pivots = pack(bound, pivots, run)?;
    let nearest = run.map(blocks, |block| {
        run.advance(share / blocks.len() as f64);
        dispatch!(run.level, simd => nearest_pivots(simd, bound, block, &pivots))
    })?;
    Ok(nearest.into_flattened())
}

/// Neighbouring groups share an item, so that their trees are connected.
fn groups(items: &[u32]) -> impl Iterator<Item = &[u32]> {
    (0..items.len() - 1)
        .step_by(GROUP - 1)
        .map(|first| &items[first..items.len().min(first + GROUP)])
}

#[simd]
fn nearest_pivots<S: Simd, B: Bound>(
    _: S,
    bound: &B,
    block: &B::Block,
    pivots: &[B::Block],
) -> [u32; BLOCK] {
    let (mut least, mut nearest) = ([f32::INFINITY; BLOCK], [0; BLOCK]);
    let mut estimates = [[0.0; BLOCK]; BLOCK];
    for (pivots, first) in pivots.iter().zip((0..).step_by(BLOCK)) {
        bound.estimate(pivots, std::slice::from_ref(block), estimates.as_flattened_mut());
        for (estimates, pivot) in estimates.iter().zip(first..) {
            for place in 0..BLOCK {
                nearest[place] =
                    if estimates[place] < least[place] { pivot } else { nearest[place] };
                least[place] =
                    if estimates[place] < least[place] { estimates[place] } else { least[place] };
            }
        }
    }
    nearest
}

/// Prim's algorithm on the estimates for a group. The edges are not yet weighed.
#[simd]
fn estimated_tree<S: Simd, B: Bound>(
    _: S,
    bound: &B,
    group: &[u32],
    estimates: &mut Vec<f32>,
) -> Vec<Edge> {
    let blocks: Vec<_> = group.chunks(BLOCK).map(|items| bound.pack(items)).collect();
    let width = blocks.len() * BLOCK;
    estimates.resize(width * width, 0.0);
    for (rows, out) in blocks.iter().zip(estimates.chunks_mut(BLOCK * width)) {
        bound.estimate(rows, &blocks, out);
    }

    // A reach is an estimate with its target's tag in the low byte, so the least names the next
    // item. A tag with all bits set keeps a target out of the running.
    const _: () = assert!(GROUP <= 1 << 8);
    let mut reaches = [u32::MAX; GROUP];
    let mut tags: [u32; GROUP] =
        std::array::from_fn(|place| if place < group.len() { place as u32 } else { u32::MAX });
    let mut sources = [0u32; GROUP];
    let mut newest = 0;
    let mut edges = Vec::with_capacity(group.len());
    for _ in 1..group.len() {
        (reaches[newest], tags[newest]) = (u32::MAX, u32::MAX);
        let mut least = u32::MAX;
        let targets = reaches.iter_mut().zip(&mut sources).zip(&tags);
        for (((reach, source), tag), estimate) in targets.zip(&estimates[newest * width..][..width])
        {
            let offer = estimate.to_bits() & !0xFF | tag;
            *source = if offer < *reach { newest as u32 } else { *source };
            *reach = offer.min(*reach);
            least = least.min(*reach);
        }
        newest = (least & 0xFF) as usize;
        edges.push(Edge::new(group[sources[newest] as usize], group[newest], 0.0));
    }
    edges
}
