//! Prim's algorithm on distances that are looked up, for so few items that no filter pays for itself.

use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

use crate::Edge;
use crate::edge::{from_ordinal, ordinal};
use crate::mst::{Algorithm, Plan, Task};
use crate::run::{Cancelled, Run};
use crate::sort::sort_edges;

/// Writes the distances from an item to some others, which rise. It returns false to give up.
pub(crate) type LookUp<'a> = dyn Fn(u32, &[u32], &mut [f64]) -> bool + 'a;

pub(crate) fn suits(plan: &Plan) -> bool {
    plan.weighting.min_samples == 1
        && matches!((plan.task, plan.algorithm), (Task::Span, Algorithm::Auto | Algorithm::Prim))
}

/// The sorted tree, unless `look_up` gives up. Infinite distances are edges like any other.
pub(crate) fn tree(
    items: usize,
    look_up: &LookUp,
    run: &Run,
) -> Result<Option<Vec<Edge>>, Cancelled> {
    let edges = dispatch!(run.level, simd => grow(simd, items, look_up));
    edges.map(|edges| sort_edges(edges, run)).transpose()
}

#[simd]
fn grow<S: Simd>(_: S, items: usize, look_up: &LookUp) -> Option<Vec<Edge>> {
    // Each outside item, and its lightest edge to the tree: the ordinal of its weight, and its source.
    let mut outside = Vec::from_iter(1..items as u32);
    let (mut reaches, mut sources) = (vec![u64::MAX; outside.len()], vec![0; outside.len()]);
    let (mut edges, mut distances, mut newest) = (Vec::with_capacity(items), vec![0.0; items], 0);
    while !outside.is_empty() {
        if !look_up(newest, &outside, &mut distances[..outside.len()]) {
            return None;
        }
        let mut least = u64::MAX;
        for ((reach, source), &distance) in reaches.iter_mut().zip(&mut sources).zip(&distances) {
            // Of two tied edges to one item, that from the lower row comes first.
            let offer = ordinal(distance);
            let wins = (offer < *reach) | (offer == *reach) & (newest < *source);
            *source = if wins { newest } else { *source };
            *reach = offer.min(*reach);
            least = least.min(*reach);
        }
        let mut first = u64::MAX;
        for ((&reach, &source), &item) in reaches.iter().zip(&sources).zip(&outside) {
            let pair = Edge::new(source, item, 0.0).pair_rank();
            first = first.min(if reach == least { pair } else { u64::MAX });
        }
        let edge = Edge::new((first >> 32) as u32, first as u32, from_ordinal(least));
        let place = outside.binary_search(&edge.high).or_else(|_| outside.binary_search(&edge.low));
        let place = place.expect("one end is outside");
        newest = outside.remove(place);
        reaches.remove(place);
        sources.remove(place);
        edges.push(edge);
    }
    Some(edges)
}
